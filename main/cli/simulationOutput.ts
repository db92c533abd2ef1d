import { formatCount, formatDecimal } from '../../engine/words/numbers.ts';
import { simulationColumns } from '../../engine/words/simulation.ts';
import type { Simulation } from '../../preload/contract.ts';
import { simulationCsv } from '../simulation/simulate.ts';
import type { Workbench } from '../workbench.ts';
import { STANDARD_OUTPUT } from './output.ts';
import { print, tell } from './session.ts';
import { aligned } from './text.ts';

function tableLines({ design, rows }: Simulation): string[] {
  const columns = simulationColumns(design);
  const cells = rows.map((row) =>
    columns.map(({ shown, value }) => {
      const cell = value(row);
      return typeof cell === 'string'
        ? cell
        : shown === 'count' && cell !== null
          ? formatCount(cell)
          : formatDecimal(cell);
    }),
  );
  return aligned([columns.map(({ name }) => name), ...cells]);
}

export async function writeStudy(workbench: Workbench, simulation: Simulation, out: string | undefined): Promise<void> {
  if (out === STANDARD_OUTPUT) process.stdout.write(simulationCsv(simulation));
  else if (out) await workbench.runs.exportSimulation(out);
  else print(...tableLines(simulation));
  tell(`Simulated. ${simulation.headline}`, ...(out && out !== STANDARD_OUTPUT ? [`Wrote ${out}`] : []));
}

import { writeFile } from 'node:fs/promises';
import { batchesOf, gatherRows } from '../../engine/simulation/study.ts';
import { describeSimulation, simulationColumns } from '../../engine/words/simulation.ts';
import { tableOf } from '../../engine/words/tables.ts';
import { UserError } from '../../engine/words/userError.ts';
import type { Simulation } from '../../preload/contract.ts';
import type { RunContext } from '../analyses/kind.ts';
import { runStep } from '../analyses/mapping/scanning.ts';
import { tableCsv } from '../export/csv.ts';
import { checkWritable, writeAtomically } from '../writeAtomically.ts';
import type { SimulationInput } from './tasks.ts';

export async function simulate(context: Pick<RunContext, 'pool' | 'job'>, input: SimulationInput): Promise<Simulation> {
  const { design, replicates, seed } = input.settings;
  const inputs = batchesOf(input.settings).map((batch) => ({ ...input, batch }));
  const rows = gatherRows(await runStep(context, 'Simulating crosses', [0, 1], 'simulateBatch', inputs));
  return { design, replicates, seed, rows, headline: describeSimulation(design, rows) };
}

export function simulationCsv({ design, rows }: Simulation): string {
  return tableCsv(tableOf('', simulationColumns(design), rows));
}

export async function checkSimulationPath(path: string): Promise<void> {
  if (!/\.csv$/i.test(path))
    throw new UserError({
      file: path,
      message: 'A simulation study is written as CSV.',
      remedy: 'End the name in .csv.',
    });
  await checkWritable(path);
}

export function writeSimulation(simulation: Simulation, path: string): Promise<void> {
  return writeAtomically(path, (temporary) => writeFile(temporary, simulationCsv(simulation)));
}

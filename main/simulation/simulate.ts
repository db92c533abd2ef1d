import { batchesOf, gatherRows } from '../../engine/simulation/study.ts';
import { describeSimulation, simulationColumns } from '../../engine/words/simulation.ts';
import { tableOf } from '../../engine/words/tables.ts';
import type { Simulation } from '../../preload/contract.ts';
import type { RunContext } from '../analyses/kind.ts';
import { tableCsv } from '../export/csv.ts';
import { runStep } from '../jobs/steps.ts';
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

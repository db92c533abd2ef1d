// Simulated projects of any size, written straight into a project file.
import { range } from '../../engine/numerics/lists.ts';
import { Random } from '../../engine/numerics/random.ts';
import { simulateF2 } from '../../engine/simulation/cross.ts';
import { simulateNetwork } from '../../engine/simulation/network.ts';
import { genotypesOf, simulatedTables } from '../../engine/simulation/simulated.ts';
import { describeTables } from '../../engine/study/overview.ts';
import { USUAL } from '../../engine/words/simulation.ts';
import { createProject } from '../../main/import/store.ts';
import { NO_DATA } from '../../main/project/data.ts';

export interface Shape {
  samples: number;
  markers: number;
  traits: number;
  missing?: number;
  /** Adds sex, and a batch of four levels. */
  covariates?: boolean;
  /** The share of genotypes that are wrong, and of those that are missing. */
  miscalled?: number;
  factorShare?: number;
}

export function simulateShape({
  samples,
  markers,
  traits,
  missing = 0,
  miscalled = 0,
  factorShare = USUAL.factorShare,
}: Shape) {
  const random = new Random(1, 'shapes');
  const spacingCm = 75 / Math.ceil(markers / 19);
  const simulated = simulateF2(random, samples, { chromosomeLengthsCm: Array(19).fill(75), spacingCm });
  const genotypes = genotypesOf('f2', simulated.slice(0, markers));
  const network = simulateNetwork(random, genotypes, {
    ...USUAL,
    structure: 'hubs',
    traits,
    factorShare,
    genePositions: true,
  });
  if (missing > 0)
    for (const { values } of network)
      for (const i of range(0, samples)) if (random.uniform() < missing) values[i] = NaN;
  if (miscalled > 0) {
    for (const { dosages } of genotypes.markers) {
      for (let i = 0; i < samples * miscalled; i++) {
        dosages[random.below(samples)] = NaN;
        dosages[random.below(samples)] = random.below(3);
      }
    }
  }
  return { genotypes, network };
}

export async function createShape(path: string, shape: Shape) {
  const { genotypes, network } = simulateShape(shape);
  const tables = simulatedTables(genotypes, network);
  const [{ file, notes, samples, numbered, replaces }] = tables as never;
  const labels = [(i) => 'FM'[i % 2], (i) => `batch${(i >> 1) % 4}`].map((label) => range(0, shape.samples).map(label));
  if (shape.covariates)
    tables.push({ kind: 'attributes', file, notes, samples, numbered, replaces, names: ['sex', 'batch'], labels });
  const declared = { cross: 'f2' as const };
  await createProject(
    path,
    { ...NO_DATA, tables, declared, overview: describeTables(tables, declared, []).overview },
    { program: 'command', replace: true },
  );
  return path;
}

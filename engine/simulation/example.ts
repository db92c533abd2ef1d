// The example: a simulated mouse F2 whose network is known. Names are invented, so that nobody cites its arrows.
import { range } from '../numerics/lists.ts';
import { Random } from '../numerics/random.ts';
import { simulateF2, simulateTrait } from './cross.ts';

export interface ExampleDesign {
  seed: number;
  mice: number;
  chromosomeLengthsCm: number[];
  spacingCm: number;
  /** Genes beyond the network: about half have a locus, and none drives another. */
  backgroundGenes: number;
  /** Causes before effects. A cause is a trait, `sex`, a hidden factor (`~name`) or a locus (`chromosome@cM`). */
  network: { trait: string; causes: Partial<Record<string, number>>; clinical?: { mean: number; sd: number } }[];
}

const MB_PER_CM = 2;

function toCsv(rows: (string | number)[][]): string {
  return rows.map((row) => row.join(',')).join('\n');
}

/** The example's files, as a laboratory would have them. */
export function simulateExample(design: ExampleDesign): { file: string; text: string }[] {
  const random = new Random(design.seed, 'example');
  const mice = range(0, design.mice);
  const markers = simulateF2(random, mice.length, design);
  const values = new Map<string, Float64Array>([['sex', Float64Array.from(mice, (mouse) => mouse % 2)]]);
  const valuesOf = (cause: string): Float64Array => {
    if (cause.startsWith('~') && !values.has(cause)) values.set(cause, simulateTrait(random, mice.length, []));
    const [chromosome, cM] = cause.split('@');
    return (
      values.get(cause) ??
      markers.find((marker) => marker.chromosome === chromosome && marker.cM >= Number(cM))!.dosages
    );
  };

  const background = range(1, design.backgroundGenes + 1).map((number): ExampleDesign['network'][number] => {
    const { chromosome, cM } = markers[random.below(markers.length)];
    const causes = {
      [`${chromosome}@${cM}`]: random.below(2) * (0.25 + 0.25 * random.uniform()),
      sex: 0.4 * random.uniform() - 0.2,
    };
    return { trait: `Gene${String(number).padStart(3, '0')}`, causes };
  });
  const traits = [...design.network, ...background];
  for (const { trait, causes } of traits) {
    const weighted = Object.entries(causes).map(([cause, effect = 0]) => ({ values: valuesOf(cause), effect }));
    values.set(trait, simulateTrait(random, mice.length, weighted));
  }

  const ids = mice.map((mouse) => `F2_${String(mouse + 1).padStart(3, '0')}`);
  const genes = traits.filter(({ clinical }) => !clinical).map(({ trait }) => trait);
  const clinical = traits.flatMap(({ trait, clinical }) => (clinical ? [{ trait, ...clinical }] : []));
  // Each gene lies at the first locus that affects it, which makes that anchor local.
  const genePlaces = traits.flatMap(({ trait, causes, clinical }) => {
    const [chromosome, cM] =
      Object.keys(causes)
        .find((cause) => cause.includes('@'))
        ?.split('@') ?? [];
    return chromosome && !clinical ? [[trait, chromosome, MB_PER_CM * Number(cM)]] : [];
  });
  const unlessLost = (rate: number, cell: string): string => (random.uniform() < rate ? '' : cell);
  return Object.entries({
    'simulated_genotypes.csv': [
      ['id', ...markers.map(({ name }) => name)],
      ...mice.map((mouse) => [ids[mouse], ...markers.map(({ dosages }) => unlessLost(0.005, 'AHB'[dosages[mouse]]))]),
    ],
    'simulated_map.csv': [
      ['marker', 'chr', 'cM', 'Mb'],
      ...markers.map(({ name, chromosome, cM }) => [name, chromosome, cM, MB_PER_CM * cM]),
    ],
    'simulated_liver_expression.csv': [
      ['gene', ...ids],
      ...genes.map((gene) => [gene, ...mice.map((mouse) => (8 + valuesOf(gene)[mouse]).toFixed(3))]),
    ],
    'simulated_genes.csv': [['gene', 'chr', 'start_Mb'], ...genePlaces],
    'simulated_clinical.csv': [
      ['id', 'sex', ...clinical.map(({ trait }) => trait)],
      ...mice.map((mouse) => [
        ids[mouse],
        'FM'[mouse % 2],
        ...clinical.map(({ trait, mean, sd }) => unlessLost(0.02, (mean + sd * valuesOf(trait)[mouse]).toFixed(2))),
      ]),
    ],
  }).map(([file, rows]) => ({ file, text: toCsv(rows) }));
}

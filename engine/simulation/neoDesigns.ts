// Small networks in which every trait has its own loci: those of Aten et al. (2008), and ten that try the scores hard.
import { range } from '../numerics/lists.ts';
import type { Random } from '../numerics/random.ts';
import { standardScores, sumOfCauses } from './cross.ts';
import type { Genotypes, Trial } from './simulated.ts';

/** A trait of variance 1. One whose name starts with ~ is hidden. */
interface Node {
  /** So many loci of equal effect explain this share of its variance. */
  loci?: [count: number, heritability: number];
  /** Its one locus lies beside the locus drawn last. */
  linked?: boolean;
  causes?: Record<string, number>;
  /** The share of its measured variance that is error. */
  error?: number;
}

/** By name, causes before their effects. */
export type Scenarios = Record<string, Record<string, Node>>;

const LINKED = { Mb: 15, cM: 7.5 };
const STRONG: Node = { loci: [2, 0.3] };
const WEAK: Node = { loci: [2, 0.12] };
const HIDDEN = { causes: { '~C': Math.SQRT1_2 } };
const MOSTLY_HIDDEN = { causes: { '~C': Math.sqrt(0.6) } };

export const PITFALLS: Scenarios = {
  'A → B': { A: STRONG, B: { ...STRONG, causes: { A: 0.6 } } },
  'A → B, weak loci': { A: WEAK, B: { ...WEAK, causes: { A: 0.6 } } },
  'A → B, only A has loci': { A: STRONG, B: { causes: { A: 0.6 } } },
  Confounded: { '~C': {}, A: { ...STRONG, ...HIDDEN }, B: { ...STRONG, ...HIDDEN } },
  'Confounded, only A has loci': { '~C': {}, A: { ...STRONG, ...HIDDEN }, B: HIDDEN },
  'Confounded, no loci': { '~C': {}, A: MOSTLY_HIDDEN, B: MOSTLY_HIDDEN },
  'Linked loci': { A: { loci: [1, 0.4] }, B: { loci: [1, 0.4], linked: true } },
  'A → B, A is noisy': { A: { ...STRONG, error: 0.4 }, B: { ...STRONG, causes: { A: 0.6 } } },
  'A → B, A is noisy, only A has loci': { A: { ...STRONG, error: 0.4 }, B: { causes: { A: 0.9 } } },
  "A tracks B's hidden driver": { '~D': STRONG, A: { causes: { '~D': 0.9 } }, B: { ...STRONG, causes: { '~D': 0.6 } } },
};

const UPSTREAM: Node = { loci: [3, 0.4] };
const DOWNSTREAM: Node = { loci: [3, 0.3] };

/** The paper's Figure 7. It gives no coefficients, so these are ours. */
export const MULTI_EDGE: Scenarios = {
  'Six traits': {
    '~H': {},
    E1: UPSTREAM,
    E2: { ...DOWNSTREAM, causes: { E1: 0.55 } },
    E3: { ...DOWNSTREAM, causes: { E1: 0.5, '~H': 0.55 } },
    E4: { ...UPSTREAM, causes: { '~H': 0.65 } },
    Trait: { ...DOWNSTREAM, causes: { E4: 0.55 } },
    E5: { ...DOWNSTREAM, causes: { Trait: 0.55 } },
  },
};

export interface EdgeDesign {
  loci: number;
  heritability: number;
  /** The traits' correlation. */
  effect: number;
}

/** `causal` is the share of the correlation that is due to the arrow. A hidden cause gives the rest. */
function edge({ loci, heritability, effect }: EdgeDesign, causal: number): Record<string, Node> {
  const own: Node = { loci: [loci, heritability] };
  const hidden = { '~C': Math.sqrt((1 - causal) * effect) };
  return {
    '~C': {},
    A: { ...own, causes: hidden },
    B: { ...own, causes: causal > 0 ? { ...hidden, A: causal * effect } : hidden },
  };
}

export function oneArrow(design: EdgeDesign): Scenarios {
  return { 'A → B': edge(design, 1) };
}

export function singleEdge(design: EdgeDesign): Scenarios {
  return { ...oneArrow(design), 'A → B, half confounded': edge(design, 0.5), Confounded: edge(design, 0) };
}

/** Draws markers, each on another chromosome for as long as there are any. */
function locusDrawer(random: Random, { markers }: Genotypes): (linked?: boolean) => number {
  const groups = [...Map.groupBy(markers.keys(), (i) => markers[i].place?.chromosome ?? i).values()];
  const chromosomes = random.shuffleInPlace(groups);
  let [drawn, last] = [0, 0];
  return (linked) => {
    const own = chromosomes[(linked ? drawn - 1 : drawn++) % chromosomes.length];
    const unit = markers[last].place?.Mb === null ? 'cM' : 'Mb';
    const miss = (i: number): number =>
      Math.abs(Math.abs((markers[i].place?.[unit] ?? 0) - (markers[last].place?.[unit] ?? 0)) - LINKED[unit]);
    return (last = linked ? own.reduce((best, i) => (miss(i) < miss(best) ? i : best)) : random.pick(own));
  };
}

function variance(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value * value, 0) / values.length;
}

/** One replicate. Every pair of its measured traits is a test, named for the scenario if it is the only one. */
export function simulateScenario(
  random: Random,
  genotypes: Genotypes,
  scenario: string,
  nodes: Record<string, Node>,
): Trial {
  const n = genotypes.markers[0].dosages.length;
  const drawLocus = locusDrawer(random, genotypes);
  const levels = new Map<string, Float64Array>();
  const ancestors = new Map<string, string[]>();
  for (const [name, { loci: [count, heritability] = [0, 0], linked, causes = {} }] of Object.entries(nodes)) {
    const explained = sumOfCauses(
      random,
      n,
      [
        ...range(0, count).map(() => ({
          values: standardScores(genotypes.markers[drawLocus(linked)].dosages),
          effect: Math.sqrt(heritability / count),
        })),
        ...Object.entries(causes).map(([cause, effect]) => ({ values: levels.get(cause)!, effect })),
      ],
      0,
    );
    const noise = Math.max(0.01, 1 - variance(explained));
    levels.set(name, standardScores(sumOfCauses(random, n, [{ values: explained, effect: 1 }], noise)));
    ancestors.set(
      name,
      Object.keys(causes).flatMap((cause) => [cause, ...ancestors.get(cause)!]),
    );
  }
  const names = Object.keys(nodes).filter((name) => !name.startsWith('~'));
  const traits = names.map((name) => {
    const { error = 0 } = nodes[name];
    return {
      name,
      values: sumOfCauses(random, n, [{ values: levels.get(name)!, effect: Math.sqrt(1 - error) }], error),
      upstream: range(0, names.length).filter((other) => ancestors.get(name)!.includes(names[other])),
    };
  });
  const tests = traits.flatMap(({ name, upstream }, second) =>
    range(0, second).map((first) => ({
      scenario: names.length === 2 ? scenario : `${names[first]} ${upstream.includes(first) ? '→' : 'and'} ${name}`,
      first,
      second,
    })),
  );
  return { traits, tests };
}

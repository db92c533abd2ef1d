// The shapes of simulated networks. Each gives every gene's parents, and parents always come before their children.
import { range } from '../numerics/lists.ts';
import type { Random } from '../numerics/random.ts';
import type { Structure } from '../words/simulation.ts';

function drawn(count: number, draw: () => number): number[] {
  return [...new Set(range(0, count).map(draw))];
}

/** Preferential attachment: a gene is drawn as a parent in proportion to one more than the children it has. */
function hubs(random: Random, count: number): number[][] {
  const lots: number[] = [];
  return range(0, count).map((gene) => {
    const parents = drawn(gene === 0 ? 0 : random.below(3), () => random.pick(lots));
    lots.push(gene, ...parents);
    return parents;
  });
}

/** One gene in forty is a master regulator, the first of them with far more targets than the last. */
function hotspots(random: Random, count: number): number[][] {
  const regulators = Math.ceil(count / 40);
  return range(0, count).map((gene) =>
    gene < regulators
      ? []
      : drawn(random.pick([0, 1, 1, 2]), () =>
          random.uniform() < 0.85 ? Math.floor(regulators * random.uniform() ** 2) : random.below(gene),
        ),
  );
}

/** How many of the first genes are regulators, and where the programmes that follow them end. */
function moduleTiers(count: number): number[] {
  return [Math.ceil(count / 40), Math.ceil(count / 40) + Math.ceil(Math.sqrt(count) / 2)];
}

/** Regulators drive programmes, such as growth or a protein's activity, and each programme drives a module of genes. */
function modules(random: Random, count: number): number[][] {
  const [regulators, end] = moduleTiers(count);
  const skewed = (among: number): number => Math.floor(among * random.uniform() ** 2);
  return range(0, count).map((gene) => {
    if (gene < end) return drawn(gene < regulators ? 0 : random.below(3), () => random.below(gene));
    return drawn(random.pick([0, 1, 1, 1, 2, 2]), () => {
      const lot = random.uniform();
      return lot < 0.75 ? regulators + skewed(end - regulators) : lot < 0.9 ? skewed(regulators) : random.below(gene);
    });
  });
}

/** Whether this is a programme, which no array measures. */
export function isProgramme(structure: Structure, count: number, gene: number): boolean {
  const [regulators, end] = moduleTiers(count);
  return structure === 'modules' && gene >= regulators && gene < end;
}

/** Any two genes are as likely to be linked as any other two, with one parent a gene on average. */
function atRandom(random: Random, count: number): number[][] {
  return range(0, count).map((gene) => range(0, gene).filter(() => random.uniform() < 2 / count));
}

/** Four tiers, each twice the size of the one above, from which its genes take one to three parents. */
function cascade(random: Random, count: number): number[][] {
  const starts = [0, 1, 3, 7].map((fifteenths) => Math.ceil((fifteenths * count) / 15));
  return range(0, count).map((gene) => {
    const tier = starts.findLastIndex((start) => start <= gene);
    return drawn(
      tier === 0 ? 0 : random.pick([1, 1, 2, 3]),
      () => starts[tier - 1] + random.below(starts[tier] - starts[tier - 1]),
    );
  });
}

/** Chains of about six steps, with short cuts past a step, and cross-talk from earlier chains. */
function pathways(random: Random, count: number): number[][] {
  let first = 0;
  return range(0, count).map((gene) => {
    if (random.below(6) === 0) first = gene;
    return [
      ...(gene > first ? [gene - 1] : []),
      ...(gene > first + 1 && random.below(5) === 0 ? [gene - 2] : []),
      ...(first > 0 && random.below(8) === 0 ? [random.below(first)] : []),
    ];
  });
}

/** Groups of about twelve, within which one pair in five is linked, so that most genes share both parents and targets. */
function clusters(random: Random, count: number): number[][] {
  let first = 0;
  return range(0, count).map((gene) => {
    if (gene - first >= 20 || random.below(12) === 0) first = gene;
    return range(first, gene).filter(() => random.below(5) === 0);
  });
}

export const PARENTS_IN: Record<Structure, (random: Random, count: number) => number[][]> = {
  hubs,
  hotspots,
  modules,
  random: atRandom,
  cascade,
  pathways,
  clusters,
};

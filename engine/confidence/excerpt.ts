import { range } from '../numerics/lists.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { roughen } from '../study/roughColumns.ts';
import { movedTraits } from '../study/traitMatrix.ts';
import type { Background } from './background.ts';
import { createLoci } from './loci.ts';
import { createNeighbours, describeNeighbours, findNeighbours, neighboursOf } from './neighbours.ts';
import { copyShortlist, NEIGHBOURS } from './shortlists.ts';

/**
 * As much of the background as one pair is judged by, with the samples shuffled against the genotypes. The pair becomes
 * traits 0 and 1. What traits say of each other is as it was, and what the markers say is found afresh.
 */
export function shuffledExcerpt(workspace: Workspace, whole: Background, pair: number[], from: Int32Array): Background {
  const ends = pair.map((trait) => whole.numbers[trait]);
  findNeighbours(workspace, whole, ends);
  const kept = [...new Set([...ends, ...ends.flatMap((trait) => neighboursOf(whole.neighbours, trait))])];
  const factors = whole.loadings.length / whole.cohort.traits.count;
  const traits = movedTraits(
    workspace,
    whole.cohort,
    kept.map((trait) => ({ trait, from })),
  );
  const rough = roughen(workspace, traits.columns, traits.count, whole.cohort.covariates.stride, 'scratch');
  const excerpt: Background = {
    ...whole,
    cohort: { ...whole.cohort, traits, rough },
    numbers: Int32Array.of(0, 1),
    members: new Map(
      [0, 1]
        .filter((side) => whole.members.get(ends[side])?.has(ends[1 - side]))
        .map((side) => [side, new Set([1 - side])]),
    ),
    geneMarkers: Int32Array.from(kept, (trait) => whole.geneMarkers[trait]),
    loadings: Float64Array.from(
      kept.flatMap((trait) => range(0, factors).map((k) => whole.loadings[trait * factors + k])),
    ),
    loci: createLoci(kept.length),
    neighbours: createNeighbours(kept.length),
  };
  ends.forEach((trait, side) => copyShortlist(whole.neighbours, trait, excerpt.neighbours, side));
  const closest = excerpt.neighbours.traits.subarray(0, 2 * NEIGHBOURS);
  closest.set(closest.map((other) => kept.indexOf(other)));
  describeNeighbours(workspace, excerpt, [0, 1]);
  return excerpt;
}

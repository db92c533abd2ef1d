// An edge's permutation p-value. The null is that no marker affects either trait; it is not "no causal link".
import type { PairOrienter } from '../neo/pairOrienter.ts';
import { orientShuffled } from '../neo/shuffled.ts';
import { TRAIT_A, TRAIT_B } from '../study/pairFrame.ts';
import type { Edge } from './edge.ts';

/**
 * How strong the better direction is, to be compared entry by entry. Taking the better of the two allows for the
 * direction having been picked by the data. Most shuffles find no anchor and so no score; ranking those by their best
 * marker keeps the p-value continuous, and so uniform under the null.
 */
function strength({ scorer, bestMarkerZ }: PairOrienter): number[] {
  const { oca, cpa } = scorer.from[scorer.betterFit];
  return [oca, cpa, bestMarkerZ].map((value) => (Number.isNaN(value) ? -Infinity : value));
}

/** How many of these shuffles, each with its anchors chosen afresh, give an arrow at least as strong as the edge's. */
export function countAsStrong({ workspace, orienting, orienter, seed }: Edge, shuffles: number[]): number {
  const observed = strength(orienter);
  let count = 0;
  const pairs = [TRAIT_A, TRAIT_B];
  orientShuffled(
    workspace,
    orienting,
    seed,
    shuffles.map((index) => ({ index, pairs })),
    (shuffled) => {
      const other = strength(shuffled);
      const differs = other.findIndex((value, i) => value !== observed[i]);
      if (differs < 0 || other[differs] > observed[differs]) count++;
    },
  );
  return count;
}

/** The observed data count as one more shuffle, so p is never 0. */
export function permutationP(asStrong: number, shuffles: number): number {
  return (asStrong + 1) / (shuffles + 1);
}

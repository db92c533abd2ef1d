// The null behind counts by chance and permutation p-values: no marker affects either trait. Traits keep their
// correlations with each other and markers keep their linkage; only the match between the two is broken.
import { range } from '../numerics/lists.ts';
import { Random } from '../numerics/random.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { adjustedValues, createTraitMatrix } from '../study/traitMatrix.ts';
import { VERDICTS } from '../words/verdicts.ts';
import { createCandidates, findCandidates, listOf, setList } from './candidates.ts';
import { PairOrienter, type Orienting } from './pairOrienter.ts';

/** The pairs [a, b, ...] to orient under one numbered shuffle. */
export interface Shuffle {
  index: number;
  pairs: number[];
}

/** Orients pairs under shuffles, selecting anchors afresh, and calls `visit` with each result. */
export function orientShuffled(
  workspace: Workspace,
  { cohort, rules, candidates }: Orienting,
  seed: number,
  shuffles: Shuffle[],
  visit: (orienter: PairOrienter) => void,
): void {
  const { covariates } = cohort;
  // Moving the traits, all alike, is the same as moving the genotypes and far cheaper.
  const copies: { trait: number; from: Int32Array }[] = [];
  const pairs = shuffles.flatMap((shuffle) => {
    const from = new Random(seed, 'shuffle', shuffle.index).permutationWithin(cohort.strata, covariates.sampleCount);
    const copyOf = new Map([...new Set(shuffle.pairs)].map((trait) => [trait, copies.push({ trait, from }) - 1]));
    return shuffle.pairs.map((trait) => copyOf.get(trait)!);
  });

  const storage = workspace.scratch(copies.length * covariates.stride);
  const moved = new Float64Array(covariates.sampleCount);
  const traits = createTraitMatrix(workspace, covariates, storage, copies.length, (copy) => {
    const { trait, from } = copies[copy];
    const values = adjustedValues(workspace, covariates, cohort.traits, trait);
    for (let sample = 0; sample < moved.length; sample++) moved[sample] = values[from[sample]];
    return moved;
  });
  const shuffled = { cohort: { ...cohort, traits }, rules, candidates: createCandidates(copies.length) };
  copies.forEach(({ trait }, copy) => {
    shuffled.candidates.thresholds[copy] = candidates.thresholds[trait];
    setList(shuffled.candidates.manual, copy, listOf(candidates.manual, trait));
  });
  findCandidates(workspace, shuffled.cohort, rules, shuffled.candidates, range(0, copies.length));

  const orienter = new PairOrienter(workspace, shuffled);
  for (let pair = 0; pair < pairs.length; pair += 2) {
    orienter.open(pairs[pair], pairs[pair + 1]);
    orienter.orient();
    visit(orienter);
  }
}

export function countShuffledVerdicts(
  workspace: Workspace,
  orienting: Orienting,
  seed: number,
  shuffles: Shuffle[],
): number[] {
  const counts = VERDICTS.map(() => 0);
  orientShuffled(workspace, orienting, seed, shuffles, ({ scorer }) => counts[scorer.verdict]++);
  return counts;
}

const CHANCE_SHUFFLES = 200;
const PAIRS_A_SHUFFLE = 25;

/** An evenly spaced sample of a stream of pairs, of bounded size, dealt out to shuffles. */
export class PairSample {
  private kept: [number, number][] = [];
  private spacing = 1;
  private next = 0;

  add(pairs: Int32Array): void {
    for (; this.next < pairs.length; this.next += 2 * this.spacing)
      this.kept.push([pairs[this.next], pairs[this.next + 1]]);
    this.next -= pairs.length;
    while (this.kept.length > 4 * CHANCE_SHUFFLES * PAIRS_A_SHUFFLE) {
      this.kept = this.kept.filter((_, i) => i % 2 === 0);
      this.spacing *= 2;
    }
  }

  /** Many shuffles of few pairs each, because one shuffle that happens to hit a module calls thousands of arrows. */
  shuffles(seed: number): Shuffle[] {
    const sample = new Random(seed, 'sample of pairs').shuffleInPlace([...this.kept]);
    const size = Math.min(PAIRS_A_SHUFFLE, sample.length);
    return range(0, size === 0 ? 0 : CHANCE_SHUFFLES).map((index) => ({
      index,
      pairs: range(index * size, (index + 1) * size).flatMap((i) => sample[i % sample.length]),
    }));
  }
}

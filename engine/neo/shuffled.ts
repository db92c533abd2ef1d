// The null behind counts by chance and permutation p-values: no marker affects either trait. Traits keep their
// correlations with each other and markers keep their linkage; only the match between the two is broken.
import { shuffledExcerpt } from '../confidence/excerpt.ts';
import { Judge } from '../confidence/judge.ts';
import { range } from '../numerics/lists.ts';
import { Random } from '../numerics/random.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { movedTraits } from '../study/traitMatrix.ts';
import { VERDICT_CODE, VERDICTS } from '../words/verdicts.ts';
import type { Anchor } from './anchors.ts';
import { createCandidates, findCandidates, listOf, setList } from './candidates.ts';
import { PairOrienter, type Orienting } from './pairOrienter.ts';

/** The pairs [a, b, ...] to orient under one numbered shuffle. */
export interface Shuffle {
  index: number;
  pairs: number[];
  /** Each pair's two sets of anchors, if they are not to be chosen afresh. */
  anchors?: Anchor[][][];
}

/** Orients pairs under shuffles, and calls `visit` with each result, its two traits and how the samples were moved. */
export function orientShuffled(
  workspace: Workspace,
  { cohort, rules, candidates }: Orienting,
  seed: number,
  shuffles: Shuffle[],
  visit: (orienter: PairOrienter, copies: { trait: number; from: Int32Array }[]) => void,
): void {
  const { covariates } = cohort;
  // Moving the traits, all alike, is the same as moving the genotypes and far cheaper.
  const copies: { trait: number; from: Int32Array }[] = [];
  const pairs = shuffles.flatMap((shuffle) => {
    const from = new Random(seed, 'shuffle', shuffle.index).permutationWithin(cohort.strata, covariates.sampleCount);
    const copyOf = new Map([...new Set(shuffle.pairs)].map((trait) => [trait, copies.push({ trait, from }) - 1]));
    return shuffle.pairs.map((trait) => copyOf.get(trait)!);
  });

  const traits = movedTraits(workspace, cohort, copies);
  const shuffled = { cohort: { ...cohort, traits }, rules, candidates: createCandidates(copies.length) };
  copies.forEach(({ trait }, copy) => {
    shuffled.candidates.thresholds[copy] = candidates.thresholds[trait];
    setList(shuffled.candidates.manual, copy, listOf(candidates.manual, trait));
  });
  const given = shuffles.flatMap(({ anchors = [] }) => anchors);
  if (given.length === 0) findCandidates(workspace, shuffled, range(0, copies.length));

  const orienter = new PairOrienter(workspace, shuffled);
  for (let pair = 0; pair < pairs.length; pair += 2) {
    orienter.open(pairs[pair], pairs[pair + 1]);
    orienter.orient(given[pair / 2]);
    visit(orienter, [copies[pairs[pair]], copies[pairs[pair + 1]]]);
  }
}

export function countShuffledVerdicts(
  workspace: Workspace,
  orienting: Orienting,
  seed: number,
  shuffles: Shuffle[],
): number[] {
  const counts = VERDICTS.map(() => 0);
  const { background } = orienting;
  orientShuffled(workspace, orienting, seed, shuffles, ({ scorer }, [a, b]) => {
    // Confidence changes no other verdict.
    if (background && scorer.verdict === VERDICT_CODE.supported) {
      workspace.withScratch(() => {
        const judge = new Judge(workspace, shuffledExcerpt(workspace, background, [a.trait, b.trait], a.from));
        judge.judge(0, 1);
        scorer.applyConfidence(judge.confidence);
      });
    }
    counts[scorer.verdict]++;
  });
  return counts;
}

/** A large sample is dealt to fewer shuffles, which scan fewer traits between them. */
const CHANCE_SHUFFLES = { usual: 200, fewer: 100, fewerFromPairs: 12_000 };
const FEWEST_PAIRS_A_SHUFFLE = 10;
const MOST_SAMPLED_PAIRS = 48_000;

/**
 * A random sample of a stream of pairs, dealt out to shuffles. A shuffle's cost lies in scanning its traits, so traits
 * are put in random groups and the pairs within a group are kept: each pair is as likely as any other, yet few traits
 * give many pairs. Groups are split in two whenever the sample grows too large.
 */
export class PairSample {
  private kept: [number, number][] = [];
  private groupBits = 0;
  private readonly lots: Int32Array;

  constructor(seed: number, traitCount: number) {
    const random = new Random(seed, 'sample of pairs');
    this.lots = Int32Array.from(range(0, traitCount), () => random.below(2 ** 30));
  }

  add(pairs: Int32Array): void {
    const { lots } = this;
    const together = (a: number, b: number): boolean => (lots[a] ^ lots[b]) >> (30 - this.groupBits) === 0;
    for (let i = 0; i < pairs.length; i += 2) {
      if (together(pairs[i], pairs[i + 1]) && this.kept.push([pairs[i], pairs[i + 1]]) > MOST_SAMPLED_PAIRS) {
        this.groupBits++;
        this.kept = this.kept.filter(([a, b]) => together(a, b));
      }
    }
  }

  /** Many shuffles of few pairs each, because one shuffle that happens to hit a module calls thousands of arrows. */
  shuffles(): Shuffle[] {
    const { lots } = this;
    const sample = this.kept.toSorted(([a, b], [c, d]) => lots[a] - lots[c] || lots[b] - lots[d]);
    const count = sample.length < CHANCE_SHUFFLES.fewerFromPairs ? CHANCE_SHUFFLES.usual : CHANCE_SHUFFLES.fewer;
    const size = Math.max(Math.min(FEWEST_PAIRS_A_SHUFFLE, sample.length), sample.length / count);
    return range(0, size === 0 ? 0 : count).map((index) => ({
      index,
      pairs: range(Math.round(index * size), Math.round((index + 1) * size)).flatMap((i) => sample[i % sample.length]),
    }));
  }
}

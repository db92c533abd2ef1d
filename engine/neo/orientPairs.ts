import { Judge } from '../confidence/judge.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { screenPairs, type ScreenedPairs } from '../study/correlatedPairs.ts';
import { VERDICT_CODE, VERDICTS } from '../words/verdicts.ts';
import type { Anchor, AnchorSet } from './anchors.ts';
import { PairOrienter, type Orienting } from './pairOrienter.ts';
import type { DirectionScores } from './pairScorer.ts';
import { pairsOf, type PairBlock } from './scope.ts';

/** The numbers kept for a pair, in the order of a row. The source is the better direction's. */
export const PAIR_FIELDS = [
  'source',
  'target',
  'source_anchors',
  'target_anchors',
  'verdict',
  'reasons',
  'n',
  'n_adjusted',
  'r',
  'confidence',
  'reverse_confidence',
  'oca',
  'cpa',
  'model_log10p',
  'path',
  'path_se',
  'reverse_oca',
  'reverse_cpa',
  'reverse_model_log10p',
  'reverse_path',
  'reverse_path_se',
] as const;
export type PairField = (typeof PAIR_FIELDS)[number];
export const FIELD = Object.fromEntries(PAIR_FIELDS.map((field, i) => [field, i])) as Record<PairField, number>;

export interface OrientedPairs {
  /** Row after row of PAIR_FIELDS. The anchor fields are indices into `anchorSets`. */
  rows: Float64Array;
  anchorSets: Anchor[][];
  /** The pairs that passed the correlation bar, stored or not, as [a, b, ...]; and their count by verdict. */
  considered: Int32Array;
  counts: number[];
}

export interface PairFilter {
  /** Null when the user named the pairs, and so expects an answer for each. */
  minCor: number | null;
  /** Whether a pair with no marker on either side gets a row, or is only counted. */
  keepUnanchored: boolean;
}

/** Numbers the distinct anchor sets of a task, by a tree of their markers. Set 0 is the empty one. */
class AnchorSetIndex {
  readonly sets: Anchor[][] = [[]];
  private readonly longer = [new Map<number, number>()];

  numberOf({ count, markers, flags }: AnchorSet): number {
    let set = 0;
    for (let i = 0; i < count; i++) {
      const key = markers[i] * 8 + flags[i];
      let next = this.longer[set].get(key);
      if (next === undefined) {
        next = this.sets.push([...this.sets[set], { marker: markers[i], flags: flags[i] }]) - 1;
        this.longer.push(new Map());
        this.longer[set].set(key, next);
      }
      set = next;
    }
    return set;
  }
}

function writeDirection(rows: Float64Array, at: number, scores: DirectionScores): void {
  rows[at] = scores.oca;
  rows[at + 1] = scores.cpa;
  rows[at + 2] = scores.log10P;
  rows[at + 3] = scores.path;
  rows[at + 4] = scores.pathSe;
}

function screen(
  workspace: Workspace,
  { cohort, rules, candidates }: Orienting,
  block: PairBlock,
  filter: PairFilter,
): ScreenedPairs {
  if ('pairs' in block || filter.minCor === null) return { open: pairsOf(block), counted: [] };
  const everyPair = filter.keepUnanchored || rules.method !== 'significant';
  const { significant, manual } = candidates;
  const isWanted = (trait: number): boolean => everyPair || significant.counts[trait] + manual.counts[trait] > 0;
  return screenPairs(workspace, cohort, block, filter.minCor, isWanted);
}

export function orientPairs(
  workspace: Workspace,
  orienting: Orienting,
  block: PairBlock,
  filter: PairFilter,
): OrientedPairs {
  const { open: pairs, counted } = screen(workspace, orienting, block, filter);
  const orienter = new PairOrienter(workspace, orienting);
  const { frame, scorer, sets } = orienter;
  const judge = orienting.background && new Judge(workspace, orienting.background);
  judge?.prepare(pairs);
  const index = new AnchorSetIndex();
  const rows = new Float64Array((pairs.length / 2) * PAIR_FIELDS.length);
  const considered = new Int32Array(counted.length + pairs.length);
  considered.set(counted);
  const counts = VERDICTS.map(() => 0);
  counts[VERDICT_CODE['no-anchor']] = counted.length / 2;
  let end = 0;
  let consideredEnd = counted.length;
  for (let pair = 0; pair < pairs.length; pair += 2) {
    orienter.open(pairs[pair], pairs[pair + 1]);
    if (filter.minCor !== null && !(Math.abs(orienter.r) >= filter.minCor)) continue;
    orienter.orient();
    if (judge && scorer.scored) {
      judge.judge(pairs[pair], pairs[pair + 1]);
      scorer.applyConfidence(judge.confidence);
    }
    counts[scorer.verdict]++;
    considered[consideredEnd++] = pairs[pair];
    considered[consideredEnd++] = pairs[pair + 1];
    if (!filter.keepUnanchored && VERDICTS[scorer.verdict] === 'no-anchor' && sets[0].count + sets[1].count === 0)
      continue;

    const { source } = scorer;
    rows[end + FIELD.source] = pairs[pair + source];
    rows[end + FIELD.target] = pairs[pair + 1 - source];
    rows[end + FIELD.source_anchors] = index.numberOf(sets[source]);
    rows[end + FIELD.target_anchors] = index.numberOf(sets[1 - source]);
    rows[end + FIELD.verdict] = scorer.verdict;
    rows[end + FIELD.reasons] = scorer.reasons;
    rows[end + FIELD.n] = frame.n;
    rows[end + FIELD.n_adjusted] = frame.adjustedN;
    rows[end + FIELD.r] = orienter.r;
    rows[end + FIELD.confidence] = scorer.from[source].confidence;
    rows[end + FIELD.reverse_confidence] = scorer.from[1 - source].confidence;
    writeDirection(rows, end + FIELD.oca, scorer.from[source]);
    writeDirection(rows, end + FIELD.reverse_oca, scorer.from[1 - source]);
    end += PAIR_FIELDS.length;
  }
  return {
    rows: rows.subarray(0, end),
    anchorSets: index.sets,
    considered: considered.subarray(0, consideredEnd),
    counts,
  };
}

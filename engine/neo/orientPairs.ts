import { Judge } from '../confidence/judge.ts';
import { surveyTile } from '../confidence/shortlists.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { screenPairs, tileSizes, type ScreenedPairs, type Tile } from '../study/correlatedPairs.ts';
import { VERDICT_CODE, VERDICTS } from '../words/verdicts.ts';
import { AnchorSetTree } from './anchorSetTree.ts';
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
  /** Row after row of PAIR_FIELDS. The anchor fields number the sets of a tree with these branches. */
  rows: Float64Array;
  anchorSets: Int32Array;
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

function writeDirection(rows: Float64Array, at: number, scores: DirectionScores): void {
  rows[at] = scores.oca;
  rows[at + 1] = scores.cpa;
  rows[at + 2] = scores.log10P;
  rows[at + 3] = scores.path;
  rows[at + 4] = scores.pathSe;
}

/** Whether a trait's pairs are to be oriented, or only counted. */
function wantedTraits({ rules, candidates }: Orienting, filter: PairFilter): (trait: number) => boolean {
  const everyPair = filter.keepUnanchored || rules.method !== 'significant';
  const { significant, manual } = candidates;
  return (trait) => everyPair || significant.counts[trait] + manual.counts[trait] > 0;
}

/** Screens a tile ahead of orienting it, so that its products serve confidence too. */
export function surveyPairs(
  workspace: Workspace,
  orienting: Orienting,
  tile: Tile,
  filter: PairFilter & { minCor: number },
): ScreenedPairs {
  const { cohort, background } = orienting;
  const sizes = tileSizes(workspace, cohort, tile);
  const screened = screenPairs(workspace, cohort, tile, filter.minCor, wantedTraits(orienting, filter), sizes);
  if (background) surveyTile(workspace, background, tile, sizes);
  return screened;
}

function screen(
  workspace: Workspace,
  orienting: Orienting,
  block: PairBlock | ScreenedPairs,
  filter: PairFilter,
): ScreenedPairs {
  if ('open' in block) return block;
  if ('pairs' in block || filter.minCor === null)
    return { open: Int32Array.from(pairsOf(block)), counted: new Int32Array() };
  return screenPairs(workspace, orienting.cohort, block, filter.minCor, wantedTraits(orienting, filter));
}

/** Orients screened pairs one by one, and gathers their rows. */
class PairRecorder {
  private readonly orienter: PairOrienter;
  private readonly judge: Judge | null;
  private readonly filter: PairFilter;
  private readonly tree = new AnchorSetTree();
  private readonly counts = new Int32Array(VERDICTS.length);
  private readonly rows: Float64Array;
  private readonly considered: Int32Array;
  private end = 0;
  private consideredEnd: number;

  constructor(workspace: Workspace, orienting: Orienting, { open, counted }: ScreenedPairs, filter: PairFilter) {
    this.orienter = new PairOrienter(workspace, orienting);
    this.judge = orienting.background ? new Judge(workspace, orienting.background) : null;
    this.judge?.prepare(open);
    this.filter = filter;
    this.rows = new Float64Array((open.length / 2) * PAIR_FIELDS.length);
    this.considered = new Int32Array(counted.length + open.length);
    this.considered.set(counted);
    this.consideredEnd = counted.length;
    this.counts[VERDICT_CODE['no-anchor']] = counted.length / 2;
  }

  addAll(pairs: Int32Array): void {
    for (let at = 0; at < pairs.length; at += 2) this.add(pairs[at], pairs[at + 1]);
  }

  result(): OrientedPairs {
    return {
      rows: this.rows.subarray(0, this.end),
      anchorSets: Int32Array.from(this.tree.branches),
      considered: this.considered.subarray(0, this.consideredEnd),
      counts: Array.from(this.counts),
    };
  }

  private add(a: number, b: number): void {
    const { orienter, judge, filter } = this;
    const { scorer, sets } = orienter;
    orienter.open(a, b);
    if (filter.minCor !== null && !(Math.abs(orienter.r) >= filter.minCor)) return;
    orienter.orient();
    if (judge && scorer.scored) {
      judge.judge(a, b);
      scorer.applyConfidence(judge.confidence);
    }
    this.counts[scorer.verdict]++;
    this.considered[this.consideredEnd++] = a;
    this.considered[this.consideredEnd++] = b;
    if (filter.keepUnanchored || scorer.verdict !== VERDICT_CODE['no-anchor'] || sets[0].count + sets[1].count > 0)
      this.write(a, b);
  }

  private write(a: number, b: number): void {
    const { rows, end, orienter, tree } = this;
    const { frame, scorer, sets } = orienter;
    const { source } = scorer;
    rows[end + FIELD.source] = source === 0 ? a : b;
    rows[end + FIELD.target] = source === 0 ? b : a;
    rows[end + FIELD.source_anchors] = tree.numberOf(sets[source]);
    rows[end + FIELD.target_anchors] = tree.numberOf(sets[1 - source]);
    rows[end + FIELD.verdict] = scorer.verdict;
    rows[end + FIELD.reasons] = scorer.reasons;
    rows[end + FIELD.n] = frame.n;
    rows[end + FIELD.n_adjusted] = frame.adjustedN;
    rows[end + FIELD.r] = orienter.r;
    rows[end + FIELD.confidence] = scorer.from[source].confidence;
    rows[end + FIELD.reverse_confidence] = scorer.from[1 - source].confidence;
    writeDirection(rows, end + FIELD.oca, scorer.from[source]);
    writeDirection(rows, end + FIELD.reverse_oca, scorer.from[1 - source]);
    this.end += PAIR_FIELDS.length;
  }
}

export function orientPairs(
  workspace: Workspace,
  orienting: Orienting,
  block: PairBlock | ScreenedPairs,
  filter: PairFilter,
): OrientedPairs {
  const screened = screen(workspace, orienting, block, filter);
  const recorder = new PairRecorder(workspace, orienting, screened, filter);
  recorder.addAll(screened.open);
  return recorder.result();
}

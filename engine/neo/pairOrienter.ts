import type { Background } from '../confidence/background.ts';
import type { Workspace } from '../numerics/workspace.ts';
import type { Cohort } from '../study/cohort.ts';
import { PairFrame, TRAIT_A, TRAIT_B } from '../study/pairFrame.ts';
import { FEWEST_SAMPLES } from '../study/selection.ts';
import { AnchorChooser } from './anchorChooser.ts';
import type { Anchor, AnchorSet, SelectionRules } from './anchors.ts';
import type { Candidates } from './candidates.ts';
import { PairScorer } from './pairScorer.ts';

/** Everything that orienting any pair of an analysis needs. */
export interface Orienting {
  cohort: Cohort;
  rules: SelectionRules;
  candidates: Candidates;
  /** Without it, pairs get no confidence. */
  background?: Background;
}

/** Takes a pair from its samples, through its anchors, to a verdict. */
export class PairOrienter {
  readonly frame: PairFrame;
  readonly scorer = new PairScorer();
  readonly sets: AnchorSet[];
  /** The traits' correlation, or NaN where it is not defined. */
  r = NaN;
  varies = false;
  private a = 0;
  private b = 0;
  private readonly chooser: AnchorChooser;
  private readonly peaks: Float64Array;

  constructor(workspace: Workspace, { cohort, rules, candidates }: Orienting) {
    this.frame = new PairFrame(workspace, cohort);
    this.chooser = new AnchorChooser(workspace, cohort, rules, candidates, this.frame);
    this.sets = this.chooser.sets;
    this.peaks = candidates.peaks;
  }

  /** The Fisher's Z of the best marker for either trait. */
  get bestMarkerZ(): number {
    return Math.max(this.peaks[this.a], this.peaks[this.b]);
  }

  zeoMarkers(): number[][] {
    return Number.isNaN(this.r) ? [[], []] : this.chooser.zeoMarkers();
  }

  /** Measures the pair's correlation, which is all that screening needs. */
  open(a: number, b: number): void {
    this.a = a;
    this.b = b;
    this.varies = this.frame.open(a, b);
    const defined = this.varies && this.frame.adjustedN >= FEWEST_SAMPLES;
    this.r = defined ? Math.max(-1, Math.min(1, this.frame.r(TRAIT_A, TRAIT_B))) : NaN;
  }

  /** With these anchors for each trait, or else with those that the rules choose. */
  orient(given?: Anchor[][]): void {
    if (Number.isNaN(this.r)) for (const set of this.sets) set.clear();
    else if (given) this.sets.forEach((set, side) => set.assign(given[side]));
    else this.chooser.choose(this.a, this.b);
    this.scorer.score(this.frame, this.varies, this.sets);
  }
}

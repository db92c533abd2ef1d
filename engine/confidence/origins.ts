import { shareLocus } from '../study/markerMatrix.ts';
import { larger } from '../numerics/unbranched.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { gain, partial, type Associations } from './associations.ts';
import type { Background } from './background.ts';
import { MOST_LOCI } from './loci.ts';

/** What it costs, in log-likelihood, to let a locus act on one trait or on both; and what a trait's own gene gives back. */
const COST = { one: 7, both: 10, localRebate: 4 };

/**
 * Weighs three origins of two traits' correlation by their loci: the first drives the second, the reverse, or a common
 * cause. Under each, every locus acts on whichever trait fits best, or on both, or on neither. Unlike OCA, nothing is
 * assumed of which trait a locus belongs to, and the result is a likelihood.
 */
export class Origins {
  forward = 0;
  backward = 0;
  common = 0;
  /** For each side's main locus: its correlation with the other trait, and whether it lies at the other's gene. */
  readonly reach = new Float64Array(2);
  readonly atOthersGene = new Uint8Array(2);
  private readonly markers = new Int32Array(2 * MOST_LOCI);
  private readonly onFirst = new Float64Array(2 * MOST_LOCI);
  private readonly onSecond = new Float64Array(2 * MOST_LOCI);
  private readonly localTo = new Uint8Array(2 * MOST_LOCI);
  private count = 0;
  private readonly workspace: Workspace;
  private readonly background: Background;
  private readonly associations: Associations;

  constructor(workspace: Workspace, background: Background, associations: Associations) {
    this.workspace = workspace;
    this.background = background;
    this.associations = associations;
  }

  weigh(first: number, second: number, r: number, n: number): void {
    this.count = 0;
    this.gather(0, first, second);
    this.gather(1, second, first);
    this.forward = this.backward = this.common = 0;
    for (let i = 0; i < this.count; i++) {
      const rebateFirst = (this.localTo[i] & 1) * COST.localRebate;
      const rebateSecond = (this.localTo[i] >> 1) * COST.localRebate;
      const onFirst = gain(this.onFirst[i], n);
      const onSecond = gain(this.onSecond[i], n);
      const whole = onFirst + gain(partial(this.onSecond[i], this.onFirst[i], r), n);
      const either = larger(0, whole - COST.both + (rebateFirst + rebateSecond) / 2);
      const firstGivenSecond = whole - onSecond - COST.one + rebateFirst;
      const secondGivenFirst = whole - onFirst - COST.one + rebateSecond;
      this.forward += larger(either, larger(onFirst - COST.one + rebateFirst, secondGivenFirst));
      this.backward += larger(either, larger(onSecond - COST.one + rebateSecond, firstGivenSecond));
      this.common += larger(either, larger(firstGivenSecond, secondGivenFirst));
    }
  }

  /** The probability of the origin with this log-likelihood, had the three been equally likely beforehand. */
  share(origin: number): number {
    return 1 / (Math.exp(this.forward - origin) + Math.exp(this.backward - origin) + Math.exp(this.common - origin));
  }

  /** A locus that both traits have counts once, at the marker where it is strongest. */
  private gather(side: number, own: number, other: number): void {
    const { loci, cohort } = this.background;
    const earlier = this.count;
    this.reach[side] = this.atOthersGene[side] = 0;
    for (let k = 0; k < loci.found[own] - 1; k++) {
      const at = own * MOST_LOCI + k;
      const marker = loci.markers[at];
      const onOther = this.associations.ofMarker(marker, other);
      const atOthersGene = +this.associations.isLocal(marker, other);
      if (k === 0) {
        this.reach[side] = onOther;
        this.atOthersGene[side] = atOthersGene;
      }
      let slot = 0;
      while (
        slot < earlier &&
        !shareLocus(this.workspace, cohort.markers, cohort.covariates.stride, marker, this.markers[slot])
      )
        slot++;
      if (slot === earlier) slot = this.count++;
      else if (Math.abs(loci.r[at]) <= Math.abs(this.onFirst[slot])) continue;
      this.markers[slot] = marker;
      this.onFirst[slot] = side === 0 ? loci.r[at] : onOther;
      this.onSecond[slot] = side === 0 ? onOther : loci.r[at];
      this.localTo[slot] = (loci.local[at] << side) | (atOthersGene << (1 - side));
    }
  }
}

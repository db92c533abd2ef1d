import type { Block, Workspace } from '../numerics/workspace.ts';
import { inBlocks, range } from '../numerics/lists.ts';
import { fisherZ } from '../numerics/tails.ts';
import { Adjustment, NOTHING_LEFT } from '../study/adjustment.ts';
import type { Cohort } from '../study/cohort.ts';
import { shareLocus } from '../study/markerMatrix.ts';
import { walkMarkers } from '../study/markerWalk.ts';

/** The most markers that a scan can hold fixed at once. */
export const MOST_CONDITIONS = 40;
/** A marker with less of its variance left than this is a near copy of those held fixed. */
const LEAST_VARIANCE = 1e-8;
/** Markers with the same genotypes must tie, whatever rounding did to them, so a later one must win by this factor. */
const TIE = 1 + 1e-12;
const MARKERS_IN_CACHE = 64;
const COVARIATES_AT_ONCE = 48;

function subtractSquares(from: Float64Array, values: Float64Array): void {
  for (let i = 0; i < values.length; i++) from[i] -= values[i] * values[i];
}

/** One trait against every marker, on the samples that have the trait, with chosen markers optionally held fixed. */
export class MarkerScan {
  /** The n of a test at this step: samples less covariates and markers held fixed. */
  n = 0;
  trait = 0;
  private conditions = 0;
  private unexplained = 1;
  private marginal: Float64Array = new Float64Array();
  /** 1 for the markers that `best` may return. */
  private readonly allowed: Uint8Array;
  /** Given the markers held fixed. With none, these are the marginal values themselves, which saves copying them. */
  private covariance = this.marginal;
  private variance = this.marginal;
  private conditional?: [covariance: Float64Array, variance: Float64Array];
  /** The best allowed marker of each run, or -1, until anything changes. */
  private peaks?: Int32Array;
  /** Each marker's variance among the trait's samples. */
  private readonly ownVariance: Block;
  private readonly fixed: Block;
  private readonly adjustment: Adjustment;
  private readonly workspace: Workspace;
  private readonly cohort: Cohort;

  constructor(workspace: Workspace, cohort: Cohort) {
    const { count } = cohort.markers;
    this.workspace = workspace;
    this.cohort = cohort;
    this.allowed = new Uint8Array(count);
    this.ownVariance = workspace.scratch(count, { zeroed: false });
    this.fixed = workspace.scratch(MOST_CONDITIONS * cohort.covariates.stride, { zeroed: false });
    this.adjustment = new Adjustment(workspace, cohort.covariates);
  }

  /** Scans these traits with one matrix product, and calls `visit` with the scan turned to each in turn. */
  each(traits: number[], visit: (trait: number) => void): void {
    MarkerScan.inGroups([this], traits, () => visit(this.trait));
  }

  /** The same for as many traits at a time as there are scans. `visit` is given those that are turned to one. */
  static inGroups(scans: MarkerScan[], traits: number[], visit: (group: MarkerScan[]) => void): void {
    const [{ workspace, cohort }] = scans;
    workspace.withScratch(() => {
      const products = scans[0].againstMarkers(
        traits.map((trait) => cohort.traits.columns + trait * cohort.covariates.stride),
      );
      for (const places of inBlocks(range(0, traits.length), scans.length)) {
        const group = scans.slice(0, places.length);
        const onOtherSamples = group.filter((scan, i) => scan.turnTo(traits[places[i]], products[places[i]]));
        if (onOtherSamples.length > 0) workspace.withScratch(() => MarkerScan.measureMarkers(onOtherSamples));
        visit(group);
      }
    });
  }

  /** `holdFixed` for each scan and its marker, in one pass over the markers. On a dense map that pass is all the cost. */
  static holdTogether(scans: MarkerScan[], markers: number[]): void {
    if (scans.length === 0) return;
    const columns = scans.map((scan, i) => scan.addCondition(markers[i]));
    scans[0].workspace.withScratch(() => {
      scans[0].againstMarkers(columns).forEach((onMarkers, i) => scans[i].regressOut(columns[i], onMarkers));
    });
  }

  /** Frees the markers held fixed, and allows the eligible markers again, or all of them. */
  restart(markers: 'eligible' | 'all' = 'eligible'): void {
    if (markers === 'all') this.allowed.fill(1);
    else this.allowed.set(this.cohort.markers.eligible);
    this.covariance = this.marginal;
    this.variance = this.ownVariance.values;
    this.peaks = undefined;
    this.unexplained = 1;
    this.conditions = 0;
    this.n = this.cohort.traits.adjustedN[this.trait];
  }

  /** The trait's correlation with a marker, given those held fixed. */
  r(marker: number): number {
    const spread = this.variance[marker] * this.unexplained;
    if (!(this.variance[marker] > LEAST_VARIANCE && this.unexplained > NOTHING_LEFT)) return 0;
    return Math.max(-1, Math.min(1, this.covariance[marker] / Math.sqrt(spread)));
  }

  /** The allowed marker most correlated with what is left of the trait, or -1. Ties go to the first in the genome. */
  best(): number {
    let [best, bestSquare] = [-1, 0];
    for (const marker of this.runPeaks()) {
      const square = marker < 0 ? 0 : this.covariance[marker] ** 2 / this.variance[marker];
      if (square > bestSquare) [best, bestSquare] = [marker, square * TIE];
    }
    return best;
  }

  /** The same with markers left whole, where `best` takes the fixed markers out of them too. */
  bestWhole(): number {
    return this.bestBetween(0, this.allowed.length, this.ownVariance.values);
  }

  /** The best allowed marker of one mapped chromosome. */
  bestOn(chromosome: number): number {
    return this.runPeaks()[chromosome];
  }

  /** The Fisher's Z of the best allowed marker. */
  bestZ(): number {
    const best = this.best();
    return best < 0 ? 0 : fisherZ(Math.abs(this.r(best)), this.n);
  }

  /** The best marker of each of the `count` strongest loci, strongest first. */
  locusPeaks(count: number): number[] {
    const { cohort, workspace } = this;
    const peaks: { marker: number; strength: number }[] = [];
    // Rounded, for the same reason as TIE.
    for (const marker of this.runPeaks())
      if (marker >= 0) peaks.push({ marker, strength: Math.fround(Math.abs(this.r(marker))) });
    const chosen: number[] = [];
    for (const { marker } of peaks.sort((a, b) => b.strength - a.strength)) {
      if (chosen.some((other) => shareLocus(workspace, cohort.markers, cohort.covariates.stride, marker, other)))
        continue;
      if (chosen.push(marker) === count) break;
    }
    return chosen;
  }

  ruleOut(marker: number): void {
    this.allowed[marker] = 0;
    this.peaks = undefined;
  }

  allowOnly(markers: number[]): void {
    this.allowed.fill(0);
    for (const marker of markers) this.allowed[marker] = 1;
    this.peaks = undefined;
  }

  ruleOutLocus(marker: number): void {
    const { allowed, cohort, workspace } = this;
    const { runStarts, chromosome } = cohort.markers;
    for (let run = 0; run + 1 < runStarts.length; run++) {
      const [start, end] = [runStarts[run], runStarts[run + 1]];
      // Between mapped markers, one of a chromosome answers for them all.
      const step = chromosome[marker] >= 0 ? end - start : 1;
      for (let other = start; other < end; other += step) {
        if (shareLocus(workspace, cohort.markers, cohort.covariates.stride, marker, other))
          allowed.fill(0, other, other + step);
      }
    }
    this.peaks = undefined;
  }

  /** Regresses a marker out of the trait and out of every other marker. */
  holdFixed(marker: number): void {
    MarkerScan.holdTogether([this], [marker]);
  }

  private runPeaks(): Int32Array {
    const { runStarts } = this.cohort.markers;
    return (this.peaks ??= runStarts
      .subarray(1)
      .map((end, run) => this.bestBetween(runStarts[run], end, this.variance)));
  }

  private bestBetween(start: number, end: number, scale: Float64Array): number {
    const { allowed, covariance, variance } = this;
    let best = -1;
    let bestSquare = 0;
    for (let marker = start; marker < end; marker++) {
      const square = covariance[marker] * covariance[marker];
      if (square > bestSquare * scale[marker] && allowed[marker] && variance[marker] > LEAST_VARIANCE) {
        best = marker;
        bestSquare = (square / scale[marker]) * TIE;
      }
    }
    return best;
  }

  /** Each of these columns' products with every marker, in scratch space. */
  private againstMarkers(columns: number[]): Float64Array[] {
    const { workspace, cohort } = this;
    const { count, columns: first, walk } = cohort.markers;
    const { stride } = cohort.covariates;
    const { at, values } = workspace.scratch(columns.length * count, { zeroed: false });
    if (walk !== null) walkMarkers(workspace, { walk, count }, cohort.covariates, columns, at);
    else workspace.productWithMatrix(columns, first, count, stride, at);
    return columns.map((_, i) => values.subarray(i * count, (i + 1) * count));
  }

  /** Returns whether the markers must be measured afresh, on samples other than the last trait's. */
  private turnTo(trait: number, marginal: Float64Array): boolean {
    const { adjustment, cohort } = this;
    this.trait = trait;
    this.marginal = marginal;
    this.restart();
    if (!adjustment.useSamples(cohort.traits.absent, trait, trait)) return false;
    if (adjustment.n < cohort.covariates.sampleCount) return true;
    // A marker that does not vary is a column of zeros, so it never correlates whatever its variance is said to be.
    this.ownVariance.values.fill(1);
    return false;
  }

  /** Returns the column of what is new in a marker, beside those held fixed before. */
  private addCondition(marker: number): number {
    const { markers, covariates } = this.cohort;
    const { stride } = covariates;
    const column = this.fixed.at + this.conditions * stride;
    this.adjustment.adjust(column, markers.columns + marker * stride);
    this.workspace.kernel.residual(
      column,
      column,
      this.adjustment.mask.at,
      this.fixed.at,
      this.conditions++,
      stride,
      NOTHING_LEFT,
    );
    return column;
  }

  private regressOut(column: number, onMarkers: Float64Array): void {
    const { traits, covariates } = this.cohort;
    const onTrait = this.workspace.kernel.dot(
      column,
      traits.columns + this.trait * covariates.stride,
      covariates.stride,
    );
    const { covariance, variance } = this;
    const { length } = onMarkers;
    const [covarianceLeft, varianceLeft] = (this.conditional ??= [new Float64Array(length), new Float64Array(length)]);
    for (let other = 0; other < length; other++) {
      covarianceLeft[other] = covariance[other] - onTrait * onMarkers[other];
      varianceLeft[other] = variance[other] - onMarkers[other] * onMarkers[other];
    }
    [this.covariance, this.variance, this.peaks] = [covarianceLeft, varianceLeft, undefined];
    this.unexplained -= onTrait * onTrait;
    this.n--;
  }

  /** Each marker's variance on each scan's samples, for all the scans in one pass over the markers. */
  private static measureMarkers(scans: MarkerScan[]): void {
    const [{ workspace, cohort }] = scans;
    const { count, columns } = cohort.markers;
    const { stride } = cohort.covariates;
    const gaps = scans.map(({ adjustment }) => adjustment.listAbsent());
    for (let first = 0; first < count; first += MARKERS_IN_CACHE) {
      const some = Math.min(MARKERS_IN_CACHE, count - first);
      const at = columns + first * stride;
      scans.forEach(({ ownVariance }, i) =>
        workspace.kernel.lessOnRows(gaps[i].at, gaps[i].count, at, at, some, stride, 1, ownVariance.at + first),
      );
    }
    const covariates = scans.flatMap(({ adjustment: { basis, rank }, ownVariance }) =>
      range(0, rank).map((k) => ({ column: basis.at + k * stride, variance: ownVariance.values })),
    );
    for (const some of inBlocks(covariates, COVARIATES_AT_ONCE)) {
      workspace.withScratch(() =>
        scans[0]
          .againstMarkers(some.map(({ column }) => column))
          .forEach((projections, i) => subtractSquares(some[i].variance, projections)),
      );
    }
  }
}

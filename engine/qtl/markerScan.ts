import type { Block, Workspace } from '../numerics/workspace.ts';
import { inBlocks, range } from '../numerics/lists.ts';
import { fisherZ } from '../numerics/tails.ts';
import { Adjustment, NOTHING_LEFT } from '../study/adjustment.ts';
import type { Cohort } from '../study/cohort.ts';
import { shareLocus } from '../study/markerMatrix.ts';

/** The most markers that a scan can hold fixed at once. */
export const MOST_CONDITIONS = 40;
/** A marker with less of its variance left than this is a near copy of those held fixed. */
const LEAST_VARIANCE = 1e-8;

/** One trait against every marker, on the samples that have the trait, with chosen markers optionally held fixed. */
export class MarkerScan {
  /** 1 for the markers that `best` may return. Callers clear entries to rule markers out. */
  readonly allowed: Uint8Array;
  /** The n of a test at this step: samples less covariates and markers held fixed. */
  n = 0;
  trait = 0;
  private conditions = 0;
  private unexplained = 1;
  private marginal: Float64Array = new Float64Array();
  /** Where each chromosome ends in the markers' order. A marker on no map is a run of its own. */
  private readonly runEnds: number[];
  private readonly covariance: Float64Array;
  private readonly variance: Float64Array;
  /** Each marker's variance among the trait's samples. */
  private readonly ownVariance: Block;
  private readonly fixed: Block;
  private readonly adjustment: Adjustment;
  private readonly workspace: Workspace;
  private readonly cohort: Cohort;

  constructor(workspace: Workspace, cohort: Cohort) {
    const { count, chromosome } = cohort.markers;
    this.runEnds = [];
    for (let end = 1; end <= count; end++)
      if (chromosome[end - 1] < 0 || chromosome[end] !== chromosome[end - 1]) this.runEnds.push(end);
    this.workspace = workspace;
    this.cohort = cohort;
    this.allowed = new Uint8Array(count);
    this.covariance = new Float64Array(count);
    this.variance = new Float64Array(count);
    this.ownVariance = workspace.scratch(count);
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
        places.forEach((place, i) => scans[i].turnTo(traits[place], products[place]));
        visit(scans.slice(0, places.length));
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
    this.covariance.set(this.marginal);
    this.variance.set(this.ownVariance.values);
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

  /**
   * The allowed marker most correlated with what is left of the trait, or -1. Ties go to the first in the genome.
   * `partial` also takes the fixed markers out of each marker; `plain` leaves markers whole.
   */
  best(kind: 'partial' | 'plain' = 'partial', start = 0, end = this.allowed.length): number {
    const { allowed, covariance, variance } = this;
    const scale = kind === 'partial' ? variance : this.ownVariance.values;
    let best = -1;
    let bestSquare = 0;
    for (let marker = start; marker < end; marker++) {
      const square = covariance[marker] * covariance[marker];
      // Markers with the same genotypes must tie, whatever rounding did to them.
      if (square > bestSquare * scale[marker] && allowed[marker] && variance[marker] > LEAST_VARIANCE) {
        best = marker;
        bestSquare = (square / scale[marker]) * (1 + 1e-12);
      }
    }
    return best;
  }

  /** The best allowed marker of one mapped chromosome. */
  bestOn(chromosome: number): number {
    const run = this.runEnds.findIndex((end) => this.cohort.markers.chromosome[end - 1] === chromosome);
    return this.best('partial', this.runEnds[run - 1] ?? 0, this.runEnds[run]);
  }

  /** The Fisher's Z of the best allowed marker. */
  bestZ(): number {
    const best = this.best();
    return best < 0 ? 0 : fisherZ(Math.abs(this.r(best)), this.n);
  }

  /** The best marker of each of the `count` strongest loci, strongest first. */
  locusPeaks(count: number): number[] {
    const { cohort, workspace, runEnds } = this;
    const peaks: { marker: number; strength: number }[] = [];
    runEnds.forEach((end, run) => {
      const marker = this.best('partial', run === 0 ? 0 : runEnds[run - 1], end);
      // Rounded, for the same reason as the ties in `best`.
      if (marker >= 0) peaks.push({ marker, strength: Math.fround(Math.abs(this.r(marker))) });
    });
    const chosen: number[] = [];
    for (const { marker } of peaks.sort((a, b) => b.strength - a.strength)) {
      if (chosen.some((other) => shareLocus(workspace, cohort.markers, cohort.covariates.stride, marker, other)))
        continue;
      if (chosen.push(marker) === count) break;
    }
    return chosen;
  }

  ruleOutLocus(marker: number): void {
    const { allowed, cohort, workspace } = this;
    for (let other = 0; other < allowed.length; other++) {
      if (allowed[other] && shareLocus(workspace, cohort.markers, cohort.covariates.stride, marker, other))
        allowed[other] = 0;
    }
  }

  /** Regresses a marker out of the trait and out of every other marker. */
  holdFixed(marker: number): void {
    MarkerScan.holdTogether([this], [marker]);
  }

  /** Each of these columns' products with every marker, in scratch space. */
  private againstMarkers(columns: number[]): Float64Array[] {
    const { workspace, cohort } = this;
    const { count, columns: first } = cohort.markers;
    const { stride } = cohort.covariates;
    const { at, values } = workspace.scratch(columns.length * count, { zeroed: false });
    if (columns.length === 1) workspace.kernel.dots(columns[0], first, count, stride, at);
    else
      workspace.kernel.product(
        workspace.columnList(0, 1, columns),
        columns.length,
        workspace.adjacentList(first, stride, count),
        count,
        stride,
        at,
      );
    return columns.map((_, i) => values.subarray(i * count, (i + 1) * count));
  }

  private turnTo(trait: number, marginal: Float64Array): void {
    this.trait = trait;
    this.marginal = marginal;
    this.measureMarkersOnOwnSamples();
    this.restart();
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
    for (let other = 0; other < onMarkers.length; other++) {
      covariance[other] -= onTrait * onMarkers[other];
      variance[other] -= onMarkers[other] * onMarkers[other];
    }
    this.unexplained -= onTrait * onTrait;
    this.n--;
  }

  private measureMarkersOnOwnSamples(): void {
    const { adjustment, ownVariance } = this;
    const { markers, traits, covariates } = this.cohort;
    const { kernel } = this.workspace;
    const { stride } = covariates;
    if (!adjustment.useSamples(traits.absent, this.trait, this.trait)) return;
    if (adjustment.n === covariates.sampleCount) {
      // A marker that does not vary is a column of zeros, so it never correlates whatever its variance is said to be.
      ownVariance.values.fill(1);
      return;
    }
    kernel.maskedSquares(adjustment.mask.at, markers.columns, markers.count, stride, ownVariance.at);
    this.workspace.withScratch(() => {
      for (const projections of this.againstMarkers(
        range(0, adjustment.rank).map((k) => adjustment.basis.at + k * stride),
      ))
        for (let marker = 0; marker < markers.count; marker++) ownVariance.values[marker] -= projections[marker] ** 2;
    });
  }
}

// The original NEO's marker searches (Aten et al. 2008, steps 2 and 3). They cover every chromosome, X included.
import type { Workspace } from '../numerics/workspace.ts';
import type { MarkerScan } from '../qtl/markerScan.ts';
import type { Cohort } from '../study/cohort.ts';
import { markerCorrelation } from '../study/markerMatrix.ts';
import type { PairFrame } from '../study/pairFrame.ts';
import { SINGULAR } from '../numerics/cholesky.ts';

/** Markers correlated this much are one marker twice. */
export const REDUNDANT_CORRELATION = 0.9;

/** Whether a term with this partial correlation lowers a regression's AIC. */
function lowersAic(partialR: number, n: number): boolean {
  return -n * Math.log1p(-partialR * partialR) > 2;
}

/** The k markers most correlated with the trait, skipping near copies of those already taken. */
export function greedyMarkers(
  workspace: Workspace,
  { markers, covariates }: Cohort,
  scan: MarkerScan,
  k: number,
): number[] {
  scan.restart('all');
  const chosen: number[] = [];
  for (let marker = scan.best(); marker >= 0 && chosen.length < k; marker = scan.best()) {
    const repeats = (other: number): boolean =>
      Math.abs(markerCorrelation(workspace, markers, covariates.stride, marker, other)) >= REDUNDANT_CORRELATION;
    if (!chosen.some(repeats)) chosen.push(marker);
    scan.ruleOut(marker);
  }
  return chosen;
}

/** The best marker, then up to k - 1 more by forward AIC from a shortlist built on successive residuals. */
export function forwardMarkers(scan: MarkerScan, k: number): number[] {
  scan.restart('all');
  const n = scan.n;
  const shortlist: number[] = [];
  for (let marker = scan.bestWhole(); marker >= 0 && shortlist.length < 3 * (k - 1); marker = scan.bestWhole()) {
    shortlist.push(marker);
    scan.holdFixed(marker);
  }
  scan.restart('all');
  const chosen: number[] = [];
  for (let marker = scan.best(); marker >= 0 && chosen.length < k; marker = scan.best()) {
    if (chosen.length > 0 && !lowersAic(scan.r(marker), n)) break;
    chosen.push(marker);
    scan.holdFixed(marker);
    scan.allowOnly(shortlist);
  }
  return chosen;
}

interface Waiting {
  marker: number;
  slot: number;
  /** Its covariance with the trait and its variance, given the markers that have entered; and its loadings on those. */
  covariance: number;
  variance: number;
  loadings: number[];
}

/** Enters the first marker, then always the one of most merit, until `most` are in or `admits` refuses its partial r. */
function enterInTurn(
  frame: PairFrame,
  trait: number,
  markers: number[],
  most: number,
  merit: (marker: Waiting) => number,
  admits: (r: number) => boolean,
): number[] {
  let waiting = markers.map((marker): Waiting => {
    const slot = frame.slotOf(marker);
    return { marker, slot, covariance: frame.r(slot, trait), variance: 1, loadings: [] };
  });
  const chosen: number[] = [];
  let unexplained = 1;
  while (waiting.length > 0 && chosen.length < most) {
    const entering =
      chosen.length === 0 ? waiting[0] : waiting.reduce((best, other) => (merit(other) > merit(best) ? other : best));
    const gain = entering.covariance ** 2 / entering.variance;
    if (chosen.length > 0 && !admits(Math.sqrt(gain / unexplained))) break;
    chosen.push(entering.marker);
    unexplained -= gain;
    const length = Math.sqrt(entering.variance);
    waiting = waiting.filter((other) => {
      if (other === entering) return false;
      const explained = other.loadings.reduce((sum, loading, i) => sum + loading * entering.loadings[i], 0);
      const loading = (frame.r(other.slot, entering.slot) - explained) / length;
      other.loadings.push(loading);
      other.variance -= loading ** 2;
      other.covariance -= (loading * entering.covariance) / length;
      return other.variance > SINGULAR;
    });
  }
  return chosen;
}

/** Keeps the first marker, then those that forward AIC admits, in order of entry. */
export function pruneByAic(frame: PairFrame, trait: number, markers: number[], most: number): number[] {
  return enterInTurn(
    frame,
    trait,
    markers,
    most,
    ({ covariance, variance }) => covariance ** 2 / variance,
    (r) => lowersAic(r, frame.adjustedN),
  );
}

/** Keeps the first marker, then those most correlated with what is left of the trait. */
export function shortlistByResidual(frame: PairFrame, trait: number, markers: number[], most: number): number[] {
  return enterInTurn(
    frame,
    trait,
    markers,
    most,
    ({ covariance }) => Math.abs(covariance),
    () => true,
  );
}

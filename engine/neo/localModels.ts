// The competing models of Aten et al. (2008), fitted to a correlation matrix in closed form. Models are numbered as in
// docs/methods.md, and stored from index 0.
import { choleskyInPlace, dotProduct, forwardSolveInPlace, SINGULAR } from '../numerics/cholesky.ts';
import { log10ChiSquareTail } from '../numerics/tails.ts';
import type { Correlations } from '../numerics/correlations.ts';
import { AnchorRegression } from './anchorRegression.ts';
import { MOST_ANCHORS } from './anchors.ts';
import { ConfounderFit } from './confounder.ts';

export const SHARED_LOCI = 2;
export const CONFOUNDED = 3;
const INDEPENDENT = 2;

export function ocaDf(model: number, p: number, q: number): number {
  return model === SHARED_LOCI ? p * q + 1 : p * q + p + q;
}

/** exp(F) of a one-set model, where F is the maximum-likelihood discrepancy. */
function cpaRatio(model: number, anchors: AnchorRegression, r: number): number {
  const { ownVariance, otherVariance, determinant } = anchors;
  if (model === 0) return ((1 - r * r) * ownVariance) / determinant;
  if (model === 1) return ((1 - r * r) * otherVariance) / determinant;
  if (model === INDEPENDENT) return (ownVariance * otherVariance) / determinant;
  return 1 / (model === 3 ? otherVariance : ownVariance);
}

/** The fits for one pair. Set `sides[].variables` and `count`, call `fit`, then read; it is reused for the next pair. */
export class LocalModels {
  readonly sides = [new AnchorRegression(), new AnchorRegression()];
  readonly confounder = new ConfounderFit();
  /** OCA needs anchors on both sides. */
  hasOca = false;
  readonly ocaChiSquares = new Float64Array(4);
  readonly ocaLog10P = new Float64Array(4);
  private n = 0;
  private r = 0;
  private readonly unshared = new Float64Array(MOST_ANCHORS * MOST_ANCHORS);
  private readonly extraOnA = new Float64Array(MOST_ANCHORS);
  private readonly extraOnB = new Float64Array(MOST_ANCHORS);

  /** Returns false where some variable is fully determined by the others, so that no model can be tested. */
  fit(correlations: Correlations, a: number, b: number, n: number): boolean {
    const [onA, onB] = this.sides;
    this.n = n;
    this.r = correlations.r(a, b);
    this.hasOca = onA.count > 0 && onB.count > 0;
    if (!onA.fit(correlations, a, b) || !onB.fit(correlations, b, a)) return false;
    if (!(Math.min(onA.determinant, onB.determinant, onA.ownVariance, onB.ownVariance) > SINGULAR)) return false;
    return !this.hasOca || this.fitOca(correlations);
  }

  cpaChiSquare(side: number, model: number): number {
    return this.chiSquare(cpaRatio(model, this.sides[side], this.r));
  }

  /** LEO.NB.CPA from this side's trait to the other; with one anchor, the single-marker score. */
  cpa(side: number): number {
    const anchors = this.sides[side];
    const { r } = this;
    // These three share their degrees of freedom, so only the closest fit can be the rival.
    const closest = Math.min(cpaRatio(1, anchors, r), cpaRatio(3, anchors, r), cpaRatio(4, anchors, r));
    const rival = Math.max(
      log10ChiSquareTail(this.chiSquare(closest), anchors.count),
      log10ChiSquareTail(this.cpaChiSquare(side, INDEPENDENT), 1),
    );
    return log10ChiSquareTail(this.cpaChiSquare(side, 0), anchors.count) - rival;
  }

  /** How far one OCA model leads the best of the rest, in log10 p. For models 0 and 1 this is LEO.NB.OCA. */
  ocaLead(model: number): number {
    let rival = -Infinity;
    for (let other = 0; other < 4; other++) if (other !== model) rival = Math.max(rival, this.ocaLog10P[other]);
    return this.ocaLog10P[model] - rival;
  }

  // The model in which this side's trait drives the other: OCA's where there is one, else CPA's.

  log10P(side: number): number {
    return this.hasOca ? this.ocaLog10P[side] : log10ChiSquareTail(this.cpaChiSquare(side, 0), this.sides[side].count);
  }

  path(side: number): number {
    const target = this.sides[1 - side];
    return target.covariance / target.otherVariance;
  }

  pathSe(side: number): number {
    const target = this.sides[1 - side];
    return Math.sqrt(target.determinant / target.otherVariance / (this.n - 1));
  }

  private chiSquare(ratio: number): number {
    return Math.max(0, (this.n - 1) * Math.log(ratio));
  }

  private fitOca(correlations: Correlations): boolean {
    const { confounder, unshared, extraOnA, extraOnB, ocaChiSquares } = this;
    const [onA, onB] = this.sides;
    const { f, g, C } = confounder;
    const p = onA.count;
    const q = onB.count;
    const W = MOST_ANCHORS;

    for (let i = 0; i < p; i++) {
      for (let j = 0; j < q; j++) C[i * W + j] = correlations.r(onA.variables[i], onB.variables[j]);
      forwardSolveInPlace(onB.factor, q, W, C, i * W);
    }
    for (let j = 0; j < q; j++) forwardSolveInPlace(onA.factor, p, W, C, j, W);

    // What B's anchors add to A's: their part that A's do not share, and both traits on that part.
    const scaleA = 1 / Math.sqrt(onA.ownVariance);
    const scaleB = 1 / Math.sqrt(onB.ownVariance);
    for (let j = 0; j < q; j++) {
      extraOnA[j] = onB.onOther[j];
      extraOnB[j] = onB.onOwn[j];
      for (let k = 0; k <= j; k++) unshared[j * W + k] = j === k ? 1 : 0;
      for (let i = 0; i < p; i++) {
        extraOnA[j] -= C[i * W + j] * onA.onOwn[i];
        extraOnB[j] -= C[i * W + j] * onA.onOther[i];
        for (let k = 0; k <= j; k++) unshared[j * W + k] -= C[i * W + j] * C[i * W + k];
      }
      g[j] = extraOnA[j] * scaleA;
    }
    for (let i = 0; i < p; i++) {
      let rest = onA.onOther[i];
      for (let j = 0; j < q; j++) rest -= C[i * W + j] * onB.onOwn[j];
      f[i] = rest * scaleB;
    }
    confounder.p = p;
    confounder.q = q;
    confounder.c = (onA.covariance - dotProduct(extraOnA, onB.onOwn, q)) * scaleA * scaleB;

    const independence = choleskyInPlace(unshared, q, W);
    if (independence === 0) return false;
    forwardSolveInPlace(unshared, q, W, extraOnA);
    forwardSolveInPlace(unshared, q, W, extraOnB);
    const varianceA = onA.ownVariance - dotProduct(extraOnA, extraOnA, q);
    const varianceB = onA.otherVariance - dotProduct(extraOnB, extraOnB, q);
    const covariance = onA.covariance - dotProduct(extraOnA, extraOnB, q);
    const givenAll = varianceA * varianceB - covariance * covariance;
    if (!(givenAll > SINGULAR && varianceA > 0)) return false;

    const saturated = independence * givenAll;
    ocaChiSquares[0] = this.chiSquare((onA.ownVariance * onB.determinant) / onB.otherVariance / saturated);
    ocaChiSquares[1] = this.chiSquare((onB.ownVariance * onA.determinant) / onA.otherVariance / saturated);
    ocaChiSquares[SHARED_LOCI] = this.chiSquare((varianceA * varianceB) / saturated);
    ocaChiSquares[CONFOUNDED] = this.chiSquare((onA.ownVariance * onB.ownVariance * confounder.minimise()) / saturated);
    for (let model = 0; model < 4; model++) {
      this.ocaLog10P[model] = log10ChiSquareTail(ocaChiSquares[model], ocaDf(model, p, q));
    }
    return true;
  }
}

import { choleskyInPlace, dotProduct, forwardSolveInPlace } from '../numerics/cholesky.ts';
import type { Correlations } from '../numerics/correlations.ts';
import { MOST_ANCHORS } from './anchors.ts';

/** Both traits regressed on one trait's anchors, with the anchors made orthonormal. "Own" is the anchored trait. */
export class AnchorRegression {
  count = 0;
  /** The anchors' variable numbers, which the caller sets along with `count`. */
  readonly variables = new Int32Array(MOST_ANCHORS);
  /** The Cholesky factor of the anchors' correlations, and each trait's coefficients on the orthonormal anchors. */
  readonly factor = new Float64Array(MOST_ANCHORS * MOST_ANCHORS);
  readonly onOwn = new Float64Array(MOST_ANCHORS);
  readonly onOther = new Float64Array(MOST_ANCHORS);
  /** The traits' covariance matrix given the anchors, and its determinant. */
  ownVariance = 1;
  otherVariance = 1;
  covariance = 0;
  determinant = 1;

  /** Returns false if the anchors repeat one another. */
  fit(correlations: Correlations, own: number, other: number): boolean {
    const { count, variables, factor, onOwn, onOther } = this;
    for (let i = 0; i < count; i++) {
      for (let j = 0; j <= i; j++) factor[i * MOST_ANCHORS + j] = correlations.r(variables[i], variables[j]);
      onOwn[i] = correlations.r(variables[i], own);
      onOther[i] = correlations.r(variables[i], other);
    }
    if (choleskyInPlace(factor, count, MOST_ANCHORS) === 0) return false;
    forwardSolveInPlace(factor, count, MOST_ANCHORS, onOwn);
    forwardSolveInPlace(factor, count, MOST_ANCHORS, onOther);
    this.ownVariance = 1 - dotProduct(onOwn, onOwn, count);
    this.otherVariance = 1 - dotProduct(onOther, onOther, count);
    this.covariance = correlations.r(own, other) - dotProduct(onOwn, onOther, count);
    this.determinant = this.ownVariance * this.otherVariance - this.covariance * this.covariance;
    return true;
  }
}

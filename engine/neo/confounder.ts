// OCA's confounder model: each trait on its own anchors, with correlated residuals. It is the one model with no closed
// form. With orthonormal anchors and least-squares residuals scaled to variance 1, moving the paths by s and t gives
//
//   det Psi = (1 + s.s)(1 + t.t) - (c + f.s + g.t + s'Ct)^2
//
// where c is the residuals' correlation, f and g are each trait's anchors against the other's residual, and C is the
// anchors against each other. For a fixed t the best s has a closed form, and the reverse (iterative conditional
// fitting; Drton and Richardson 2004).
import { dotProduct } from '../numerics/cholesky.ts';
import { MOST_ANCHORS } from './anchors.ts';

const TOLERANCE = 1e-9;
const MOST_ROUNDS = 20_000;
/** Strong residual regressions of either sign, leaning to either trait. */
const FAR_STARTS = [4, -4, 0.25, -0.25];

export class ConfounderFit {
  // The problem, which the caller sets. C has rows MOST_ANCHORS apart.
  p = 0;
  q = 0;
  c = 0;
  readonly f = new Float64Array(MOST_ANCHORS);
  readonly g = new Float64Array(MOST_ANCHORS);
  readonly C = new Float64Array(MOST_ANCHORS * MOST_ANCHORS);
  // The solution.
  readonly s = new Float64Array(MOST_ANCHORS);
  readonly t = new Float64Array(MOST_ANCHORS);
  covariance = 0;
  private moved = 0;
  private readonly slope = new Float64Array(MOST_ANCHORS);
  private readonly bestT = new Float64Array(MOST_ANCHORS);

  /** The least det Psi. The likelihood can have two maxima, so other starts are tried unless the first is proven best. */
  minimise(): number {
    const { s, t, g, q, bestT } = this;
    for (let i = 0; i < this.p; i++) s[i] = 0;
    for (let j = 0; j < q; j++) t[j] = 0;
    let least = this.descend();
    if (this.isProvenBest()) return least;

    bestT.set(t);
    for (const lean of FAR_STARTS) {
      for (let j = 0; j < q; j++) t[j] = lean * g[j];
      for (let round = 0; round < 8; round++) {
        this.step(true, 0.99 / lean);
        this.step(false, 0.99 * lean);
      }
      const determinant = this.descend();
      if (determinant < least) {
        least = determinant;
        bestT.set(t);
      }
    }
    t.set(bestT);
    return this.descend();
  }

  private descend(): number {
    const { s, t, p, q } = this;
    for (let round = 0, before = 0; round < MOST_ROUNDS; round++) {
      this.moved = 0;
      this.step(true, NaN);
      this.step(false, NaN);
      // Each move is about the same share of the one before, so the next can be told without making it.
      if (this.moved < TOLERANCE || (round > 1 && this.moved * this.moved < TOLERANCE * before)) break;
      before = this.moved;
    }
    return (1 + dotProduct(s, s, p)) * (1 + dotProduct(t, t, q)) - this.covariance * this.covariance;
  }

  /** Moves s given t, or t given s: to its best value, or where a given regression of one residual on the other puts it. */
  private step(movingS: boolean, regression: number): void {
    const { C, slope } = this;
    const moving = movingS ? this.s : this.t;
    const fixed = movingS ? this.t : this.s;
    const direct = movingS ? this.f : this.g;
    const count = movingS ? this.p : this.q;
    const fixedCount = movingS ? this.q : this.p;
    const along = movingS ? MOST_ANCHORS : 1;
    const across = movingS ? 1 : MOST_ANCHORS;
    let slopeSquares = 0;
    for (let i = 0; i < count; i++) {
      let sum = direct[i];
      for (let j = 0; j < fixedCount; j++) sum += C[i * along + j * across] * fixed[j];
      slope[i] = sum;
      slopeSquares += sum * sum;
    }
    const base = this.c + dotProduct(movingS ? this.g : this.f, fixed, fixedCount);
    const weight = Number.isNaN(regression)
      ? base / (1 + dotProduct(fixed, fixed, fixedCount) - slopeSquares)
      : regression;
    for (let i = 0; i < count; i++) {
      this.moved += Math.abs(weight * slope[i] - moving[i]);
      moving[i] = weight * slope[i];
    }
    this.covariance = base + weight * slopeSquares;
  }

  /**
   * Treat the products s t' as free variables, tied to s and t by the multipliers L = Psi12 C - s t'. The Lagrangian is
   * then quadratic, stationary here, and convex if |f|^2 + |g|^2 + |C|^2 + |L| < 1, which makes this the global minimum.
   */
  private isProvenBest(): boolean {
    const { s, t, f, g, C, p, q } = this;
    let squares = dotProduct(f, f, p) + dotProduct(g, g, q);
    let multipliers = 0;
    for (let i = 0; i < p; i++) {
      for (let j = 0; j < q; j++) {
        const between = C[i * MOST_ANCHORS + j];
        const multiplier = this.covariance * between - s[i] * t[j];
        squares += between * between;
        multipliers += multiplier * multiplier;
      }
    }
    return squares + Math.sqrt(multipliers) < 1;
  }
}

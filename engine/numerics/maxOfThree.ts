// The upper tail of the largest of three correlated standard normals, by Plackett's identity (see Genz 2004). Starting
// from perfect correlation, every term is positive, so far tails and singular matrices need no special care.
import { quickErfcx } from './tails.ts';

// The 7-point Kronrod rule on [-1, 1], with the 3-point Gauss rule inside it to judge the error.
const NODES = [0, 0.434243749346803, 0.774596669241483, 0.96049126870802];
const KRONROD = [0.450916538658474, 0.401397414775962, 0.268488089868333, 0.104656226026467];
const GAUSS = [8 / 9, 0, 5 / 9, 0];
/** On the Gauss rule's error. The Kronrod result that is kept is far closer than that. */
const TOLERANCE = 2e-5;
const DEEPEST = 14;

function normalCdf(x: number): number {
  if (x > 8.5) return 1;
  const tail = 0.5 * quickErfcx(Math.abs(x) * Math.SQRT1_2) * Math.exp(-0.5 * x * x);
  return x < 0 ? tail : 1 - tail;
}

// The integrand needs only absolute accuracy, so a table with two Taylor terms (within 1e-8) saves its exponentials.
const STEPS = 256;
const REACH = 7;
const BELL = new Float64Array(2 * REACH * STEPS + 1).map((_, i) => Math.exp(-0.5 * (i / STEPS - REACH) ** 2));
const CDF = BELL.map((_, i) => normalCdf(i / STEPS - REACH));
const DENSITY_AT_ZERO = 1 / Math.sqrt(2 * Math.PI);

function tabledBell(x: number): number {
  if (!(Math.abs(x) < REACH)) return 0;
  const i = ((x + REACH) * STEPS + 0.5) | 0;
  const near = i / STEPS - REACH;
  const step = x - near;
  return BELL[i] * (1 - step * (near - 0.5 * step * (near * near - 1)));
}

function tabledCdf(x: number): number {
  if (!(Math.abs(x) < REACH)) return x > 0 ? 1 : 0;
  const i = ((x + REACH) * STEPS + 0.5) | 0;
  const near = i / STEPS - REACH;
  const step = x - near;
  return CDF[i] + DENSITY_AT_ZERO * BELL[i] * step * (1 - 0.5 * near * step);
}

/** One of the three integrals, over v = tan(theta / 4). */
class Integral {
  w = NaN;
  own = NaN;
  slope = NaN;
  spread = NaN;
  product = NaN;

  over(from: number, to: number, tolerance: number, depth = 0): number {
    const half = (to - from) / 2;
    const middle = from + half;
    let kronrod = 0;
    let gauss = 0;
    for (let i = 0; i < NODES.length; i++) {
      const value = i === 0 ? this.at(middle) : this.at(middle - half * NODES[i]) + this.at(middle + half * NODES[i]);
      kronrod += KRONROD[i] * value;
      gauss += GAUSS[i] * value;
    }
    // A narrow dip at either end can hide between the nodes, so an interval that matters is always split once.
    const settled = Math.abs(kronrod - gauss) * half < tolerance && (depth > 0 || half < 50 * tolerance);
    if (settled || depth === DEEPEST) return kronrod * half;
    return this.over(from, middle, 0.6 * tolerance, depth + 1) + this.over(middle, to, 0.6 * tolerance, depth + 1);
  }

  private at(v: number): number {
    const ws = (2 * this.w * v) / (1 - v * v);
    const inverse = 1 / (1 + v * v);
    const t = (8 * (v * inverse) ** 2) / this.own;
    const variance = Math.max(this.spread - 2 * t * this.product, 1e-300);
    return 4 * inverse * tabledBell(ws) * tabledCdf((ws * this.slope) / Math.sqrt(variance));
  }
}

const integral = new Integral();
const gaps = new Float64Array(3);

/** log10 P(max(X1, X2, X3) > w), given the three correlations. Within 1e-5 of the probability, relatively. */
export function log10MaxOfThreeTail(w: number, r12: number, r13: number, r23: number): number {
  gaps[0] = r12;
  gaps[1] = r13;
  gaps[2] = r23;
  for (let j = 0; j < 3; j++) gaps[j] = 1 - Math.max(-1, Math.min(1, gaps[j]));
  const sum = gaps[0] + gaps[1] + gaps[2];
  integral.w = w;
  integral.product = gaps[0] * gaps[1] * gaps[2];
  integral.spread = sum * sum - 2 * (gaps[0] ** 2 + gaps[1] ** 2 + gaps[2] ** 2);

  // Above zero everything is kept as a multiple of exp(-w^2 / 2), which alone could underflow.
  const weight = w > 0 ? 1 : Math.exp(-0.5 * w * w);
  const single = w > 0 ? 0.5 * quickErfcx(w * Math.SQRT1_2) : normalCdf(-w);
  // The answer lies between this and 1.
  if (single > 1 - 1e-7) return Math.log10(single);
  const tolerance = (2 * Math.PI * TOLERANCE * single) / weight;
  let integrals = 0;
  for (let j = 0; j < 3; j++) {
    if (gaps[j] === 0) continue;
    integral.own = gaps[j];
    integral.slope = sum - 2 * gaps[j];
    // Beyond tan(theta / 2) = 6 / |w| less than 1e-8 of the integral remains.
    const cotangent = Math.max(Math.sqrt((2 - gaps[j]) / gaps[j]), Math.abs(w) / 6);
    integrals += integral.over(0, 1 / (cotangent + Math.sqrt(1 + cotangent * cotangent)), tolerance);
  }
  return Math.min(
    0,
    (Math.log(single + (weight * integrals) / (2 * Math.PI)) - (w > 0 ? 0.5 * w * w : 0)) * Math.LOG10E,
  );
}

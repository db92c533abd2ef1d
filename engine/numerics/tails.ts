import erfcinv from '@stdlib/math-base-special-erfcinv';
import erfcx from '@stdlib/math-base-special-erfcx';

const TWO_OVER_ROOT_PI = 2 / Math.sqrt(Math.PI);
const RESCALE = 1e250;

// erfcx runs several times a pair, and the library's takes longer than all the rest of a tail. So it is tabulated once,
// as a Taylor series about each grid point, from its equation f' = 2xf - 2/sqrt(pi).
const GRID = 32;
const TABLE_END = 12;
const TERMS = 8;
const taylor = new Float64Array((GRID * TABLE_END + 1) * TERMS);
for (let at = 0; at < taylor.length; at += TERMS) {
  const x = at / TERMS / GRID;
  taylor[at] = erfcx(x);
  taylor[at + 1] = 2 * x * taylor[at] - TWO_OVER_ROOT_PI;
  for (let k = 2; k < TERMS; k++) taylor[at + k] = (2 * (x * taylor[at + k - 1] + taylor[at + k - 2])) / k;
}

export function quickErfcx(x: number): number {
  if (!(x < TABLE_END)) return erfcx(x);
  const point = (x * GRID + 0.5) | 0;
  const step = x - point / GRID;
  const squared = step * step;
  const at = point * TERMS;
  // In halves, which the processor can sum side by side.
  const low = taylor[at] + step * taylor[at + 1] + squared * (taylor[at + 2] + step * taylor[at + 3]);
  const high = taylor[at + 4] + step * taylor[at + 5] + squared * (taylor[at + 6] + step * taylor[at + 7]);
  return low + squared * squared * high;
}

/**
 * log10 of the upper chi-square tail, for whole degrees of freedom from 1.
 * The tail is exp(-x/2) times a finite sum (Abramowitz and Stegun 26.4.4-5), so its log never underflows.
 * Accurate to 1e-12, relative or absolute, whichever is looser.
 */
export function log10ChiSquareTail(chiSquare: number, df: number): number {
  if (chiSquare <= 0) return 0;
  const half = chiSquare / 2;
  let sum = 0;
  let term = 1;
  let order = 1;
  if (df & 1) {
    const root = Math.sqrt(half);
    sum = quickErfcx(root);
    term = TWO_OVER_ROOT_PI * root;
    order = 1.5;
  }
  let logScale = 0;
  for (let terms = df >> 1; terms > 0; terms--) {
    sum += term;
    term *= half / order++;
    if (term > RESCALE) {
      sum /= RESCALE;
      term /= RESCALE;
      logScale += Math.log(RESCALE);
    }
  }
  return Math.min(0, (Math.log(sum) + logScale - half) * Math.LOG10E);
}

/** log10 of the two-sided normal p-value. */
export function log10NormalTwoSided(z: number): number {
  return log10ChiSquareTail(z * z, 1);
}

export function normalQuantile(p: number): number {
  return -Math.SQRT2 * erfcinv(2 * p);
}

/** Fisher's Z for a correlation among n samples: standard normal when the true correlation is zero. */
export function fisherZ(r: number, n: number): number {
  return Math.sqrt(n - 3) * Math.atanh(r);
}

/** The correlation that has this Fisher's Z among n samples. */
export function correlationAtZ(z: number, n: number): number {
  return Math.tanh(z / Math.sqrt(n - 3));
}

export function lodOfCorrelation(r: number, n: number): number {
  return (-n / 2) * Math.log10(Math.max(1 - r * r, Number.EPSILON));
}

export function log10NormalUpperTail(z: number): number {
  const log10Beyond = log10NormalTwoSided(z) - Math.LN2 * Math.LOG10E;
  return z > 0 ? log10Beyond : Math.log1p(-Math.exp(log10Beyond * Math.LN10)) * Math.LOG10E;
}

const signTails = new Map<number, Float64Array>();

/** log10 of the chance of at least `heads` in `tosses` of a fair coin. */
export function log10SignTail(heads: number, tosses: number): number {
  let tails = signTails.get(tosses);
  if (!tails) {
    tails = new Float64Array(tosses + 1);
    // From the top down, keeping the tail as a multiple of its own first term.
    for (let k = tosses, logPoint = -tosses * Math.LN2, multiple = 1; k > 0; k--) {
      tails[k] = Math.min(0, (logPoint + Math.log(multiple)) * Math.LOG10E);
      const ratio = k / (tosses - k + 1);
      logPoint += Math.log(ratio);
      multiple = 1 + multiple / ratio;
      if (multiple > 1e200) break;
    }
    signTails.set(tosses, tails);
  }
  return tails[heads];
}

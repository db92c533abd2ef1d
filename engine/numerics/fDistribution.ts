import betainc from '@stdlib/math-base-special-betainc';
import betaln from '@stdlib/math-base-special-betaln';

export function fUpperTail(f: number, df1: number, df2: number): number {
  const tail = f > 0 ? betainc(df2 / (df2 + df1 * f), df2 / 2, df1 / 2) : 1;
  // The library underflows early. Out there the series is quick, and 1 / F has the degrees of freedom swapped.
  return tail > 1e-200 ? tail : noncentralFCdf(df2, df1, 0)(1 / f);
}

const RESCALE = 1e200;
const MOST_TERMS = 200_000;

/**
 * The noncentral F distribution function, as a function of F. It sums the incomplete beta's own series, each term times
 * a Poisson distribution function: all terms are positive, so the lower tail keeps its relative accuracy.
 */
export function noncentralFCdf(df1: number, df2: number, noncentrality: number): (f: number) => number {
  const [a, b, mean] = [df1 / 2, df2 / 2, noncentrality / 2];
  const constant = -Math.log(a) - betaln(a, b) - mean;
  return (f) => {
    if (!(f > 0)) return 0;
    const x = (df1 * f) / (df1 * f + df2);
    let logScale = constant + a * Math.log(x) + b * Math.log1p(-x);
    // The series' term times the Poisson probability, and times the Poisson distribution function.
    let withPoint = 1;
    let term = 1;
    let sum = 1;
    for (let i = 0; i < MOST_TERMS; i++) {
      const ratio = (x * (a + b + i)) / (a + i + 1);
      withPoint *= (ratio * mean) / (i + 1);
      const next = term * ratio + withPoint;
      sum += next;
      if (next < term && next < 1e-13 * sum) return Math.min(1, Math.exp(Math.log(sum) + logScale));
      term = next;
      if (sum < RESCALE) continue;
      withPoint /= RESCALE;
      term /= RESCALE;
      sum /= RESCALE;
      logScale += Math.log(RESCALE);
    }
    // Only an F far beyond the distribution's reach takes this many terms.
    return 1;
  };
}

import { fisherZ, log10NormalTwoSided } from './tails.ts';

/** Correlations by variable number. A pair's frame is one; so is a plain matrix. */
export interface Correlations {
  r(i: number, j: number): number;
}

/** Less variance than this, of what a variable began with, means that the conditions have used it up. */
const USED_UP = 1e-10;

/**
 * From a symmetric matrix of cross-products, the correlations of the variables after the first `conditions`, given
 * those. Conditions that repeat earlier ones are passed over, and `rank` counts the rest. The matrix is overwritten.
 */
export function conditionInPlace(products: number[][], conditions: number): Correlations & { rank: number } {
  const original = products.map((row, i) => row[i]);
  const left = (i: number): boolean => products[i][i] > USED_UP * original[i];
  let rank = 0;
  for (let k = 0; k < conditions; k++) {
    if (!left(k)) continue;
    rank++;
    for (let i = k + 1; i < products.length; i++) {
      for (let j = k + 1; j < products.length; j++)
        products[i][j] -= (products[i][k] * products[k][j]) / products[k][k];
    }
  }
  const scales = products.map((row, i) => (left(i) ? 1 / Math.sqrt(row[i]) : 0));
  return {
    rank,
    r: (i, j) => products[conditions + i][conditions + j] * scales[conditions + i] * scales[conditions + j],
  };
}

export function partialCorrelation(correlations: Correlations, x: number, y: number, given: number[]): number {
  const variables = [...given, x, y];
  return conditionInPlace(
    variables.map((i) => variables.map((j) => correlations.r(i, j))),
    given.length,
  ).r(0, 1);
}

export interface CorrelationTest {
  r: number;
  z: number;
  log10P: number;
}

/** Fisher's Z test that a correlation, or a partial correlation, is zero. */
export function testCorrelation(
  correlations: Correlations,
  n: number,
  x: number,
  y: number,
  given: number[] = [],
): CorrelationTest {
  const r = given.length > 0 ? partialCorrelation(correlations, x, y, given) : correlations.r(x, y);
  const z = fisherZ(r, n - given.length);
  return { r, z, log10P: log10NormalTwoSided(z) };
}

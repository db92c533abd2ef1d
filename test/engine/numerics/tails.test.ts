import erfcx from '@stdlib/math-base-special-erfcx';
import { expect, test } from 'vitest';
import { log10ChiSquareTail, log10NormalTwoSided, normalQuantile } from '../../../engine/numerics/tails.ts';
import { formatP } from '../../../engine/words/numbers.ts';
import { expectNear } from '../../support/naive.ts';

// From R's pchisq(lower.tail = FALSE, log.p = TRUE).
test.each([
  [1, 1, -0.498515545828],
  [10, 5, -1.123578653812],
  [100, 15, -13.884487891758],
  [1500, 3, -324.230586495745],
  [5000, 35, -1043.599971104195],
  [1e-8, 1, -3.46530686132996e-5],
  [0.3, 2, -0.0651441722854878],
  [7, 8, -0.270322892869446],
  [168, 168, -0.313820001457786],
  [40, 167, -1.4031948607431e-26],
  [2e6, 168, -433921.07797189],
  [1e6, 155, -216823.487645503],
])('the chi-square tail at %d on %d df agrees with R', (chiSquare, df, log10P) => {
  expectNear(log10ChiSquareTail(chiSquare, df), log10P, 1e-12);
});

test('the tail on one df equals the error function everywhere, on and between grid points', () => {
  for (let x = 0.001; x < 14; x += 0.0037)
    expectNear(log10ChiSquareTail(2 * x * x, 1), Math.log10(erfcx(x)) - x * x * Math.LOG10E, 1e-14);
});

test('a chi-square rounded below zero has p = 1', () => {
  expect(log10ChiSquareTail(-1e-14, 3)).toBe(0);
});

test('normal tails and quantiles agree with R', () => {
  expectNear(log10NormalTwoSided(-1.959963984540054), Math.log10(0.05), 1e-12);
  expectNear(normalQuantile(1e-20), -9.2623400897984, 1e-12);
});

test('p-values print even below the smallest double', () => {
  expect([-0.6198, -4.00001, -28.4, -421.5].map(formatP)).toEqual(['0.24', '1 × 10⁻⁴', '4 × 10⁻²⁹', '3 × 10⁻⁴²²']);
});

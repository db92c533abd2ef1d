import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { midRanks, normalScores } from '../../../engine/study/transforms.ts';
import { expectNear } from '../../support/naive.ts';

const values = Float64Array.of(3, 1, NaN, 4, 1, 5, 9);

test('ties share their average rank, and missing values stay missing', () => {
  expect([...midRanks(values)]).toEqual([3, 1.5, NaN, 4, 1.5, 5, 6]);
  expect([...midRanks(Float64Array.of(0, -0, 0))]).toEqual([2, 2, 2]);
});

test("normal scores agree with R's qnorm((rank(x) - 0.5) / n)", () => {
  const scores = [...normalScores(values)];
  expect(scores.splice(2, 1)).toEqual([NaN]);
  [
    -0.210428394247925, -0.967421566101701, 0.210428394247925, -0.967421566101701, 0.674489750196082, 1.38299412710064,
  ].forEach((score, i) => expectNear(scores[i], score, 1e-12));
});

test('a rank is the count of smaller values, plus half of the ties, however the values are spread', () => {
  const value = fc.oneof(fc.double(), fc.integer({ min: -3, max: 3 }), fc.double({ min: 0, max: 1 }), fc.constant(NaN));
  fc.assert(
    fc.property(fc.array(value, { maxLength: 200, size: 'max' }), fc.boolean(), (all, tame) => {
      const own = tame ? all.map((x) => Math.sin(x)) : all;
      const count = (test) => own.filter(test).length;
      const expected = own.map((x) => (Number.isNaN(x) ? NaN : count((y) => y < x) + (count((y) => y === x) + 1) / 2));
      expect([...midRanks(Float64Array.from(own))]).toEqual(expected);
    }),
  );
});

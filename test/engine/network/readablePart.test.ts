import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ascendingOrder, matchingPairs, strengthOrder } from '../../../engine/network/pairIndex.ts';
import { readablePart } from '../../../engine/network/readablePart.ts';
import { range } from '../../../engine/numerics/lists.ts';
import { Random } from '../../../engine/numerics/random.ts';

const random = new Random(1, 'network');
const pairs = range(0, 5000);
const verdict = Uint8Array.from(pairs, () => random.below(3));
const oca = Float64Array.from(pairs, () => Math.fround(0.3 + 5 * random.uniform()));
const confidence = oca.map(() => NaN);
const index = {
  source: Int32Array.from(pairs, () => random.below(100)),
  target: Int32Array.from(pairs, () => 100 + random.below(100)),
  verdict,
  oca,
  confidence,
  byStrength: strengthOrder(Int32Array.from(verdict.keys()), verdict, oca),
};

test('sorting agrees with a plain stable sort, and puts missing values last', async () => {
  await fc.assert(
    fc.property(fc.array(fc.float().map((value) => value + 0)), (values) => {
      const rank = (i) => (Number.isNaN(values[i]) ? 1 : 0);
      const expected = range(0, values.length).sort((a, b) => rank(a) - rank(b) || values[a] - values[b] || 0);
      expect([...ascendingOrder(Float64Array.from(values))]).toEqual(expected);
    }),
  );
});

test('the threshold hides weak arrows and leaves plain lines alone', () => {
  const found = matchingPairs(index, index.byStrength, { verdicts: ['supported', 'confounded'], minOca: 4 });
  const expected = pairs.filter((pair) => verdict[pair] === 2 || (verdict[pair] === 0 && oca[pair] >= 4));
  expect([...found]).toEqual(expected.sort((a, b) => verdict[a] - verdict[b] || oca[b] - oca[a]));
});

test('a large network opens on a few edges that include the strongest, and a small one whole', () => {
  const part = readablePart(index, index.byStrength, { overview: true, expanded: [] });
  expect(part).toContain(index.byStrength[0]);
  expect(part.length).toBeLessThanOrEqual(20);
  expect(readablePart(index, index.byStrength.slice(0, 50), { overview: true, expanded: [] })).toHaveLength(50);
});

test("each expansion adds a trait's next ten strongest edges", () => {
  const own = [...index.byStrength].filter((pair) => index.source[pair] === 7);
  expect(readablePart(index, index.byStrength, { overview: false, expanded: [7, 7] })).toEqual(own.slice(0, 20));
});

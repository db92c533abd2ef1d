import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../../engine/numerics/lists.ts';
import { screenPairs } from '../../../engine/study/correlatedPairs.ts';
import { PairFrame } from '../../../engine/study/pairFrame.ts';
import { expectNear, pearson, regression } from '../../support/naive.ts';
import { Cross } from '../../support/simulated.ts';

/** Traits with gaps, a batch in which one was never measured, and a numeric covariate. */
function untidy(seed, rate, traitCount) {
  const cross = new Cross(seed, 40 + (seed % 37), 2, 40).add('age');
  cross.attributes.batch = cross.ids.map((_, i) => `b${i % 3}`);
  for (const i of range(0, traitCount))
    cross.add(`T${i}`, { age: 0.3, '~common': 0.5 }).lose(`T${i}`, i % 3 === 0 ? 0 : rate);
  cross.traits.T1 = cross.traits.T1.map((value, i) => (i % 3 === 0 ? NaN : value));
  const covariates = [cross.traits.age, ...[1, 2].map((batch) => cross.ids.map((_, i) => Number(i % 3 === batch)))];
  const shared = (a, b) =>
    range(0, cross.n).filter((i) => !Number.isNaN(cross.traits[`T${a}`][i] + cross.traits[`T${b}`][i]));
  return { cross, covariates, shared };
}

const cases = [fc.nat(1e6), fc.constantFrom(0, 0.03, 0.25), fc.boolean()] as const;

test("a pair's correlations equal those of a regression on its own samples", async () => {
  await fc.assert(
    fc.property(...cases, (seed, rate, adjusting) => {
      const { cross, covariates, shared } = untidy(seed, rate, 4);
      const { workspace, cohort } = cross.prepare({ traits: range(0, 4), adjust: adjusting ? ['batch', 'age'] : [] });
      const frame = new PairFrame(workspace, cohort);
      for (const [a, b] of [
        [0, 1],
        [0, 3],
        [1, 2],
        [0, 2],
        [2, 3],
        [1, 3],
      ]) {
        const rows = shared(a, b);
        const { rank, residuals } = regression(adjusting ? covariates : [], rows);
        expect([frame.open(a, b), frame.n, frame.adjustedN]).toEqual([true, rows.length, rows.length - rank + 1]);
        const slots = [0, 1, frame.slotOf(0), frame.slotOf(4)];
        const columns = [
          cross.traits[`T${a}`],
          cross.traits[`T${b}`],
          cross.markers[0].dosages,
          cross.markers[4].dosages,
        ].map(residuals);
        for (const i of range(0, 4))
          for (const j of range(0, i)) expectNear(frame.r(slots[i], slots[j]), pearson(columns[i], columns[j]));
      }
    }),
  );
});

test('screening neither drops a pair that reaches the bar on its own samples, nor counts one that does not', async () => {
  const settled = { dropped: 0, counted: 0 };
  await fc.assert(
    fc.property(...cases, (seed, rate, adjusting) => {
      const { workspace, cohort } = untidy(seed, rate, 10).cross.prepare({
        traits: range(0, 10),
        adjust: adjusting ? ['batch', 'age'] : [],
      });
      const frame = new PairFrame(workspace, cohort);
      const screen = (tile, minCor) =>
        workspace.withScratch(() => screenPairs(workspace, cohort, tile, minCor, () => false));
      const { open, counted } = screen({ rows: range(0, 10), columns: null }, 0.35);
      settled.counted += counted.length / 2;
      settled.dropped += 45 - (open.length + counted.length) / 2;
      for (const a of range(0, 10)) {
        for (const b of range(a + 1, 10)) {
          frame.open(a, b);
          expect(Array.from(screen({ rows: [b], columns: [a] }, Math.abs(frame.r(0, 1))).open)).toEqual([a, b]);
        }
      }
    }),
  );
  expect(Math.min(settled.dropped, settled.counted)).toBeGreaterThan(200);
});

test("screening keeps a pair even where each trait lacks just the other's most extreme values", async () => {
  await fc.assert(
    fc.property(fc.nat(1e6), fc.integer({ min: 1, max: 25 }), fc.constantFrom(1, 3), (seed, gaps, stretch) => {
      const cross = new Cross(seed, 200, 2, 40).add('A').add('B', { A: 0.7 });
      const { A, B } = cross.traits;
      for (const i of range(0, gaps)) {
        const extreme = (i % 2 ? 2.5 : -2.5) * stretch;
        [A[2 * i], B[2 * i], A[2 * i + 1], B[2 * i + 1]] = [extreme, NaN, NaN, extreme];
      }
      const { workspace, cohort } = cross.prepare();
      const both = range(2 * gaps, cross.n);
      const r = pearson(...[A, B].map((values) => both.map((i) => values[i])));
      const { open } = screenPairs(workspace, cohort, { rows: [0], columns: [1] }, r, () => true);
      expect([...open]).toEqual([0, 1]);
    }),
  );
});

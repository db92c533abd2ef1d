import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../../engine/numerics/lists.ts';
import { MarkerScan } from '../../../engine/qtl/markerScan.ts';
import { walkMarkers } from '../../../engine/study/markerWalk.ts';
import { expectNear, pearson, regression } from '../../support/naive.ts';
import { Cross } from '../../support/simulated.ts';

test.each([
  [5, true],
  [40, false],
])(
  'at %i cM, a scan equals one regression a marker, with gaps, covariates and markers held fixed',
  (spacingCm, walked) => {
    const cross = new Cross(3, 90, 3, spacingCm)
      .add('A', { sim1_003: 0.5 })
      .add('B', { sim2_003: 0.5 })
      .lose('B', 0.2)
      .add('C')
      .add('age');
    const { workspace, cohort } = cross.prepare({ traits: [0, 1, 2], adjust: ['age'] });
    expect(cohort.markers.walk !== null).toBe(walked);
    const scan = new MarkerScan(workspace, cohort);
    scan.each([0, 1, 2], (trait) => {
      const values = cross.traits['ABC'[trait]];
      const rows = range(0, cross.n).filter((i) => !Number.isNaN(values[i]));
      const fixed = [];
      for (const step of range(0, 3)) {
        const { residuals } = regression(
          [cross.traits.age, ...fixed.map((marker) => cross.markers[marker].dosages)],
          rows,
        );
        const expected = cross.markers.map(({ dosages }, marker) =>
          fixed.includes(marker) ? 0 : pearson(residuals(values), residuals(dosages)),
        );
        expected.forEach((r, marker) => expectNear(scan.r(marker), r));
        expect(Math.abs(expected[scan.best()])).toBe(Math.max(...expected.map(Math.abs)));
        expect(scan.n).toBe(rows.length - 1 - step);
        fixed.push(scan.best());
        scan.holdFixed(scan.best());
      }
    });
  },
);

test('walking the markers gives the plain products, whatever their coding, gaps and batch', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 20, max: 70 }), fc.integer({ min: 1, max: 40 }), (seed, n, traitCount) => {
      const cross = new Cross(seed, n, 3, 1).add('age');
      for (const i of range(0, traitCount)) cross.add(`T${i}`).lose(`T${i}`, i % 2 ? 0.2 : 0);
      const { random } = cross;
      cross.attributes.sex = cross.ids.map((_, i) => 'FM'[i % 2]);
      for (const marker of cross.markers) {
        const recode = [(d) => d, (d) => 2 - d, (d) => d, (d) => 2 - d, (d) => d][random.below(5)];
        marker.dosages = marker.dosages.map((dosage) => (random.uniform() < 0.02 ? NaN : recode(dosage)));
      }
      cross.markers[7].dosages.fill(1);
      cross.markers[9].dosages.fill(NaN);
      const { workspace, cohort } = cross.prepare({ traits: range(0, traitCount), adjust: ['age', 'sex'] });
      const { markers, traits, covariates } = cohort;
      const { stride } = covariates;
      expect(markers.walk).not.toBeNull();
      const columns = [covariates.basis + stride, ...range(0, traitCount).map((i) => traits.columns + i * stride)];
      const walked = (some) => {
        const out = workspace.scratch(some.length * markers.count + 1);
        walkMarkers(workspace, markers, covariates, some, out.at);
        expect(out.values.at(-1)).toBe(0);
        return out.values.subarray(0, -1);
      };
      const all = walked(columns);
      const plain = columns.flatMap((column) =>
        range(0, markers.count).map((marker) =>
          workspace.kernel.dot(column, markers.columns + marker * stride, stride),
        ),
      );
      expect(plain.reduce((worst, value, i) => Math.max(worst, Math.abs(value - all[i])), 0)).toBeLessThan(1e-13);
      expect(walked(columns.slice(-1))).toEqual(all.subarray(-markers.count));
    }),
    { numRuns: 30 },
  );
});

function shareAnchored(cross, options = {}) {
  const { counts } = cross.orienting(options).orienting.candidates.significant;
  return counts.filter(Boolean).length / counts.length;
}

test.each([0, 0.6])('about 5 in 100 traits with no locus get an anchor, with %d of their values missing', (rate) => {
  const cross = new Cross(5, 150);
  for (const i of range(0, 2000)) cross.add(`T${i}`).lose(`T${i}`, rate);
  const share = shareAnchored(cross, { transform: 'normal' });
  expect(share).toBeGreaterThan(0.03);
  expect(share).toBeLessThan(0.07);
});

test('outliers that meet rare alleles do not pass for anchors', () => {
  const cross = new Cross(5, 100);
  for (const marker of cross.markers) marker.dosages = marker.dosages.map(() => Number(cross.random.uniform() < 0.04));
  for (const i of range(0, 300))
    cross.traits[`T${i}`] = Float64Array.from(cross.ids, () => Math.exp(1.5 * cross.random.normal()));
  expect(shareAnchored(cross)).toBeLessThan(0.09);
});

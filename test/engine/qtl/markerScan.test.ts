import { expect, test } from 'vitest';
import { range } from '../../../engine/numerics/lists.ts';
import { MarkerScan } from '../../../engine/qtl/markerScan.ts';
import { expectNear, pearson, regression } from '../../support/naive.ts';
import { Cross } from '../../support/simulated.ts';

test('a scan equals one regression a marker, with gaps, covariates and markers held fixed', () => {
  const cross = new Cross(3, 90, 3)
    .add('A', { sim1_003: 0.5 })
    .add('B', { sim2_003: 0.5 })
    .lose('B', 0.2)
    .add('C')
    .add('age');
  const { workspace, cohort } = cross.prepare({ traits: [0, 1, 2], adjust: ['age'] });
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

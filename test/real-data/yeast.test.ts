import { expect, test } from 'vitest';
import { readCsv } from '../support/files.ts';
import { bench } from '../support/workbench.ts';
import { data, knockedOut, rowsOf, yeast } from './data.ts';

function table(name) {
  const [header, ...rows] = rowsOf(data('yeast', name));
  return rows.map((row) => Object.fromEntries(header.map((column, i) => [column, row[i]])));
}

async function analyse(kind, request) {
  const { importFiles, workbench, folder } = bench();
  await importFiles(yeast(), { cross: 'haploid' });
  const id = await workbench.runs.runAnalysis(kind, { ...request, threshold: 3.48 });
  await workbench.results.exportAnalysis(id, folder.at('result.csv'));
  return { rows: readCsv(folder.at('result.csv')), summary: (await workbench.results.mappingInfo(id)).summary };
}

test("peaks and intervals equal R/qtl's, apart from ties", async () => {
  const found = new Map((await analyse('scan', {})).rows.map((peak) => [`${peak.trait} ${peak.chr}`, peak]));
  const expected = table('expected_peaks.csv.gz');
  expect(found.size).toBe(expected.length);
  const differing = { lod: 0, pos: 0, interval: 0 };
  for (const { trait, chr, cM, lod, lower, upper } of expected) {
    const peak = found.get(`${trait} ${chr}`);
    const apart = (ours, theirs) => Number(Math.abs(ours - theirs) > 1e-4);
    differing.lod += apart(peak.lod, lod);
    differing.pos += apart(peak.pos, cM);
    differing.interval += apart(peak.lower, lower) | apart(peak.upper, upper);
  }
  // Tied markers have the same LOD and interval, and rounding decides which of them R/qtl takes.
  expect(differing).toMatchObject({ lod: 0, interval: 0 });
  expect(differing.pos).toBeLessThan(10);
});

test('the knocked-out regulators give the expected pairs', async () => {
  const { rows, summary } = await analyse('cmst', { regulators: knockedOut() });
  expect(summary.regulators.map(({ name }) => name).sort()).toEqual(
    table('expected_regulators.csv')
      .map(({ regulator }) => regulator)
      .sort(),
  );
  expect(summary.regulators.filter(({ local }) => local)).toHaveLength(30);
  expect(Math.abs(rows.length / 35_759 - 1)).toBeLessThan(0.005);
});

test("p-values at the listed anchors equal qtlhot's", async () => {
  const anchors = new Map(
    table('expected_regulators.csv').map(({ regulator, chr, cM }) => [regulator, { chr, pos: cM }]),
  );
  const expected = table('expected_pairs.csv.gz');
  const { rows } = await analyse('cmst', {
    pairs: expected.map(({ regulator, target }) => ({ source: regulator, target, ...anchors.get(regulator) })),
  });
  const columns = Object.keys(expected[0]).filter((name) => name.startsWith('p1_'));
  expect([rows.length, columns.length]).toEqual([35_759, 6]);
  for (const name of columns) {
    const gaps = expected.map((pair, i) => Math.abs(rows[i][`p_${name.slice(3)}_m1`] / pair[name] - 1));
    // The expected values have five digits.
    expect(Math.max(...gaps), name).toBeLessThan(6e-5);
  }
  expect(rows.map((row) => row.best_aic + row.best_bic)).toEqual(expected.map((row) => row.best_aic + row.best_bic));
});

import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lodestone, parseCsv, run, transposed } from '../support/files.ts';
import { FORMATS, smallStudy } from '../support/formats.ts';
import { expressionCross, plantSwaps } from '../support/simulated.ts';
import { bench } from '../support/workbench.ts';

const cross = expressionCross(1, 120, 200);
const swapped = [...plantSwaps(cross, 1)].sort();

test('an exclusion needs a reason, changes later analyses only, and can be undone', async () => {
  const { folder, importFiles, orient, workbench } = bench();
  await importFiles(folder.writeTables(cross.tables()));
  const request = { from: ['G0'], to: ['G3'] };
  const first = await orient(request);
  await expect(workbench.data.excludeSamples([{ sample: 'm3', reason: ' ' }])).rejects.toThrow(/reason/);
  await expect(workbench.data.excludeSamples([{ sample: 'nobody', reason: 'Ill' }])).rejects.toThrow(
    /no sample named "nobody"/,
  );

  const project = await workbench.data.excludeSamples([{ sample: swapped[0].toUpperCase(), reason: 'Swapped' }]);
  expect(project).toMatchObject({
    overview: { usableSamples: 119 },
    excluded: [{ sample: swapped[0], reason: 'Swapped' }],
    analyses: [{ outOfDate: true }],
  });
  expect((await workbench.data.checks()).toReview).toEqual([swapped[1]]);
  const second = await orient(request);
  expect([second.rows[0].n, second.summary.notes]).toEqual(['119', [`Left out 1 excluded sample: ${swapped[0]}.`]]);
  expect((await workbench.results.evidence(first.id, 0)).n).toBe(120);

  const restored = await workbench.data.excludeSamples([{ sample: swapped[0], reason: null }]);
  expect(restored.analyses.map(({ outOfDate }) => outOfDate)).toEqual([false, true]);
  expect((await workbench.results.evidence(second.id, 0)).n).toBe(119);
  expect((await orient(request)).rows).toEqual(first.rows);
});

test('the lists are searched and sorted, and a distribution counts every sample', async () => {
  const { folder, importFiles, workbench } = bench();
  await importFiles(folder.writeTables(cross.tables()));
  const { rows, total } = await workbench.data.dataPage({
    of: 'traits',
    search: 'g1',
    sort: { column: 'Highest', descending: true },
    start: 0,
    count: 1,
  });
  const [[highest]] = cross.measured
    .filter(([name]) => name.startsWith('G1'))
    .sort(([, a], [, b]) => Math.max(...b) - Math.max(...a));
  expect([rows[0].cells[0], total]).toEqual([highest, 111]);
  for (const [of, name] of [
    ['traits', 'G5'],
    ['markers', 'sim1_001'],
    ['samples', 'm4'],
  ] as const) {
    const [{ bins }] = (await workbench.data.dataDetail(of, name)).distributions;
    expect(bins.reduce((sum, { count }) => sum + count, 0)).toBe(120);
  }
});

test('files give the same project in any order, one at a time', async () => {
  const { files } = FORMATS.MatrixEQTL(smallStudy(3));
  const overviews = [];
  for (const names of [Object.keys(files), Object.keys(files).reverse()]) {
    const { folder, importFiles, workbench } = bench();
    for (const name of names) await importFiles([folder.write(name, files[name])]);
    overviews.push([
      workbench.project().overview,
      await workbench.data.dataPage({ of: 'traits', search: '', start: 0, count: 9 }),
    ]);
  }
  expect(overviews[0]).toEqual(overviews[1]);
});

test('reading can be cancelled, and the next import works', async () => {
  let cancelling = true;
  const { folder, importFiles, workbench, project } = bench({
    onJobs: ([job]) => cancelling && job && workbench.cancel(job.id),
  });
  const paths = folder.writeTables(cross.tables());
  await expect(importFiles(paths)).rejects.toThrow(/Cancelled/);
  expect(existsSync(project)).toBe(false);
  cancelling = false;
  expect((await importFiles(paths)).overview.traits).toBe(200);
});

test('the command line reviews, imports, checks and excludes', () => {
  const { folder, project } = bench();
  const tables = cross.tables();
  const paths = folder.writeTables({ ...tables, traits: transposed(tables.traits) });
  expect(lodestone('import', project, ...paths, '--dry-run').stderr).toMatch(
    /traits.csv \(Text table, samples in columns\)[^]*Nothing was stored/,
  );
  expect(lodestone('import', project, ...paths, '--samples-in', 'trait.csv=rows').stderr).toMatch(
    /No table here is called "trait.csv"/,
  );
  expect(lodestone('import', project, ...paths, '--samples-in', 'traits.csv=rows').stderr).toMatch(
    /None of its sample ids \(G0/,
  );
  expect(existsSync(project)).toBe(false);

  expect(lodestone('import', project, ...paths).stderr).toMatch(/Mix-ups: 2 findings[^]*a likely swap/);
  run('exclude', project, swapped.join(), '--reason', '=swapped');
  const findings = parseCsv(run('check', project, '--csv')).filter(({ check }) => check === 'mix-ups');
  expect(findings.map(({ name, excluded_because }) => [name, excluded_because]).sort()).toEqual(
    swapped.map((id) => [id, "'=swapped"]),
  );
  run('include', project, swapped[0]);
  expect(JSON.parse(run('info', project, '--json')).excluded).toEqual([{ sample: swapped[1], reason: '=swapped' }]);
});

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readProject } from '../../main/project/connection.ts';
import { currentData, loadStudy } from '../../main/project/data.ts';
import { count } from '../support/projects.ts';
import { modularCross } from '../support/simulated.ts';
import { bench } from '../support/workbench.ts';

const tables = modularCross(1, 80, 12).tables();
const changed = tables.traits.map((row, i) => (i === 3 ? row.with(1, '9.5') : row));

async function imported(options = {}) {
  const made = bench(options);
  await made.importFiles(made.folder.writeTables(tables));
  return made;
}

test('a failed import creates no project, and changes no byte of an existing one', async () => {
  const { folder, importFiles, project } = bench();
  const bad = folder.write('bad.csv', 'id,weight\nm1,12*\nm2,3');
  await expect(importFiles([...folder.writeTables(tables), bad])).rejects.toThrow(/bad.csv, row 2, column 2/);
  expect(existsSync(project)).toBe(false);

  await importFiles(folder.writeTables(tables));
  const before = readFileSync(project);
  await expect(importFiles([folder.write('good.csv', 'id,length\nm1,2\nm2,3'), bad])).rejects.toThrow(/bad.csv/);
  await expect(importFiles([folder.write('other.csv', 'id,length\nrat1,2\nrat2,3')])).rejects.toThrow(
    /None of its sample ids \(rat1 and rat2\)/,
  );
  expect(readFileSync(project).equals(before)).toBe(true);
});

test('gzip is recognised from the bytes, and a cut-off one is refused', async () => {
  const { folder, importFiles } = bench();
  const packed = gzipSync(readFileSync(folder.write('plain.csv', tables.traits)));
  await expect(importFiles([folder.write('cut.gz', packed.subarray(0, 200))])).rejects.toThrow(/damaged or incomplete/);
  expect((await importFiles([folder.write('traits.txt', packed)])).overview.traits).toBe(12);
});

test('the same traits for new samples add samples, and the file names become an attribute', async () => {
  const { folder, importFiles, orient } = bench();
  const [header, ...rows] = tables.traits;
  await importFiles(folder.writeTables({ genotypes: tables.genotypes, females: [header, ...rows.slice(0, 50)] }));
  const { overview } = await importFiles([
    folder.write('males.csv', [header.map((name) => name.toLowerCase()), ...rows.slice(50)]),
  ]);
  expect(overview).toMatchObject({
    usableSamples: 80,
    traits: 12,
    attributes: [{ name: 'file', labels: ['females', 'males'] }],
  });
  expect((await orient({ where: [{ attribute: 'file', labels: ['males'] }] })).summary.samples).toBe(30);
});

test('a file that disagrees is refused until the user chooses', async () => {
  const { folder, importFiles, workbench } = await imported();
  const path = folder.write('adipose.csv', changed);
  await expect(importFiles([path])).rejects.toThrow(/"T0" of sample "m2" is 9.5 here.*--on-conflict replace/);
  await importFiles([path], { onConflict: 'keep-both' });
  const { rows } = await workbench.data.dataPage({ of: 'traits', search: 'T0', start: 0, count: 5 });
  expect(rows.map(({ cells }) => [cells[0], cells.at(-1) === '9.5'])).toEqual([
    ['T0', false],
    ['T0 (adipose)', true],
  ]);
});

test.each([
  [
    ['AA', 'AG', 'GG'],
    ['CC', 'CT', 'TT'],
  ],
  [
    ['A', 'H', 'B'],
    ['A', 'H', 'B'],
  ],
])('genotypes in batches that each lack an allele count the same one: %s', async (...codes) => {
  const { folder, importFiles, project } = bench();
  const [header, ...rows] = tables.genotypes;
  const batches = [rows.slice(0, 6).map((row) => row.map((cell, j) => (j ? '2' : cell))), rows.slice(6)];
  const coded = batches.map((batch) => [
    header,
    ...batch.map((row) => row.map((cell, j) => (j ? codes[j % 2][cell] : cell))),
  ]);
  await importFiles([folder.write('map.csv', tables.map), folder.write('rest.csv', coded[1])]);
  await importFiles([folder.write('late.csv', coded[0])]);
  const study = loadStudy(project, readProject(project, currentData));
  for (const marker of [0, 1])
    expect([...study.dosages(marker)]).toEqual([...batches[1], ...batches[0]].map((row) => Number(row[marker + 1])));
});

test('a file without ids is joined by row order only when the user says so', async () => {
  const { folder, importFiles } = bench();
  const numbered = (rows, corner) => rows.map((row, i) => row.with(0, i ? String(i) : corner));
  const files = folder.writeTables({
    genotypes: numbered(tables.genotypes, 'id'),
    traits: numbered(tables.traits, ''),
  });
  await expect(importFiles(files)).rejects.toThrow(/traits.csv has no sample ids.*--join-by-row/);
  expect((await importFiles(files, { joinByRow: true })).overview.usableSamples).toBe(80);
});

test('an import that was checked against older data is not stored', async () => {
  const { folder, workbench, project } = await imported();
  await workbench.data.previewImport({
    files: [{ path: folder.write('a.csv', 'id,length\nm1,2\nm2,3') }],
    options: {},
  });
  await workbench.data.excludeSamples([{ sample: 'm1', reason: 'ill' }]);
  await expect(workbench.data.acceptImport()).rejects.toThrow(/added to the project meanwhile/);
  await workbench.closeProject();
  await workbench.data.previewImport('example');
  await expect(workbench.data.acceptImport(project)).rejects.toThrow(/already exists/);
});

test('changed data mark an analysis out of date, and its evidence still shows what it saw', async () => {
  const { folder, importFiles, orient, workbench, project } = await imported();
  const request = { from: ['T0'], to: ['T4'] };
  const { id } = await orient(request);
  const before = await workbench.results.evidence(id, 0);
  expect((await importFiles(folder.writeTables(tables))).analyses[0].outOfDate).toBe(false);
  expect(
    (await importFiles([folder.write('fixed.csv', changed)], { onConflict: 'replace' })).analyses[0].outOfDate,
  ).toBe(true);
  await workbench.openProject(project);
  expect(await workbench.results.evidence(id, 0)).toEqual(before);
  expect(Number((await orient(request)).rows[0].r)).not.toBe(before.r);
});

test('a project is one file with no local path in it', async () => {
  const { folder, orient, project, workbench } = await imported();
  await orient();
  await workbench.closeProject();
  expect(readdirSync(folder.path).filter((name) => !name.endsWith('.csv'))).toEqual(['test.lodestone']);
  expect(readFileSync(project).includes(folder.path)).toBe(false);
});

test('cancelling leaves nothing behind, and the next run works', async () => {
  let cancelling = true;
  const { folder, importFiles, workbench, project } = bench({
    onJobs: ([job]) => cancelling && job?.step === 'Counting by chance' && workbench.cancel(job.id),
  });
  await importFiles(folder.writeTables(tables));
  await expect(workbench.runs.runAnalysis('orient', {})).rejects.toThrow(/Cancelled/);
  expect(['analyses', 'pairs', 'anchor_sets', 'analysis_traits'].map((table) => count(project, table))).toEqual([
    0, 0, 0, 0,
  ]);
  cancelling = false;
  expect(await workbench.runs.runAnalysis('orient', {})).toBe(1);
});

import ExcelJS from 'exceljs';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { shared } from '../../engine/numerics/workspace.ts';
import { writeWorkbook } from '../../main/export/workbook.ts';
import { readCsv } from '../support/files.ts';
import { modularCross } from '../support/simulated.ts';
import { bench } from '../support/workbench.ts';

const NAMES = ['=1+1', 'Sept2', '2310009E13', 'HDL, "total"', 'β-actin'];

async function oriented(options = {}) {
  const tables = modularCross(1, 200, 12, 2).tables();
  tables.traits[0].splice(1, NAMES.length, ...NAMES);
  const made = bench(options);
  await made.importFiles(made.folder.writeTables(tables));
  return { ...made, ...(await made.orient()) };
}

function sheetRows(sheet) {
  const [header, ...rows] = sheet.getSheetValues().slice(1);
  return rows.map((row) =>
    Object.fromEntries(header.flatMap((name, i) => (name === 'log' ? [] : [[name, row[i] ?? '']]))),
  );
}

test('the workbook holds the same rows as the CSV, with names as text and numbers as numbers', async () => {
  const { folder, workbench, id, rows } = await oriented();
  await workbench.exportAnalysis(id, folder.at('edges.xlsx'));
  const workbook = await new ExcelJS.Workbook().xlsx.readFile(folder.at('edges.xlsx'));
  const edges = sheetRows(workbook.getWorksheet('Edges'));
  expect(edges.map(({ source }) => source)).toEqual(expect.arrayContaining(NAMES));
  expect(edges[0]).toMatchObject({ verdict: 'supported', leo_nb_oca: expect.any(Number) });
  expect(rows.map(({ source }) => source)).toContain("'=1+1");
  const asText = (table) => table.map((row) => Object.values(row).join('|').replaceAll("'=", '=')).sort();
  expect(asText(edges)).toEqual(asText(rows));
});

test('a filter exports just the matching directions', async () => {
  const { folder, workbench, id, rows } = await oriented();
  await workbench.exportAnalysis(id, folder.at('some.csv'), { filter: { verdicts: ['supported'], minOca: 1 } });
  const expected = rows.filter(({ verdict, leo_nb_oca }) => verdict === 'supported' && Number(leo_nb_oca) >= 1);
  expect(expected.length).toBeGreaterThan(0);
  expect(readCsv(folder.at('some.csv'))).toEqual(expected.sort((a, b) => Number(b.leo_nb_oca) - Number(a.leo_nb_oca)));
});

test("rows past a sheet's limit go on in further sheets", async () => {
  const { folder, project, id } = await oriented();
  const path = folder.at('long.xlsx');
  await writeWorkbook({
    rows: { project, analysis: id, pairs: Int32Array.of(0, 1, 2, 3, 4), directions: 'both', validations: [] },
    rowSheet: 'Edges',
    summary: [['Analysis']],
    ...{ logs: [], before: [], validation: [], after: [], settings: [] },
    path,
    progress: shared(Float64Array, 2),
    rowsASheet: 4,
  });
  const { worksheets } = await new ExcelJS.Workbook().xlsx.readFile(path);
  expect(worksheets.filter(({ name }) => name.startsWith('Edges')).map((sheet) => sheetRows(sheet).length)).toEqual([
    4, 4, 2,
  ]);
});

test.each(['kept.csv', 'kept.xlsx'])('a cancelled export leaves the earlier %s as it was', async (name) => {
  let cancelling = false;
  const { folder, workbench, id } = await oriented({
    onJobs: ([job]) => cancelling && job && workbench.cancel(job.id),
  });
  const path = folder.write(name, 'earlier\nfile');
  cancelling = true;
  await expect(workbench.exportAnalysis(id, path)).rejects.toThrow(/Cancelled/);
  expect(readCsv(path)).toEqual([{ earlier: 'file' }]);
  expect(readdirSync(folder.path).filter((file) => file.endsWith('.part'))).toEqual([]);
});

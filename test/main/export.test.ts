import ExcelJS from 'exceljs';
import { readdirSync, readFileSync } from 'node:fs';
import { SaxesParser } from 'saxes';
import { expect, onTestFinished, test } from 'vitest';
import { VERDICTS } from '../../engine/words/verdicts.ts';
import { writeWorkbook } from '../../main/export/workbook.ts';
import { Pool } from '../../main/jobs/pool.ts';
import { readCsv, workerFile } from '../support/files.ts';
import { Cross, modularCross } from '../support/simulated.ts';
import { bench } from '../support/workbench.ts';

const NAMES = ['=1+1', 'Sept2', '2310009E13', 'HDL, "total"', 'β-actin', '<b>&amp;</b>', 'a_x0041_'];

async function oriented(options = {}) {
  const tables = modularCross(1, 200, 12, 2).tables();
  tables.traits[0].splice(1, NAMES.length, ...NAMES);
  const made = bench(options);
  await made.importFiles(made.folder.writeTables(tables));
  return { ...made, ...(await made.orient()) };
}

/** As Excel reads a cell's text. exceljs does this for shared strings only. */
const unescaped = (cell) =>
  typeof cell === 'string'
    ? cell.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)))
    : cell;

function sheetRows(sheet) {
  const [header, ...rows] = sheet.getSheetValues().slice(1);
  return rows.map((row) =>
    Object.fromEntries(header.flatMap((name, i) => (name === 'log' ? [] : [[name, unescaped(row[i] ?? '')]]))),
  );
}

test('the workbook holds the same rows as the CSV, with names as text and numbers as numbers', async () => {
  const { folder, workbench, id, rows } = await oriented();
  await workbench.results.exportAnalysis(id, folder.at('edges.xlsx'));
  const workbook = await new ExcelJS.Workbook().xlsx.readFile(folder.at('edges.xlsx'));
  const edges = sheetRows(workbook.getWorksheet('Edges'));
  expect(edges.map(({ source }) => source)).toEqual(expect.arrayContaining(NAMES));
  expect(edges[0]).toMatchObject({ verdict: 'supported', leo_nb_oca: expect.any(Number) });
  expect(rows.map(({ source }) => source)).toContain("'=1+1");
  const asText = (table) => table.map((row) => Object.values(row).join('|').replaceAll("'=", '=')).sort();
  expect(asText(edges)).toEqual(asText(rows));
});

test('a filtered workbook of several blocks, with one or two rows a pair, equals its CSV', async () => {
  const { folder, workbench, importFiles, orient } = bench();
  await importFiles(folder.writeTables(modularCross(2, 150, 130, 1).tables()));
  const [{ id }, filter] = [await orient(), { verdicts: VERDICTS, minOca: 0.3 }];
  for (const file of ['some.csv', 'some.xlsx'])
    await workbench.results.exportAnalysis(id, folder.at(file), { filter, logs: 3 });
  const edges = sheetRows((await new ExcelJS.Workbook().xlsx.readFile(folder.at('some.xlsx'))).getWorksheet('Edges'));
  const asText = (table) => table.map((row) => Object.values(row).join());
  expect(edges.length).toBeGreaterThan(4000);
  expect(asText(edges)).toEqual(asText(readCsv(folder.at('some.csv'))));
});

test('a filter exports just the matching directions', async () => {
  const { folder, workbench, id, rows } = await oriented();
  await workbench.results.exportAnalysis(id, folder.at('some.csv'), { filter: { verdicts: ['supported'], minOca: 1 } });
  const expected = rows.filter(({ verdict, leo_nb_oca }) => verdict === 'supported' && Number(leo_nb_oca) >= 1);
  expect(expected.length).toBeGreaterThan(0);
  expect(readCsv(folder.at('some.csv'))).toEqual(expected.sort((a, b) => Number(b.leo_nb_oca) - Number(a.leo_nb_oca)));
});

/** Every element with its text. The parser throws on anything that is not well-formed. */
function elementsIn(path) {
  const [parser, elements] = [new SaxesParser(), []];
  parser.on('opentag', ({ name, attributes }) => elements.push({ name, attributes, text: '' }));
  parser.on('text', (text) => elements.length > 0 && (elements.at(-1).text += text.trim()));
  parser.write(readFileSync(path, 'utf8')).close();
  return elements;
}

test('in SVG and GraphML, names stay text, and GraphML has the arrows with typed columns', async () => {
  const { folder, workbench, id, rows } = await oriented();
  const filter = { verdicts: VERDICTS, minOca: 0.3 };
  for (const [file, tag] of [
    ['all.svg', 'text'],
    ['all.graphml', 'data'],
  ]) {
    await workbench.results.exportAnalysis(id, folder.at(file), { filter, look: { whole: true } });
    const texts = elementsIn(folder.at(file)).flatMap(({ name, text }) => (name === tag ? [text] : []));
    expect(texts).toEqual(expect.arrayContaining(NAMES));
  }
  await workbench.results.exportAnalysis(id, folder.at('arrows.graphml'));
  const elements = elementsIn(folder.at('arrows.graphml'));
  expect(elements.find(({ attributes }) => attributes.id === 'edge_leo_nb_oca').attributes['attr.type']).toBe('double');
  const scores = elements.filter(({ attributes }) => attributes.key === 'edge_leo_nb_oca').map(({ text }) => text);
  const arrows = rows.filter(({ verdict }) => verdict === 'supported' || verdict === 'suggestive');
  expect(scores.sort()).toEqual(arrows.map(({ leo_nb_oca }) => leo_nb_oca).sort());
});

test('a p-value too small for a spreadsheet survives as its log', async () => {
  const cross = new Cross(1, 10_000, 2);
  cross.add('A', { [cross.markers[4].name]: 0.7 }).add('B', { A: 1.3, [cross.markers[4].name]: -0.9 });
  const { folder, workbench, importFiles } = bench();
  await importFiles(folder.writeTables(cross.tables()));
  const id = await workbench.runs.runAnalysis('cmst', { pairs: [{ source: 'A', target: 'B', chr: '1', pos: 40 }] });
  await workbench.results.exportAnalysis(id, folder.at('tests.xlsx'));
  const workbook = await new ExcelJS.Workbook().xlsx.readFile(folder.at('tests.xlsx'));
  const logs = Object.entries(sheetRows(workbook.getWorksheet('Causal tests'))[0]).filter(([name]) =>
    name.includes('log10p'),
  );
  expect(Math.min(...logs.map(([, value]) => Number(value)))).toBeLessThan(-330);
});

test('the glossary has every column', async () => {
  const { folder, workbench, id } = await oriented();
  await workbench.results.exportAnalysis(id, folder.at('edges.xlsx'));
  const workbook = await new ExcelJS.Workbook().xlsx.readFile(folder.at('edges.xlsx'));
  const terms = workbook.getWorksheet('Glossary').getColumn(2).values;
  for (const name of ['Edges', 'Anchors', 'Samples'])
    expect([...terms, 'log']).toEqual(expect.arrayContaining(workbook.getWorksheet(name).getRow(1).values.slice(1)));
});

test("rows past a sheet's limit go on in further sheets", async () => {
  const { folder, project, id } = await oriented();
  const [path, pool] = [folder.at('long.xlsx'), new Pool(workerFile)];
  onTestFinished(() => pool.close());
  const request = {
    rows: { project, analysis: id, pairs: Int32Array.of(0, 1, 2, 3, 4), directions: 'both', validations: [] },
    rowSheet: 'Edges',
    summary: [['Analysis']],
    ...{ logs: [], before: [], validation: [], after: [], settings: [] },
    path,
    rowsOf: () => 2,
    pool,
    job: { report() {}, signal: new AbortController().signal },
    rowsASheet: 4,
  };
  await expect(writeWorkbook({ ...request, path: folder.at('no/such/folder.xlsx') })).rejects.toThrow(/ENOENT/);
  await writeWorkbook(request);
  const { worksheets } = await new ExcelJS.Workbook().xlsx.readFile(path);
  expect(worksheets.filter(({ name }) => name.startsWith('Edges')).map((sheet) => sheetRows(sheet).length)).toEqual([
    4, 4, 2,
  ]);
  expect(worksheets.slice(1, 4).map(({ autoFilter }) => autoFilter)).toEqual(['A1:P5', 'A1:P5', 'A1:P3']);
});

test.each(['kept.csv', 'kept.xlsx'])('a cancelled export leaves the earlier %s as it was', async (name) => {
  let cancelling = false;
  const { folder, workbench, id } = await oriented({
    onJobs: ([job]) => cancelling && job && workbench.cancel(job.id),
  });
  const path = folder.write(name, 'earlier\nfile');
  cancelling = true;
  await expect(workbench.results.exportAnalysis(id, path)).rejects.toThrow(/Cancelled/);
  expect(readCsv(path)).toEqual([{ earlier: 'file' }]);
  expect(readdirSync(folder.path).filter((file) => file.endsWith('.part'))).toEqual([]);
});

// Exporting a large workbook, beside exceljs alone writing the same cells.
import ExcelJS from 'exceljs';
import { readProject } from '../../main/project/connection.ts';
import { Workbench } from '../../main/workbench.ts';
import { workerFile } from '../support/files.ts';
import { measureCommand } from './importing.ts';
import { median, printRow } from './report.ts';

async function cellsOf(path) {
  const workbook = await new ExcelJS.Workbook().xlsx.readFile(path);
  return workbook.worksheets.map((sheet) => ({ name: sheet.name, rows: sheet.getSheetValues().slice(1) }));
}

/** With the cells in memory already, and no styles. */
async function writeBare(sheets, filename) {
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ filename, useSharedStrings: true });
  for (const { name, rows } of sheets) {
    const sheet = workbook.addWorksheet(name);
    for (const cells of rows) sheet.addRow(cells ?? []).commit();
    sheet.commit();
  }
  await workbook.commit();
}

async function timed(action) {
  const [cpu, started] = [process.cpuUsage(), performance.now()];
  await action();
  const { user, system } = process.cpuUsage(cpu);
  return { wall: (performance.now() - started) / 1000, cpu: (user + system) / 1e6 };
}

const ARROWS = ['supported', 'suggestive'];

/** The least OCA that so many arrows reach. */
function barFor(project, id, edges) {
  const query = `SELECT leo_nb_oca FROM directions WHERE analysis = ? AND verdict IN ('supported', 'suggestive') ORDER BY 1 DESC LIMIT ?`;
  return Math.max(0.3, readProject(project, (db) => db.prepare(query).pluck().all(id, edges)).at(-1));
}

export async function benchExporting(folder, project) {
  const path = folder.at('edges.xlsx');
  const open = async () => {
    const workbench = new Workbench({ workerFile });
    return { workbench, id: (await workbench.openProject(project)).analyses.at(-1).id };
  };
  const first = await open();
  await first.workbench.shutDown();
  const minOca = barFor(project, first.id, 100_000);

  printRow('A workbook by command', 'seconds', 'peak MB');
  for (const [name, ...filter] of [
    ['25,000 edges', '--min-oca', String(barFor(project, first.id, 25_000))],
    ['100,000 edges', '--min-oca', String(minOca)],
    ['every pair, in both directions'],
  ]) {
    const { seconds, megabytes } = measureCommand('export', project, ...filter, '--out', path);
    printRow(name, seconds.toFixed(1), megabytes);
  }

  const times = { 'Lodestone, from the project': [], 'exceljs alone': [] };
  const [ours, bare] = Object.values(times);
  let sheets;
  while (ours.length < 3) {
    const { workbench, id } = await open();
    ours.push(await timed(() => workbench.results.exportAnalysis(id, path, { filter: { verdicts: ARROWS, minOca } })));
    await workbench.shutDown();
    sheets ??= await cellsOf(path);
    bare.push(await timed(() => writeBare(sheets, path)));
  }
  const typical = (runs, clock) => median(runs.map((run) => run[clock]));
  printRow(`A workbook of ${sheets[1].rows.length - 1} edges`, 'seconds', 'ours ÷', 'CPU s', 'ours ÷');
  for (const [name, runs] of Object.entries(times)) {
    const figures = ['wall', 'cpu'].flatMap((clock) => [
      typical(runs, clock),
      typical(ours, clock) / typical(runs, clock),
    ]);
    printRow(name, ...figures.map((figure) => figure.toFixed(2)));
  }
}

// The only module that knows exceljs.
import ExcelJS from 'exceljs';
import { setImmediate } from 'node:timers/promises';
import { exportedColumns } from '../../engine/words/columns.ts';
import { VERDICT_WORDS } from '../../engine/words/verdicts.ts';
import type { EdgeEvidence } from '../../preload/contract.ts';
import { LOG_COLUMNS, logRows, type LogRow } from './log.ts';
import { readRows, type RowsToExport } from './rows.ts';
import type { RowBlock } from '../project/resultRows.ts';
import { tableCells, type TableToExport } from './tableExport.ts';

export interface WorkbookRequest extends RowsToExport {
  path: string;
  summary: (string | number | null)[][];
  /** The evidence for the first of `pairs`. */
  logs: EdgeEvidence[];
  /** Shared with the caller: it counts pairs written here, and sets `cancelled` there. */
  progress: { written: Int32Array; cancelled: Int32Array };
  rowsASheet?: number;
}

const EXCEL_ROWS = 1_048_576;
const PAIRS_A_READ = 5000;
const NUMBER_FORMATS = { text: undefined, count: '0', decimal: '0.000', log10p: '0.000', p: '0.00E+00' };
const WIDTHS: Record<string, number> = {
  source: 20,
  target: 20,
  source_anchors: 30,
  target_anchors: 30,
  weak_anchors: 20,
  reason: 60,
  pair: 32,
  part: 22,
  model: 46,
  term: 32,
};
const LINK_FONT = { color: { argb: 'FF1F5FBF' }, underline: true };

function addSheet(workbook: ExcelJS.Workbook, name: string, columns: Partial<ExcelJS.Column>[]): ExcelJS.Worksheet {
  const sheet = workbook.addWorksheet(name, { views: [{ state: 'frozen', ySplit: 1 }] });
  sheet.columns = columns;
  sheet.getRow(1).font = { bold: true };
  return sheet;
}

function addTextSheet(
  workbook: ExcelJS.Workbook,
  name: string,
  [header, ...rows]: WorkbookRequest['summary'],
  widths: number[],
): void {
  const style = { alignment: { wrapText: true, vertical: 'top', horizontal: 'left' } } as const;
  const sheet = addSheet(
    workbook,
    name,
    widths.map((width, i) => ({ header: String(header[i] ?? ''), width, style })),
  );
  for (const row of rows) sheet.addRow(row).commit();
  sheet.commit();
}

function addTableSheet(
  workbook: ExcelJS.Workbook,
  name: string,
  columns: { name: string; shown: keyof typeof NUMBER_FORMATS }[],
): ExcelJS.Worksheet {
  const sheet = addSheet(
    workbook,
    name,
    columns.map(({ name, shown }) => ({
      header: name,
      width: WIDTHS[name] ?? Math.max(10, name.length + 4),
      style: { numFmt: NUMBER_FORMATS[shown] },
    })),
  );
  sheet.autoFilter = { from: { row: 1, column: 1 }, to: { row: 1, column: columns.length } };
  return sheet;
}

/** Excel rejects a file that has NaN in a cell. */
function cellValue(value: string | number | null | undefined): string | number | null {
  return value === undefined || value === '' || (typeof value === 'number' && !Number.isFinite(value)) ? null : value;
}

/** A formula, because exceljs's streaming writer records a plain link to another sheet as an external one. */
function setLink(cell: ExcelJS.Cell, sheet: string, row: number, label: string): void {
  cell.value = { formula: `HYPERLINK("#'${sheet}'!A${row}","${label}")`, result: label };
  cell.font = LINK_FONT;
}

function writeLogs(workbook: ExcelJS.Workbook, logs: LogRow[][], edgeRows: Map<number, [string, number]>): void {
  const names = Object.keys(LOG_COLUMNS) as (keyof LogRow)[];
  const columns = names.map(
    (name, i) => ({ name, shown: i < 4 ? 'text' : name === 'df' ? 'count' : 'decimal' }) as const,
  );
  const sheet = addTableSheet(workbook, 'Logs', [{ name: 'edge', shown: 'text' }, ...columns]);
  logs.forEach((rows, log) =>
    rows.forEach((cells, i) => {
      const row = sheet.addRow([null, ...names.map((name) => cellValue(cells[name]))]);
      if (i === 0) {
        row.font = { bold: true };
        setLink(row.getCell(1), ...edgeRows.get(log)!, 'Back');
      }
      row.commit();
    }),
  );
  sheet.commit();
}

function beginWorkbook({
  path,
  summary,
}: Pick<WorkbookRequest, 'path' | 'summary'>): ExcelJS.stream.xlsx.WorkbookWriter {
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ filename: path, useStyles: true, useSharedStrings: true });
  workbook.creator = 'Lodestone';
  addTextSheet(workbook, 'Summary', summary, [24, 90, 16]);
  return workbook;
}

/** For results that are plain rows. An analysis has fewer of those than a sheet can hold. */
export async function writeTableWorkbook(
  request: TableToExport & Pick<WorkbookRequest, 'path' | 'summary'> & { blocks: RowBlock[] },
): Promise<void> {
  const { sheet: name, columns } = request.table;
  const workbook = beginWorkbook(request);
  const sheet = addTableSheet(workbook, name, columns);
  for (const block of request.blocks) {
    for (const cells of tableCells(request, block)) sheet.addRow(cells.map(cellValue)).commit();
    await setImmediate();
  }
  sheet.commit();
  addTextSheet(
    workbook,
    'Glossary',
    [['Column', 'Meaning'], ...columns.map((column) => [column.name, column.meaning])],
    [26, 110],
  );
  await workbook.commit();
}

/** Streams the rows out. Past Excel's limit they go on in further sheets. */
export async function writeWorkbook(request: WorkbookRequest): Promise<void> {
  const { pairs, progress, rowsASheet = EXCEL_ROWS - 1 } = request;
  const workbook = beginWorkbook(request);

  const logs = request.logs.map(logRows);
  let nextLogRow = 2;
  const logOf = new Map(
    logs.map((rows, log) => [pairs[log], { log, firstRow: (nextLogRow += rows.length) - rows.length }]),
  );
  const edgeRows = new Map<number, [string, number]>();

  const columns = exportedColumns(Boolean(request.forOriginalScores));
  const addEdgeSheet = (number: number): ExcelJS.Worksheet =>
    addTableSheet(workbook, number === 1 ? 'Edges' : `Edges ${number}`, [...columns, { name: 'log', shown: 'text' }]);
  let sheet = addEdgeSheet(1);
  let written = 0;
  for (let start = 0; start < pairs.length && !Atomics.load(progress.cancelled, 0); start += PAIRS_A_READ) {
    for (const direction of readRows({ ...request, pairs: pairs.subarray(start, start + PAIRS_A_READ) })) {
      if (written > 0 && written % rowsASheet === 0) {
        sheet.commit();
        sheet = addEdgeSheet(written / rowsASheet + 1);
      }
      const row = sheet.addRow(columns.map((column) => cellValue(column.value(direction))));
      const logged = logOf.get(direction.pair);
      if (logged) setLink(row.getCell(columns.length + 1), 'Logs', logged.firstRow, 'Log');
      if (logged && !edgeRows.has(logged.log)) edgeRows.set(logged.log, [sheet.name, row.number]);
      row.commit();
      written++;
    }
    Atomics.store(progress.written, 0, start);
    // Lets the compressor drain what has been written.
    await setImmediate();
  }
  sheet.commit();
  if (logs.length > 0 && !Atomics.load(progress.cancelled, 0)) writeLogs(workbook, logs, edgeRows);

  const terms = [
    ...columns.map(({ name, meaning }) => ['Edges', name, meaning]),
    ...Object.entries(VERDICT_WORDS).map(([name, { meaning }]) => ['Verdicts', name, meaning]),
    ...Object.entries(LOG_COLUMNS).map((term) => ['Logs', ...term]),
  ];
  addTextSheet(workbook, 'Glossary', [['Where', 'Term', 'Meaning'], ...terms], [12, 20, 110]);
  await workbook.commit();
}

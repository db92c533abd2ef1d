// The only module that knows exceljs.
import ExcelJS from 'exceljs';
import { setImmediate } from 'node:timers/promises';
import { COLUMNS } from '../../engine/words/columns.ts';
import { VERDICT_WORDS } from '../../engine/words/verdicts.ts';
import { readDirections } from '../analyses/orient/directions.ts';
import { readProject } from '../project/connection.ts';
import { readTraitNames } from '../project/pairs.ts';
import type { RowsToExport } from './csv.ts';

export interface WorkbookRequest extends RowsToExport {
  path: string;
  summary: (string | number | null)[][];
  /** Shared with the caller: it counts pairs written here, and sets `cancelled` there. */
  progress: { written: Int32Array; cancelled: Int32Array };
  rowsASheet?: number;
}

const EXCEL_ROWS = 1_048_576;
const PAIRS_A_READ = 2000;
const NUMBER_FORMATS = { text: undefined, count: '0', decimal: '0.000', log10p: '0.000' };
const WIDTHS: Record<string, number> = {
  source: 20,
  target: 20,
  source_anchors: 30,
  target_anchors: 30,
  weak_anchors: 20,
  reason: 60,
};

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

function addEdgeSheet(workbook: ExcelJS.Workbook, number: number): ExcelJS.Worksheet {
  const columns = COLUMNS.map(({ name, shown }) => ({
    header: name,
    width: WIDTHS[name] ?? Math.max(12, name.length + 4),
    style: { numFmt: NUMBER_FORMATS[shown] },
  }));
  const sheet = addSheet(workbook, number === 1 ? 'Edges' : `Edges ${number}`, columns);
  sheet.autoFilter = { from: { row: 1, column: 1 }, to: { row: 1, column: COLUMNS.length } };
  return sheet;
}

/** Streams the rows out. Past Excel's limit they go on in further sheets. */
export async function writeWorkbook(request: WorkbookRequest): Promise<void> {
  const { project, analysis, pairs, directions, progress, rowsASheet = EXCEL_ROWS - 1 } = request;
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({
    filename: request.path,
    useStyles: true,
    useSharedStrings: true,
  });
  workbook.creator = 'Lodestone';
  addTextSheet(workbook, 'Summary', request.summary, [24, 90, 16]);

  const traits = readProject(project, (db) => readTraitNames(db, analysis));
  let sheet = addEdgeSheet(workbook, 1);
  let written = 0;
  for (let start = 0; start < pairs.length && !Atomics.load(progress.cancelled, 0); start += PAIRS_A_READ) {
    for (const row of readProject(project, (db) =>
      readDirections(db, analysis, traits, pairs.subarray(start, start + PAIRS_A_READ), directions),
    )) {
      if (written > 0 && written % rowsASheet === 0) {
        sheet.commit();
        sheet = addEdgeSheet(workbook, written / rowsASheet + 1);
      }
      sheet.addRow(COLUMNS.map((column) => column.value(row)).map((value) => (value === '' ? null : value))).commit();
      written++;
    }
    Atomics.store(progress.written, 0, start);
    // Lets the compressor drain what has been written.
    await setImmediate();
  }
  sheet.commit();

  const terms = [
    ...COLUMNS.map(({ name, meaning }) => [name, meaning]),
    ...Object.entries(VERDICT_WORDS).map(([name, { meaning }]) => [name, meaning]),
  ];
  addTextSheet(workbook, 'Glossary', [['Column or verdict', 'Meaning'], ...terms], [20, 110]);
  await workbook.commit();
}

// Lays out the workbook of a result. This runs on a worker.
import type { Cell, SmallTable } from '../../engine/words/tables.ts';
import { VERDICT_WORDS } from '../../engine/words/verdicts.ts';
import type { EdgeEvidence } from '../../preload/contract.ts';
import { LOG_COLUMNS, logRows, type LogRow } from './log.ts';
import { columnsOf, inRowBlocks, readRows, type RowsToExport } from './rows.ts';
import { Sheets } from './sheets.ts';
import type { Link } from './sheetXml.ts';

export interface WorkbookParts {
  rowSheet: string;
  summary: Cell[][];
  /** The evidence for the first of the pairs. */
  logs: EdgeEvidence[];
  /** The tables before the sheet on validations, and after it. */
  before: SmallTable[];
  validation: Cell[][];
  after: SmallTable[];
  settings: Cell[][];
}

export interface WorkbookRequest extends WorkbookParts {
  rows: RowsToExport;
  path: string;
  /** Shared with the caller, which reads the share written at 0 and asks for a stop at 1. */
  progress: Float64Array;
  rowsASheet?: number;
}

const CONTENTS: Record<string, string> = {
  Edges: 'One row a direction, strongest first',
  'Causal tests': 'One row a pair',
  Peaks: 'One row a peak',
  Logs: "Every anchor, model and path behind an edge's verdict",
  Anchors: 'The markers that anchor each trait',
  Validation: 'What other samples and known relationships say of the arrows',
  Sources: "A replication's results for each source",
  Curves: 'True and false positives of each method, against known relationships',
  Regulators: 'The same for each regulator',
  Unmatched: 'The known names that match no trait',
  Samples: 'Which were used, and why the others were not',
  Settings: 'How the analysis was run, and a Methods paragraph',
  Glossary: 'What each column means',
};

function writeLogs(sheets: Sheets, logs: LogRow[][], edges: Omit<Link, 'label'>[]): void {
  const names = Object.keys(LOG_COLUMNS) as (keyof LogRow)[];
  const columns = names.map(
    (name, i) => ({ name, shown: i < 4 ? 'text' : name === 'df' ? 'count' : 'decimal' }) as const,
  );
  const table = sheets.table('Logs', [{ name: 'edge', shown: 'text' }, ...columns]);
  logs.forEach((rows, log) =>
    rows.forEach((cells, i) =>
      table.add([i === 0 ? { ...edges[log], label: 'Back' } : null, ...names.map((name) => cells[name])], i === 0),
    ),
  );
  table.end();
}

async function writeRows(sheets: Sheets, { rows, rowSheet, progress, logs: evidence }: WorkbookRequest): Promise<void> {
  const logs = evidence.map(logRows);
  let nextLogRow = 0;
  const logOf = new Map(
    logs.map((own, log) => [
      rows.pairs[log],
      { log, ...sheets.placeOf('Logs', (nextLogRow += own.length) - own.length) },
    ]),
  );
  const edges: Omit<Link, 'label'>[] = [];
  const table = sheets.table(rowSheet, [
    ...columnsOf(rows),
    ...(logs.length > 0 ? [{ name: 'log', shown: 'text' } as const] : []),
  ]);
  const blocks = inRowBlocks(rows);
  let written = 0;
  for (const [i, block] of blocks.entries()) {
    if (progress[1]) return table.end();
    for (const { pair, cells } of readRows(block)) {
      const logged = logOf.get(pair);
      if (logged) edges[logged.log] ??= sheets.placeOf(rowSheet, written);
      table.add(logged ? [...cells, { ...logged, label: 'Log' }] : cells);
      written++;
    }
    progress[0] = i / blocks.length;
    await sheets.breathe();
  }
  table.end();
  if (logs.length > 0) writeLogs(sheets, logs, edges);
}

export async function writeWorkbook(request: WorkbookRequest): Promise<void> {
  const { rows, rowSheet, summary, logs, before, validation, after, settings } = request;
  const sheets = new Sheets(request.path, request.rowsASheet);
  const writeTables = (tables: SmallTable[]): void => {
    for (const { name, columns, rows: own } of tables) {
      const table = sheets.table(name, columns);
      for (const cells of own) table.add(cells);
      table.end();
    }
  };
  const named = (tables: SmallTable[]): string[] => tables.map(({ name }) => name);
  const all = [
    rowSheet,
    ...(logs.length > 0 ? ['Logs'] : []),
    ...named(before),
    ...(validation.length > 0 ? ['Validation'] : []),
    ...named(after),
    'Settings',
    'Glossary',
  ];
  const contents = all.map((sheet) => [{ label: sheet, sheet, row: 1 }, CONTENTS[sheet.replace(/ \d+$/, '')]]);
  const overflow = `A table with more rows than a sheet can hold goes on in "${rowSheet} (2)" and so on`;
  sheets.text(
    'Summary',
    [...summary, [], ['Sheet', 'Holds'], ...contents, ...(rows.pairs.length > 500_000 ? [['', overflow]] : [])],
    [24, 90, 16],
  );
  await writeRows(sheets, request);
  writeTables(before);
  if (validation.length > 0) sheets.text('Validation', validation, [18, 100, 12]);
  writeTables(after);
  sheets.text('Settings', settings, [24, 110]);

  const terms = [
    ...[{ name: rowSheet, columns: columnsOf(rows) }, ...before, ...after].flatMap(({ name, columns }) =>
      columns.map((column) => [name, column.name, column.meaning]),
    ),
    ...('table' in rows ? [] : Object.entries(VERDICT_WORDS).map(([name, { meaning }]) => ['Verdicts', name, meaning])),
    ...(logs.length > 0 ? Object.entries(LOG_COLUMNS).map((term) => ['Logs', ...term]) : []),
  ];
  sheets.text('Glossary', [['Where', 'Term', 'Meaning'], ...terms], [16, 26, 110]);
  await sheets.finish();
}

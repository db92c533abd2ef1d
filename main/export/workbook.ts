// Lays out the workbook of a result.
import type { Cell, SmallTable } from '../../engine/words/tables.ts';
import { VERDICT_WORDS } from '../../engine/words/verdicts.ts';
import type { EdgeEvidence } from '../../preload/contract.ts';
import type { Job } from '../jobs/jobs.ts';
import type { Pool } from '../jobs/pool.ts';
import { LOG_COLUMNS, logRows, type LogRow } from './log.ts';
import { columnsOf, inRowBlocks, type RowsToExport } from './rows.ts';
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
  /** How many rows a pair has: one, or one for each direction. */
  rowsOf: (pair: number) => number;
  pool: Pool;
  job: Job;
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
  Notes: 'What people wrote on the analysis, traits and edges',
  Rankings: 'The precision of the first arrows by each ranking',
  Bands: "A replication's results by confidence and by score",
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

/** Where each of these runs of rows begins, when they follow one another. */
function startsOf(lengths: number[]): number[] {
  let end = 0;
  return lengths.map((length) => (end += length) - length);
}

async function writeRows(sheets: Sheets, request: WorkbookRequest): Promise<void> {
  const { rows, rowSheet, rowsOf, pool, job } = request;
  const logs = request.logs.map(logRows);
  const logged = [...rows.pairs.subarray(0, logs.length)];
  const toLogs = new Map(
    startsOf(logs.map(({ length }) => length)).map((start, i): [number, Link] => [
      logged[i],
      { ...sheets.placeOf('Logs', start), label: 'Log' },
    ]),
  );
  const toEdges = startsOf(logged.map(rowsOf)).map((start) => sheets.placeOf(rowSheet, start));
  const table = sheets.table(rowSheet, [
    ...columnsOf(rows),
    ...(logs.length > 0 ? [{ name: 'log', shown: 'text' } as const] : []),
  ]);
  const parts = inRowBlocks(rows);
  const firsts = startsOf(parts.map(({ pairs }) => pairs.reduce((sum, pair) => sum + rowsOf(pair), 0)));
  const blocks = parts.map((block, i) => {
    const linked = toLogs.has(block.pairs[0]) ? toLogs : new Map<number, Link>();
    return { rows: block, first: firsts[i], rowsASheet: sheets.rowsASheet, columns: table.columns, logs: linked };
  });
  let done = 0;
  for await (const runs of pool.each('readSheetRows', blocks, job.signal)) {
    for (const run of runs) table.addWritten(run);
    job.report('Writing rows', ++done / blocks.length);
    await sheets.breathe();
  }
  table.end();
  if (logs.length > 0) writeLogs(sheets, logs, toEdges);
}

async function writeSheets(sheets: Sheets, request: WorkbookRequest): Promise<void> {
  const { rows, rowSheet, summary, logs, before, validation, after, settings } = request;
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
}

export async function writeWorkbook(request: WorkbookRequest): Promise<void> {
  const sheets = new Sheets(request.path, request.rowsASheet);
  try {
    await writeSheets(sheets, request);
    await sheets.finish();
  } finally {
    await sheets.close();
  }
}

// Results that are one plain row an item: a scan's peaks, and the pairs of causal tests.
import type { Cell } from '../../engine/words/tables.ts';
import type { ResultTable } from '../analyses/kind.ts';
import { inTransaction, type Connection } from './connection.ts';

/** A p-value is stored as its log10, which survives where the value itself would underflow. */
function storedName({ name, storedAsLog }: ResultTable['columns'][number]): string {
  return storedAsLog ? `log10${name}` : name;
}

/** Each row is by column name, or a list in the columns' order. */
export function storeRows(
  db: Connection,
  { name, columns }: ResultTable,
  analysis: number,
  rows: Iterable<Record<string, Cell> | Cell[]>,
): void {
  const insert = db.prepare(
    `INSERT INTO ${name} (analysis, ${columns.map(storedName).join(', ')}) VALUES (${analysis}${', ?'.repeat(columns.length)})`,
  );
  inTransaction(db, () => {
    for (const row of rows) insert.run(...(Array.isArray(row) ? row : columns.map((column) => row[column.name])));
  });
}

/** The rows in the order they were stored; or just these stored columns of them. */
export function readResultRows<Row = Record<string, Cell>>(
  db: Connection,
  table: ResultTable,
  analysis: number,
  names = table.columns.map(storedName),
): Row[] {
  return db
    .prepare<[number], Row>(`SELECT ${names.join(', ')} FROM ${table.name} WHERE analysis = ? ORDER BY rowid`)
    .all(analysis);
}

/** An analysis's rows are stored together, so a row's id is the first's plus its number. */
export function rowRange(db: Connection, table: ResultTable, analysis: number): { firstRowId: number; count: number } {
  const select = `SELECT coalesce(min(rowid), 0) AS firstRowId, count(*) AS count FROM ${table.name} WHERE analysis = ?`;
  return db.prepare<[number], { firstRowId: number; count: number }>(select).get(analysis)!;
}

export function readNumberedRows(
  db: Connection,
  table: ResultTable,
  firstRowId: number,
  numbers: Iterable<number>,
): Cell[][] {
  const fields = table.columns.map((column) => `own.${storedName(column)}`).join(', ');
  const select = `SELECT ${fields} FROM json_each(?) wanted CROSS JOIN ${table.name} own ON own.rowid = ${firstRowId} + wanted.value`;
  return db
    .prepare<[string], Cell[]>(select)
    .raw()
    .all(JSON.stringify([...numbers]));
}

/** The p-value columns that have any log10 as low as this. */
export function columnsBelow(db: Connection, table: ResultTable, analysis: number, log10P: number): string[] {
  const logs = table.columns.filter(({ storedAsLog }) => storedAsLog);
  const select = `SELECT ${[...logs.map((column) => `min(${storedName(column)})`), 0].join(', ')} FROM ${table.name} WHERE analysis = ?`;
  const least = db.prepare<[number], (number | null)[]>(select).raw().get(analysis) ?? [];
  return logs.filter((_, i) => (least[i] ?? 0) <= log10P).map(({ name }) => name);
}

export function distinctTexts(db: Connection, table: ResultTable, analysis: number): string[] {
  const texts = table.columns
    .filter(({ shown }) => shown === 'text')
    .map(({ name }) => `SELECT ${name} FROM ${table.name} WHERE analysis = ${analysis}`);
  return db.prepare<[], string | null>(texts.join(' UNION ')).pluck().all().map(String);
}

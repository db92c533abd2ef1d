// Results that are one plain row an item: a scan's peaks, and the pairs of causal tests.
import type { ResultTable } from '../analyses/kind.ts';
import { inTransaction, type Connection } from './connection.ts';

export type Cell = string | number | null;

/** A p-value is stored as its log10, which survives where the value itself would underflow. */
export function storedName({ name, storedAsLog }: ResultTable['columns'][number]): string {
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

export type RowBlock = [first: number, last: number];
const ROWS_A_BLOCK = 4000;

/** An analysis's rows are stored together, so a range of row ids cuts them into blocks. */
export function rowBlocks(db: Connection, table: ResultTable, analysis: number): RowBlock[] {
  const [first, last] = db
    .prepare<[number], (number | null)[]>(`SELECT min(rowid), max(rowid) FROM ${table.name} WHERE analysis = ?`)
    .raw()
    .get(analysis)!;
  const blocks: RowBlock[] = [];
  for (let start = first; start !== null && start <= last!; start += ROWS_A_BLOCK)
    blocks.push([start, start + ROWS_A_BLOCK - 1]);
  return blocks;
}

export function readRowBlock(db: Connection, table: ResultTable, analysis: number, block: RowBlock): Cell[][] {
  return db
    .prepare<number[], Cell[]>(
      `SELECT ${table.columns.map(storedName).join(', ')} FROM ${table.name} WHERE rowid BETWEEN ? AND ? AND +analysis = ? ORDER BY rowid`,
    )
    .raw()
    .all(...block, analysis);
}

export function distinctTexts(db: Connection, table: ResultTable, analysis: number): string[] {
  const texts = table.columns
    .filter(({ shown }) => shown === 'text')
    .map(({ name }) => `SELECT ${name} FROM ${table.name} WHERE analysis = ${analysis}`);
  return db.prepare<[], string | null>(texts.join(' UNION ')).pluck().all().map(String);
}

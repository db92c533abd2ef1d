import { isDeepStrictEqual } from 'node:util';
import { range } from '../../engine/numerics/lists.ts';
import type { Connection } from './connection.ts';
import { ROWS_A_READ } from './pairs.ts';
import { columnsIn } from './schema.ts';

/** An analysis's rows in one table: the first's id, and how many follow on. */
export interface RowRun {
  analysis: number;
  firstRowId: number;
  count: number;
}

/** The numbers of the rows that are not exactly alike, place for place, in this project and in another file. */
export function differingRows(db: Connection, otherFile: string, table: string, own: RowRun, other: RowRun): number[] {
  db.prepare('ATTACH ? AS other').run(otherFile);
  const [fewer, more] = [Math.min(own.count, other.count), Math.max(own.count, other.count)];
  const columnsOf = (name: string): string[] => columnsIn(db, name).filter((column) => !/^(id|analysis)$/.test(column));
  const rowsOf = (file: string, name: string, { analysis }: RowRun): unknown[] =>
    db.prepare(`SELECT ${columnsOf(name).join()} FROM ${file}.${name} WHERE analysis = ?`).all(analysis);
  // Pairs name their traits and anchors by number, so like rows mean the same only if those lists do.
  for (const names of ['analysis_traits', 'anchor_sets'])
    if (!isDeepStrictEqual(rowsOf('main', names, own), rowsOf('other', names, other))) return range(0, more);

  const differs = columnsOf(table).map((column) => `a.${column} IS NOT b.${column}`);
  const select = db.prepare<[number, number], number>(
    `SELECT a.rowid - ${own.firstRowId} FROM main.${table} a
     CROSS JOIN other.${table} b ON b.rowid = a.rowid + ${other.firstRowId - own.firstRowId}
     WHERE a.rowid >= ? AND a.rowid < ? AND (${differs.join(' OR ')})`,
  );
  const unlike = range(0, Math.ceil(fewer / ROWS_A_READ)).flatMap((read) =>
    select.pluck().all(own.firstRowId + read * ROWS_A_READ, own.firstRowId + Math.min(fewer, (read + 1) * ROWS_A_READ)),
  );
  return [...unlike, ...range(fewer, more)];
}

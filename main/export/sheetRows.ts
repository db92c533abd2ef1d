// A block of a result's rows as a sheet's XML. This runs on the workers, several blocks at once.
import { readRows, type RowsToExport } from './rows.ts';
import { rowXml, type Link, type SheetColumn, type WrittenRows } from './sheetXml.ts';

export interface SheetRowsInput {
  rows: RowsToExport;
  /** Its first row's place in the table, from 0. */
  first: number;
  rowsASheet: number;
  columns: SheetColumn[];
  logs: Map<number, Link>;
}

/** One run of rows for each sheet that the block falls on. */
export function readSheetRows({ rows, first, rowsASheet, columns, logs }: SheetRowsInput): WrittenRows[] {
  // Each is encoded at once: thousands of unfinished strings would keep the garbage collector busy.
  const lines = readRows(rows).map(({ pair, cells }, i) =>
    Buffer.from(
      rowXml(2 + ((first + i) % rowsASheet), logs.has(pair) ? [...cells, logs.get(pair)] : cells, columns, false),
    ),
  );
  const bySheet = Map.groupBy(lines, (_, i) => Math.floor((first + i) / rowsASheet));
  return Array.from(bySheet.values(), (own) => ({ xml: Buffer.concat(own), count: own.length }));
}

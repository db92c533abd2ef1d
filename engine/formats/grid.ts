import { range } from '../numerics/lists.ts';
import type { Problem } from '../words/userError.ts';
import type { DecimalMark } from './numbers.ts';

/** A rectangle of trimmed text cells, header first, that remembers where in its file each cell was. */
export interface Grid {
  file: string;
  rows: string[][];
  /** The file's numbering of the grid's rows and columns. In a transposed grid, rows are the file's columns. */
  rowNumbers: number[];
  columnNumbers: number[];
  transposed: boolean;
  decimalMark: DecimalMark;
  notes: string[];
}

export function transpose(grid: Grid): Grid {
  return {
    ...grid,
    rows: grid.rows[0].map((_, column) => grid.rows.map((row) => row[column])),
    rowNumbers: grid.columnNumbers,
    columnNumbers: grid.rowNumbers,
    transposed: !grid.transposed,
  };
}

export function bodyRows(grid: Grid): number[] {
  return range(1, grid.rows.length);
}

/** One column's cells, without the header. */
export function columnCells(grid: Grid, column: number): string[] {
  return grid.rows.slice(1).map((row) => row[column]);
}

/** At most about `most` items, evenly spread: enough to recognise a table of any size. */
export function spreadSample<T>(items: T[], most: number): T[] {
  const step = Math.ceil(items.length / most);
  return items.filter((_, i) => i % step === 0);
}

export function cellProblem(grid: Grid, row: number, column: number, message: string, remedy: string): Problem {
  const [fileRow, fileColumn] = [grid.rowNumbers[row], grid.columnNumbers[column]];
  const place = grid.transposed ? { row: fileColumn, column: fileRow } : { row: fileRow, column: fileColumn };
  return { file: grid.file, ...place, message, remedy };
}

/** A cell as messages show it: quoted, and cut short if it is long. */
export function quoted(cell: string): string {
  return `"${cell.length > 40 ? `${cell.slice(0, 40)}…` : cell}"`;
}

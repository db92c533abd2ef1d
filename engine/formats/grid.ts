import { range } from '../numerics/lists.ts';
import type { Problem } from '../words/userError.ts';
import type { DecimalMark } from './numbers.ts';

/** A rectangle of trimmed text cells that remembers where in its file each was. Row 0 is the header. */
export interface Grid {
  file: string;
  header: string[];
  cell(row: number, column: number): string;
  /** The file's numbering of the grid's rows and columns. In a transposed grid, rows are the file's columns. */
  rowNumbers: number[];
  columnNumbers: number[];
  transposed: boolean;
  decimalMark: DecimalMark;
  notes: string[];
}

// These views copy no cells.

export function transpose(grid: Grid): Grid {
  return {
    ...grid,
    header: grid.rowNumbers.map((_, row) => grid.cell(row, 0)),
    cell: (row, column) => grid.cell(column, row),
    rowNumbers: grid.columnNumbers,
    columnNumbers: grid.rowNumbers,
    transposed: !grid.transposed,
  };
}

/** The header, and then these rows. */
export function pickRows(grid: Grid, body: number[]): Grid {
  const rows = [0, ...body];
  return {
    ...grid,
    cell: (row, column) => grid.cell(rows[row], column),
    rowNumbers: rows.map((row) => grid.rowNumbers[row]),
  };
}

export function pickColumns(
  grid: Grid,
  columns: number[],
  header = columns.map((column) => grid.header[column]),
): Grid {
  return {
    ...grid,
    header,
    cell: (row, column) => (row === 0 ? header[column] : grid.cell(row, columns[column])),
    columnNumbers: columns.map((column) => grid.columnNumbers[column]),
  };
}

export function bodyRows(grid: Grid): number[] {
  return range(1, grid.rowNumbers.length);
}

export function allColumns(grid: Grid): number[] {
  return range(0, grid.header.length);
}

/** One column's cells, without the header. */
export function columnCells(grid: Grid, column: number): string[] {
  return bodyRows(grid).map((row) => grid.cell(row, column));
}

export function rowCells(grid: Grid, row: number): string[] {
  return grid.header.map((_, column) => grid.cell(row, column));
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

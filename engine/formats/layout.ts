// Finds the table among a file's rows, past the titles, comments and margins that people put around it.
import { range } from '../numerics/lists.ts';
import { counted, listed } from '../words/numbers.ts';
import { UserError, type Problem } from '../words/userError.ts';
import { findDecimalMark } from './decimalMark.ts';
import type { Grid } from './grid.ts';
import { checkLimit, MOST_CELLS } from './limits.ts';
import type { Line } from './line.ts';
import { isMissing, resemblesNumber } from './numbers.ts';
import type { TableChoices } from './options.ts';

/** The rows of a text file or of a workbook's sheet, which has no delimiter. */
export interface Sheet {
  file: string;
  lines: Line[];
  delimiter?: string;
}

export const MOST_TITLE_ROWS = 50;

/** Text where the line below has numbers, and no numbers of its own. */
function headsNumbers(line: Line | undefined, below: Line | undefined): boolean {
  if (!line || !below) return false;
  const cells = line.cells();
  if (cells.slice(1).some(resemblesNumber)) return false;
  return cells.some((cell, column) => column > 0 && !isMissing(cell) && resemblesNumber(below.at(column)));
}

function findHeader(lines: Line[], delimiter: string | undefined): number {
  const opening = lines.slice(0, 2 * MOST_TITLE_ROWS);
  const margin = Math.min(...opening.slice(-5).map((line) => line.cells().findIndex(Boolean)));
  const widths = opening.slice(Math.floor(opening.length / 2)).map(({ filledWidth }) => filledWidth);
  // Beside the table of a sheet there may be the odd remark or sum.
  const usual = widths.sort((a, b) => b - a)[Math.ceil(widths.length / 10)];
  const width = (!delimiter && usual > margin + 1 ? usual : widths[0]) - margin;
  const header = opening.findIndex((line, i) => {
    const filled = line.cells().filter(Boolean).length;
    const headerFollows = headsNumbers(lines[i + 1], lines[i + 2]);
    if (line.at(0).startsWith('#')) return filled === width && !headerFollows && !lines[i + 1]?.at(0).startsWith('#');
    if (filled >= width || filled >= Math.max(5, 0.75 * width)) return true;
    // A lone cell is a title, unless it is the one column name that R writes above row names and values.
    if (filled === 1) return width === 2 && !headerFollows && resemblesNumber(lines[i + 1]?.at(margin + 1) ?? '');
    return filled >= width / 2 && !headerFollows && (filled >= width - 1 || line.length >= width);
  });
  return Math.max(0, header);
}

function raggedRows(file: string, body: Line[], width: number): Problem[] {
  return body
    .filter((line) => line.length < width || line.filledWidth > width)
    .map(({ number, length }) => ({
      file,
      row: number,
      column: Math.min(length, width) + 1,
      message: `This row has ${counted(length, 'cell')}, but the header has ${width}.`,
      remedy:
        'Give it one cell a column: leave missing values blank, and put quotes around text that holds the separator.',
    }));
}

/** A later row that repeats much of the header, but not all, begins another table. */
function secondHeaders(file: string, top: Line, body: Line[]): Problem[] {
  const names = new Set(top.cells().map((cell) => cell.toLowerCase()));
  const isHeading = (cell: string): boolean => /\p{L}/u.test(cell) && names.has(cell.toLowerCase());
  return body
    .filter((line) => isHeading(line.at(0)) && line.at(0).toLowerCase() === top.at(0).toLowerCase())
    .filter((line) => line.cells().filter(isHeading).length >= Math.max(2, top.filledWidth / 2))
    .map(({ number }) => ({
      file,
      row: number,
      message: `This row looks like a second header, and differs from row ${top.number}.`,
      remedy: 'Give the rows below it the same columns, or a file or sheet of their own.',
    }));
}

export function layOut({ file, lines, delimiter }: Sheet, choices: TableChoices = {}): Grid {
  if (lines.length === 0)
    throw new UserError({ file, message: 'The file is empty.', remedy: 'Check that it was saved or copied whole.' });
  const { headerRow } = choices;
  const start = headerRow ? lines.findIndex(({ number }) => number === headerRow) : findHeader(lines, delimiter);
  if (start < 0)
    throw new UserError({
      file,
      row: headerRow,
      message: 'This row is blank.',
      remedy: 'Choose another as the header.',
    });
  const top = lines[start];
  const isRemark = (line: Line): boolean => line.filledWidth === 1 && top.filledWidth > 1 && /^#|\s/.test(line.text);
  const repeatsHeader = ({ text }: Line): boolean =>
    text.length === top.text.length && text.toLowerCase() === top.text.toLowerCase();
  const skipped = new Set([
    ...lines.slice(0, start),
    ...lines.slice(start + 1).filter((line) => isRemark(line) || repeatsHeader(line)),
  ]);
  const body = lines.filter((line) => line !== top && !skipped.has(line));

  // R leaves the row names' column out of the header.
  const oneShort = delimiter && body.length > 0 && body.every(({ length }) => length === top.length + 1);
  const shift = Number(Boolean(oneShort) && body.some((line) => line.filledWidth === line.length));
  const width = top.filledWidth + shift;
  const problems = [...secondHeaders(file, top, body), ...(delimiter ? raggedRows(file, body, width) : [])];
  if (problems.length > 0) throw new UserError(problems);

  const columns = range(0, width).filter((column) => top.at(column - shift) || body.some((line) => line.at(column)));
  checkLimit(file, columns.length * body.length, MOST_CELLS, 'cells');
  const header = columns.map((column) => top.at(column - shift));
  const decimalMark = findDecimalMark(file, body, delimiter, choices.decimal);
  const notes = decimalMark === ',' || decimalMark === 'stated comma' ? ['Read commas as decimal marks.'] : [];
  const rowsOf = (some: Line[]): string => listed(some.map(({ number }) => String(number)));
  if (skipped.size > 0) notes.push(`Skipped as titles or remarks: row ${rowsOf([...skipped])}.`);
  const overhanging = body.filter((line) => line.filledWidth > width);
  if (overhanging.length > 0)
    notes.push(`Left out cells to the right of the last heading: row ${rowsOf(overhanging)}.`);
  const kept = body.filter((line) => line.filledWidth <= width || columns.some((column) => line.at(column)));
  return {
    file,
    header,
    cell: (row, column) => (row === 0 ? header[column] : kept[row - 1].at(columns[column])),
    rowNumbers: [top, ...kept].map(({ number }) => number),
    columnNumbers: columns.map((column) => column + 1),
    transposed: false,
    decimalMark,
    notes,
  };
}

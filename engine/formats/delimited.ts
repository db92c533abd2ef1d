// Text tables as people save them: any common separator, with titles, comments and blank rows around the data.
import Papa from 'papaparse';
import { range } from '../numerics/lists.ts';
import { counted, listed } from '../words/numbers.ts';
import { UserError, type Problem } from '../words/userError.ts';
import type { Grid } from './grid.ts';
import { findDecimalMark, isMissing, resemblesNumber } from './numbers.ts';

interface Line {
  number: number;
  cells: string[];
}

/** In order of preference, as decimal commas can split rows just as evenly as the true separator. */
const DELIMITERS = ['\t', ';', '|', ','];
const MOST_TITLE_ROWS = 50;

function commonest(widths: number[]): number {
  const groups = [...Map.groupBy(widths, (width) => width)];
  return groups.sort(([a, as], [b, bs]) => bs.length - as.length || b - a)[0]?.[0] ?? 0;
}

function findDelimiter(text: string): string | undefined {
  const opening = text.split('\n', 2 * MOST_TITLE_ROWS).join('\n');
  const evenness = DELIMITERS.map((delimiter) => {
    const widths = Papa.parse<string[]>(opening, { delimiter, skipEmptyLines: 'greedy' }).data.map((row) => row.length);
    const usual = commonest(widths.filter((width) => width > 1));
    const even = widths.filter((width) => width > 1 && Math.abs(width - usual) <= 1).length;
    return even >= Math.min(2, widths.length) && even >= widths.length / 4 ? even : 0;
  });
  return Math.max(...evenness) > 0 ? DELIMITERS[evenness.indexOf(Math.max(...evenness))] : undefined;
}

/** Runs of spaces count as one separator, and spaces after any other would hide an opening quote. */
function withoutPadding(text: string, delimiter: string): string {
  if (delimiter === ' ')
    return text.replace(/("[^"\n]*")| +/g, (_, cell?: string) => cell ?? ' ').replace(/^ | $/gm, '');
  return text.includes(' "') ? text.replace(new RegExp(`(?<=^|[${delimiter}]) *("(?:[^"]|"")*")`, 'gm'), '$1') : text;
}

/** The non-blank lines, split into trimmed cells. */
function splitLines(file: string, original: string): { lines: Line[]; delimiter: string } {
  let text = original.includes('\r') ? original.replace(/\r+\n?/g, '\n') : original;
  const delimiter = findDelimiter(text) ?? ' ';
  text = withoutPadding(text, delimiter);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  if (errors.length > 0) {
    const row = (errors[0].row ?? 0) + 1;
    throw new UserError({
      file,
      row,
      message: 'A quotation mark opens a cell but does not close it.',
      remedy: 'Remove or close it.',
    });
  }
  const lines = data.map((cells, i) => ({ number: i + 1, cells: cells.map((cell) => cell.trim()) }));
  return { lines: lines.filter(({ cells }) => cells.some(Boolean)), delimiter };
}

function filledWidth({ cells }: Line): number {
  return cells.findLastIndex(Boolean) + 1;
}

/** Text where the line below has numbers, and no numbers of its own. */
function headsNumbers(line: Line | undefined, below: Line | undefined): boolean {
  if (!line || !below || line.cells.slice(1).some(resemblesNumber)) return false;
  return line.cells.some(
    (cell, column) => column > 0 && !isMissing(cell) && resemblesNumber(below.cells[column] ?? ''),
  );
}

function findHeader(lines: Line[]): number {
  const opening = lines.slice(0, 2 * MOST_TITLE_ROWS);
  const margin = Math.min(...opening.slice(-5).map(({ cells }) => cells.findIndex(Boolean)));
  const width = Math.max(...opening.slice(Math.floor(opening.length / 2)).map(filledWidth)) - margin;
  const header = opening.findIndex((line, i) => {
    const filled = line.cells.filter(Boolean).length;
    const headerFollows = headsNumbers(lines[i + 1], lines[i + 2]);
    if (line.cells[0].startsWith('#'))
      return filled === width && !headerFollows && !lines[i + 1]?.cells[0].startsWith('#');
    if (filled === width || filled >= Math.max(5, 0.75 * width)) return true;
    // A lone cell is a title, unless it is the one column name that R writes above row names and values.
    if (filled === 1) return width === 2 && !headerFollows && resemblesNumber(lines[i + 1]?.cells[margin + 1] ?? '');
    return filled >= width / 2 && !headerFollows && (filled >= width - 1 || line.cells.length >= width);
  });
  return Math.max(0, header);
}

function raggedRows(file: string, body: Line[], width: number): Problem[] {
  return body
    .filter((line) => line.cells.length < width || filledWidth(line) > width)
    .map(({ number, cells }) => ({
      file,
      row: number,
      column: Math.min(cells.length, width) + 1,
      message: `This row has ${counted(cells.length, 'cell')}, but the header has ${width}.`,
      remedy:
        'Give it one cell a column: leave missing values blank, and put quotes around text that holds the separator.',
    }));
}

export function parseDelimited(file: string, text: string): Grid {
  if (text.includes('\0')) {
    throw new UserError({
      file,
      message: 'This is not a text table.',
      remedy: 'Save it as CSV or tab-separated text.',
    });
  }
  const { lines, delimiter } = splitLines(file, text);
  if (lines.length === 0)
    throw new UserError({ file, message: 'The file is empty.', remedy: 'Check that it was saved or copied whole.' });
  const start = findHeader(lines);
  const header = lines[start];
  const isRemark = (line: Line): boolean =>
    filledWidth(line) === 1 && filledWidth(header) > 1 && /^#|\s/.test(line.cells[0]);
  const repeatsHeader = ({ cells }: Line): boolean => header.cells.every((cell, column) => cell === cells[column]);
  const skipped = new Set([
    ...lines.slice(0, start),
    ...lines.slice(start + 1).filter((line) => isRemark(line) || repeatsHeader(line)),
  ]);
  const body = lines.filter((line) => line !== header && !skipped.has(line));

  // R leaves the row names' column out of the header.
  const oneShort = body.length > 0 && body.every(({ cells }) => cells.length === header.cells.length + 1);
  if (oneShort && body.some(({ cells }) => cells.at(-1))) header.cells.unshift('');
  const width = filledWidth(header);
  const problems = raggedRows(file, body, width);
  if (problems.length > 0) throw new UserError(problems);

  const kept = [header, ...body];
  const columns = range(0, width).filter((column) => kept.some(({ cells }) => cells[column]));
  const rows = kept.map(({ cells }) =>
    cells.length === columns.length ? cells : columns.map((column) => cells[column]),
  );
  const decimalMark = findDecimalMark(rows, delimiter);
  const notes = decimalMark === ',' ? ['Read commas as decimal marks.'] : [];
  if (skipped.size > 0)
    notes.push(`Skipped as titles or remarks: row ${listed([...skipped].map(({ number }) => String(number)))}.`);
  return {
    file,
    rows,
    rowNumbers: kept.map(({ number }) => number),
    columnNumbers: columns.map((column) => column + 1),
    transposed: false,
    decimalMark,
    notes,
  };
}

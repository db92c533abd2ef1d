// Splits text into cells, at whichever common separator it was saved with.
import Papa from 'papaparse';
import { UserError } from '../words/userError.ts';
import type { Grid } from './grid.ts';
import { layOut, MOST_TITLE_ROWS, type Sheet } from './layout.ts';
import { checkLimit, LARGEST_TABLE_BYTES, MOST_CELLS, MOST_ROWS } from './limits.ts';
import { Line } from './line.ts';
import { readBytes, type Source } from './source.ts';
import { textPieces } from './text.ts';

/** In order of preference, as decimal commas can split rows just as evenly as the true separator. */
const DELIMITERS = ['\t', ';', '|', ','];
/** Enough text to find the separator in, however wide the table. */
const OPENING = { lines: 2 * MOST_TITLE_ROWS, characters: 1e6, leastLines: 12 };

/** A quoted cell that goes on for longer than this was never closed. */
const LONGEST_QUOTED = 1e6;

function commonest(widths: number[]): number {
  const groups = [...Map.groupBy(widths, (width) => width)];
  return groups.sort(([a, as], [b, bs]) => bs.length - as.length || b - a)[0]?.[0] ?? 0;
}

function findDelimiter(opening: string): string {
  const evenness = DELIMITERS.map((delimiter) => {
    if (!opening.includes(delimiter)) return 0;
    const widths = Papa.parse<string[]>(opening, { delimiter, skipEmptyLines: 'greedy' }).data.map((row) => row.length);
    const usual = commonest(widths.filter((width) => width > 1));
    const even = widths.filter((width) => width > 1 && Math.abs(width - usual) <= 1).length;
    return even >= Math.min(2, widths.length) && even >= widths.length / 4 ? even : 0;
  });
  return Math.max(...evenness) > 0 ? DELIMITERS[evenness.indexOf(Math.max(...evenness))] : ' ';
}

/** Runs of spaces count as one separator, and spaces after any other would hide an opening quote. */
function withoutPadding(text: string, delimiter: string): string {
  if (delimiter === ' ')
    return text.replace(/("[^"\n]*")|[ \t]{2,}|\t/g, (_, cell?: string) => cell ?? ' ').replace(/^ | $/gm, '');
  return text.includes(' "') ? text.replace(new RegExp(`(?<=^|[${delimiter}]) *("(?:[^"]|"")*")`, 'gm'), '$1') : text;
}

/** The same pieces, the first of them long enough to be an opening. */
function* withOpening(pieces: Iterable<string>): Generator<string> {
  let opening: string | null | undefined;
  for (const piece of pieces) {
    if (opening === null) yield piece;
    else opening = opening === undefined ? piece : `${opening}\n${piece}`;
    if (
      opening &&
      opening.length > OPENING.characters &&
      opening.split('\n', OPENING.lines).length > OPENING.leastLines
    ) {
      yield opening;
      opening = null;
    }
  }
  if (opening) yield opening;
}

/** The lines that are not blank. `pieces` are runs of whole lines. */
export function splitLines(file: string, pieces: Iterable<string>, stated?: string): Sheet {
  const lines: Line[] = [];
  let delimiter = stated;
  let [rows, cellCount] = [0, 0];
  /** A piece that ended inside a quoted cell, which the next may close. */
  let unclosed: { text: string; carried: number; error: UserError } | undefined;
  for (const piece of withOpening(pieces)) {
    if (piece.includes('\0'))
      throw new UserError({ file, message: 'This is not a table.', remedy: 'Save it as CSV or as an .xlsx workbook.' });
    delimiter ??= findDelimiter(piece.split('\n', OPENING.lines).join('\n'));
    const text = unclosed ? `${unclosed.text}\n${piece}` : piece;
    const { data, errors } = Papa.parse<string[]>(withoutPadding(text, delimiter), { delimiter, newline: '\n' });
    if (errors.length > 0) {
      const row = rows + (errors[0].row ?? 0) + 1;
      const message = 'A quotation mark opens a cell but does not close it.';
      const error = new UserError({ file, row, message, remedy: 'Remove or close it.' });
      const carried = unclosed ? unclosed.carried + piece.length : 0;
      if (unclosed && unclosed.carried > LONGEST_QUOTED) throw error;
      unclosed = { text, carried, error };
      continue;
    }
    unclosed = undefined;
    for (const cells of data.length > 0 ? data : [[]]) {
      const line = new Line(++rows, cells);
      if (line.text !== '') lines.push(line);
      cellCount += cells.length;
    }
    checkLimit(file, rows, MOST_ROWS, 'rows');
    checkLimit(file, cellCount, MOST_CELLS, 'cells');
  }
  if (unclosed) throw unclosed.error;
  return { file, lines, delimiter: delimiter ?? ',' };
}

export async function readLines(source: Source, delimiter?: string): Promise<Sheet> {
  const bytes = await readBytes(source, LARGEST_TABLE_BYTES);
  const pieces = textPieces(source.file, bytes, source.report);
  bytes.buffer.transfer(0);
  return splitLines(source.file, pieces, delimiter);
}

/** Text whose lines end in \n. */
export function parseDelimited(file: string, text: string): Grid {
  return layOut(splitLines(file, [text]));
}

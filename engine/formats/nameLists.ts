import { UserError } from '../words/userError.ts';
import { bodyRows, cellProblem, quoted, type Grid } from './grid.ts';
import { CHROMOSOME_HEADING, heading, MARKER_HEADING, TRAIT_HEADING } from './headings.ts';
import { isMissing, parseNumber } from './numbers.ts';

const ALSO_HEADED: Partial<Record<string, RegExp>> = {
  trait: TRAIT_HEADING,
  marker: MARKER_HEADING,
  chr: CHROMOSOME_HEADING,
  pos: /^((pos|position)( ?(cm|mb))?|cm|mb)$/,
  source: /^(source|from|regulator)$/,
  target: /^(target|to)$/,
  module: /^(module( ?(colou?rs?|labels?|name))?|colou?r|cluster)$/,
};

/** The rows of a table with these headings, such as source and target, and with any of `optional` that it has. */
export function readNamedColumns<Name extends string>(
  grid: Grid,
  names: readonly Name[],
  optional: string[] = [],
): Record<Name, string>[] {
  const columnOf = (name: string): number =>
    grid.header.findIndex((cell) => (ALSO_HEADED[name] ?? new RegExp(`^${name}$`)).test(heading(cell)));
  const columns = names.map(columnOf);
  if (columns.includes(-1) || grid.rowNumbers.length < 2) {
    throw new UserError(
      cellProblem(grid, 0, 0, `This table needs columns headed ${names.join(' and ')}, with rows below.`, 'Add them.'),
    );
  }
  // An anchor under another heading would otherwise be passed over, and the pair tested somewhere else.
  const unread = grid.header.findIndex((cell) => /^(locus|loci|anchor|marker|qtl|peak)\b/.test(heading(cell)));
  if (optional.includes('chr') && columnOf('chr') < 0 && unread >= 0) {
    throw new UserError(
      cellProblem(
        grid,
        0,
        unread,
        `Anchors cannot be read from ${quoted(grid.header[unread])}.`,
        'Give columns chr and pos, or remove it.',
      ),
    );
  }
  const blanks = bodyRows(grid).flatMap((row) =>
    columns.flatMap((column, i) =>
      grid.cell(row, column)
        ? []
        : [cellProblem(grid, row, column, `The ${names[i]} is blank.`, 'Fill it in, or delete the row.')],
    ),
  );
  if (blanks.length > 0) throw new UserError(blanks.slice(0, 20));
  const wanted = [...new Set([...names, ...optional])].map((name) => [name, columnOf(name)] as const);
  const valueOf = (name: string, row: number, column: number): string => {
    const cell = grid.cell(row, column);
    const value = name === 'pos' ? String(parseNumber(cell, grid.decimalMark)) : cell;
    if (name === 'pos' && value === 'NaN')
      throw new UserError(cellProblem(grid, row, column, `${quoted(cell)} is not a position.`, 'Write a number.'));
    return value;
  };
  const given = (name: string, cell = ''): boolean => names.includes(name as Name) || !isMissing(cell);
  return bodyRows(grid).map(
    (row) =>
      Object.fromEntries(
        wanted.flatMap(([name, column]) =>
          given(name, grid.cell(row, column)) ? [[name, valueOf(name, row, column)]] : [],
        ),
      ) as Record<Name, string>,
  );
}

/** One name a line, perhaps quoted, perhaps under a heading such as gene, and perhaps with other columns after it. */
export function parseNameList(text: string, firstColumn: boolean): string[] {
  const cell = firstColumn ? /^"([^"]*)"|^[^,;\t]*/ : /^"(.*)"$|.*/;
  const lines = text.trim().split(/[\r\n]+/);
  // A single line has no columns: it is the list itself.
  const names = (firstColumn && lines.length === 1 ? (lines[0].match(/\s*"[^"]*"|[^,;\t]+/g) ?? []) : lines)
    .map((line) => cell.exec(line.trim())!)
    .map(([whole, inQuotes]) => (inQuotes ?? whole).trim())
    .filter((name) => name && !name.startsWith('#'));
  const headed = TRAIT_HEADING.test(heading(names[0] ?? '')) || /^(regulators?|source|name)$/i.test(names[0]);
  return [...new Set(headed ? names.slice(1) : names)];
}

import { UserError } from '../words/userError.ts';
import { bodyRows, cellProblem, type Grid } from './grid.ts';
import { heading, MARKER_HEADING, TRAIT_HEADING } from './headings.ts';

const ALSO_HEADED: Partial<Record<string, RegExp>> = {
  trait: TRAIT_HEADING,
  marker: MARKER_HEADING,
  source: /^(source|from)$/,
  target: /^(target|to)$/,
  module: /^(module( ?(colou?rs?|labels?|name))?|colou?r|cluster)$/,
};

/** The rows of a table with these headings, such as source and target. Other columns are ignored. */
export function readNamedColumns<Name extends string>(grid: Grid, names: readonly Name[]): Record<Name, string>[] {
  const columns = names.map((name) =>
    grid.rows[0].findIndex((cell) => (ALSO_HEADED[name] ?? new RegExp(`^${name}$`)).test(heading(cell))),
  );
  if (columns.includes(-1) || grid.rows.length < 2) {
    throw new UserError(
      cellProblem(grid, 0, 0, `This table needs columns headed ${names.join(' and ')}, with rows below.`, 'Add them.'),
    );
  }
  const blanks = bodyRows(grid).flatMap((row) =>
    columns.flatMap((column, i) =>
      grid.rows[row][column]
        ? []
        : [cellProblem(grid, row, column, `The ${names[i]} is blank.`, 'Fill it in, or delete the row.')],
    ),
  );
  if (blanks.length > 0) throw new UserError(blanks.slice(0, 20));
  return grid.rows
    .slice(1)
    .map((row) => Object.fromEntries(names.map((name, i) => [name, row[columns[i]]])) as Record<Name, string>);
}

/** One name a line, perhaps quoted, perhaps under a heading such as gene. */
export function parseNameList(text: string): string[] {
  const names = text
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(/^"(.*)"$/, '$1'))
    .filter((line) => line && !line.startsWith('#'));
  return TRAIT_HEADING.test(heading(names[0] ?? '')) ? names.slice(1) : names;
}

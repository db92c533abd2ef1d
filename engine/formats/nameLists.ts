import { UserError } from '../words/userError.ts';
import { bodyRows, cellProblem, type Grid } from './grid.ts';
import { heading } from './headings.ts';

/** The rows of a table with these headings, such as source and target. Other columns are ignored. */
export function readNamedColumns<Name extends string>(grid: Grid, names: readonly Name[]): Record<Name, string>[] {
  const columns = names.map((name) => grid.rows[0].findIndex((cell) => heading(cell) === name));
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

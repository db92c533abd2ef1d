import { UserError } from '../words/userError.ts';
import { bodyRows, cellProblem, type Grid } from './grid.ts';
import { CHROMOSOME_HEADING, heading, MARKER_HEADING, TRAIT_HEADING } from './headings.ts';

const ALSO_HEADED: Partial<Record<string, RegExp>> = {
  trait: TRAIT_HEADING,
  marker: MARKER_HEADING,
  chr: CHROMOSOME_HEADING,
  pos: /^(pos|position|cm)$/,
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
    grid.rows[0].findIndex((cell) => (ALSO_HEADED[name] ?? new RegExp(`^${name}$`)).test(heading(cell)));
  const columns = names.map(columnOf);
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
  const wanted = [...new Set([...names, ...optional])].map((name) => [name, columnOf(name)] as const);
  const valueOf = (name: string, cell: string): string =>
    name === 'pos' && grid.decimalMark === ',' ? cell.replace(',', '.') : cell;
  return grid.rows
    .slice(1)
    .map(
      (row) =>
        Object.fromEntries(
          wanted.flatMap(([name, column]) =>
            row[column] && row[column] !== 'NA' ? [[name, valueOf(name, row[column])]] : [],
          ),
        ) as Record<Name, string>,
    );
}

/** One name a line, perhaps quoted, perhaps under a heading such as gene, and perhaps with other columns after it. */
export function parseNameList(text: string, firstColumn: boolean): string[] {
  const cell = firstColumn ? /^"([^"]*)"|^[^,;\t]*/ : /^"(.*)"$|.*/;
  const names = text
    .split(/[\r\n]+/)
    .map((line) => cell.exec(line.trim())!)
    .map(([whole, quoted]) => (quoted ?? whole).trim())
    .filter((name) => name && !name.startsWith('#'));
  const headed = TRAIT_HEADING.test(heading(names[0] ?? '')) || /^(regulators?|source|name)$/i.test(names[0]);
  return [...new Set(headed ? names.slice(1) : names)];
}

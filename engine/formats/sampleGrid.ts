// Turns a table so that each sample is a row, and tells the samples from what only describes the columns.
import { looseKey } from '../study/nearMatches.ts';
import { nameKey, type SampleTable } from '../study/tables.ts';
import { counted } from '../words/numbers.ts';
import { UserError, type Problem } from '../words/userError.ts';
import { allColumns, bodyRows, cellProblem, columnCells, pickColumns, quoted, transpose, type Grid } from './grid.ts';
import { heading, isAnnotationHeading } from './headings.ts';
import { isMissing, resemblesNumber } from './numbers.ts';
import type { ColumnKind, Rules } from './options.ts';
import {
  areNumbered,
  findIdColumn,
  findNameColumn,
  findRivalIds,
  isRowNumbering,
  sampleShare,
  type KnownNames,
  type SampleAxis,
} from './sampleAxis.ts';

export interface SampleGrid {
  grid: Grid;
  ids: string[];
  /** The heading of the file's column that names its rows. */
  idColumn?: string;
  /** The ids are only the rows' numbers. */
  numbered: boolean;
  /** The grid's row for each id, the rows that describe columns instead, and the columns that hold data. */
  rows: number[];
  annotationRows: number[];
  columns: number[];
}

/** Looks up what the user, or the format, says that a column is. */
export function kindsOf({ columns = {} }: Rules): (name: string) => ColumnKind | undefined {
  const exact = new Map(Object.entries(columns));
  const loose = new Map([...exact].map(([name, kind]) => [nameKey(name), kind]));
  return (name) => (exact.size === 0 ? undefined : (exact.get(name) ?? loose.get(nameKey(name))));
}

/** Checks that each row has an id, and one of its own unless there are replicates, and returns the ids. */
export function readIds(grid: Grid, rows: number[], idColumn: number, rules: Rules, problems: Problem[]): string[] {
  const firstRow = new Map<string, number>();
  const line = grid.transposed ? 'column' : 'row';
  const repeats: number[] = [];
  const ids = rows.map((row) => {
    const id = grid.cell(row, idColumn);
    if (isMissing(id)) {
      const remedy = `Fill in its id, or delete the ${line}.`;
      problems.push(cellProblem(grid, row, idColumn, `This ${line} has data but no sample id.`, remedy));
    } else if (firstRow.has(nameKey(id))) repeats.push(row);
    else firstRow.set(nameKey(id), row);
    return id;
  });
  if (rules.replicates || repeats.length === 0) return ids;

  const otherwise = grid.transposed
    ? 'Otherwise correct the id.'
    : `Otherwise correct the id, or choose an id column other than ${quoted(grid.header[idColumn])} (--id-column).`;
  const remedy = `If these are replicates, say how to combine them (--replicates mean, median, sum or first). ${otherwise}`;
  const named = repeats.length > 5 ? repeats.slice(0, 1) : repeats;
  const others =
    repeats.length > 5 ? ` In all, ${counted(rows.length, line)} name ${counted(firstRow.size, 'sample')}.` : '';
  for (const row of named) {
    const id = grid.cell(row, idColumn);
    const message = `Sample ${quoted(id)} is also in ${line} ${grid.rowNumbers[firstRow.get(nameKey(id))!]}.${others}`;
    problems.push(cellProblem(grid, row, idColumn, message, remedy));
  }
  return ids;
}

function withNamesFirst(grid: Grid, chosen: string | undefined): Grid {
  const names = findNameColumn(grid, chosen);
  const rows = bodyRows(grid);
  const others = allColumns(grid).filter((column) => column !== names && !isRowNumbering(grid, column, rows));
  return pickColumns(grid, [names, ...others]);
}

/** Either fault would join values to the wrong animal, or lose one, and show nowhere. */
function checkIdColumn(grid: Grid, idColumn: number, known: KnownNames, rules: Rules): void {
  const [first, others] = [grid.header[idColumn], grid.header.filter((_, column) => column !== idColumn)];
  const isSample = sampleShare([first], known) > 0 || areNumbered([first, ...columnCells(grid, idColumn)]);
  if (isSample && /\d/.test(first) && !rules.headerRow && others.filter(resemblesNumber).length >= others.length / 2) {
    const remedy = 'Add a row of column names above it. If it is the header after all, say so (--header-row).';
    throw new UserError(
      cellProblem(grid, 0, idColumn, `This row looks like sample ${quoted(first)}, not a header.`, remedy),
    );
  }
  const rival = findRivalIds(grid, idColumn, known);
  if (rival < 0) return;
  if (heading(grid.header[rival]) === heading(first)) {
    const message = 'These ids are in another order than the first, as if two tables stood side by side.';
    throw new UserError(cellProblem(grid, 0, rival, message, 'Put each table in a file or sheet of its own.'));
  }
  if (rules.idColumn) return;
  const message = `${quoted(first)} and ${quoted(grid.header[rival])} could each be the sample ids, and they disagree.`;
  throw new UserError(cellProblem(grid, 0, rival, message, 'Choose one (--id-column).'));
}

const MOST_LEADING_ANNOTATIONS = 20;

export function findSamples(
  original: Grid,
  axis: SampleAxis,
  known: KnownNames,
  rules: Rules,
  problems: Problem[],
): SampleGrid {
  const grid = axis === 'rows' ? original : transpose(withNamesFirst(original, rules.idColumn));
  const all = allColumns(grid);
  const idColumn = axis === 'rows' ? Math.max(0, findIdColumn(grid, all, known, rules.idColumn)) : 0;
  const kindOf = kindsOf(rules);
  const ids = ['', ...columnCells(grid, idColumn)];
  const isKnown = (row: number): boolean => known.samples.has(looseKey(ids[row]));
  const isHeadedSo = (row: number): boolean => isAnnotationHeading(ids[row]) && (axis === 'columns' || row <= 3);
  // Annotations come before the samples, so an unfamiliar heading between two of them, such as GC, is one too.
  const leading = axis === 'columns' ? bodyRows(grid).slice(0, Math.min(MOST_LEADING_ANNOTATIONS, ids.length / 2)) : [];
  const lastLeading = leading.findLast(isHeadedSo) ?? 0;
  const isAnnotation = (row: number): boolean => isHeadedSo(row) || (row < lastLeading && !isKnown(row));
  const rows = bodyRows(grid).filter((row) => !isAnnotation(row) && kindOf(ids[row]) !== 'ignore');
  if (rows.length === 0 || all.length < 2) {
    throw new UserError({
      file: grid.file,
      message: 'The table has no data.',
      remedy: 'It needs a header, sample ids and at least one column of values.',
    });
  }
  if (axis === 'rows') checkIdColumn(grid, idColumn, known, rules);
  const measurements = rows.every((row) => /^-?\d+[.,]\d+$|^$/.test(ids[row])) && sampleShare(ids, known) === 0;
  if (idColumn === 0 && measurements && !rules.idColumn) {
    const remedy =
      'Add the ids, headed "id", so that files can be joined safely, or choose their column (--id-column).';
    throw new UserError(cellProblem(grid, rows[0], 0, 'These look like measurements, not sample ids.', remedy));
  }
  return {
    grid,
    ids: readIds(grid, rows, idColumn, rules, problems),
    idColumn: grid.header[idColumn],
    numbered: axis === 'rows' && isRowNumbering(grid, idColumn, rows),
    rows,
    annotationRows: bodyRows(grid).filter(isAnnotation),
    columns: all.filter(
      (column) =>
        column !== idColumn && kindOf(grid.header[column]) !== 'ignore' && !isRowNumbering(grid, column, rows),
    ),
  };
}

/** What every table of samples starts from. */
export function sampleTableOf({
  grid,
  ids,
  numbered,
}: SampleGrid): Pick<SampleTable, 'file' | 'samples' | 'numbered' | 'replaces'> {
  return { file: grid.file, samples: ids, numbered, replaces: false };
}

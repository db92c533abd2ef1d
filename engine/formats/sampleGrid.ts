// Finds the samples in a table: whether they are its rows or its columns, and which cells name them.
import { range } from '../numerics/lists.ts';
import { nameKey, type SampleTable } from '../study/tables.ts';
import { UserError, type Problem } from '../words/userError.ts';
import { bodyRows, cellProblem, columnCells, quoted, transpose, type Grid } from './grid.ts';
import {
  CHROMOSOME_HEADING,
  heading,
  ID_HEADING,
  isAnnotationHeading,
  isAttributeHeading,
  looksLikeGeneId,
  looksLikeMarkerName,
  MARKER_HEADING,
  SAMPLE_HEADING,
  TRAIT_HEADING,
} from './headings.ts';
import { isMissing } from './numbers.ts';

export type SampleAxis = 'rows' | 'columns';

/** Names met in the project and in the other files of an import, as `nameKey`s. */
export interface KnownNames {
  samples: Set<string>;
  features: Set<string>;
}

/** A grid turned so that each sample is a row. */
export interface SampleGrid {
  grid: Grid;
  ids: string[];
  /** The ids are only the rows' numbers. */
  numbered: boolean;
  /** The grid's row for each id, the rows that describe columns instead, and the columns that hold data. */
  rows: number[];
  annotationRows: number[];
  columns: number[];
}

function share(cells: string[], test: (cell: string) => boolean): number {
  return cells.filter(test).length / Math.max(1, cells.length);
}

function knownShare(cells: string[], known: Set<string>): number {
  return share(cells, (cell) => known.has(nameKey(cell)));
}

function namedIdColumns(grid: Grid): number[] {
  const isId = (cell: string): boolean => SAMPLE_HEADING.test(heading(cell)) || ID_HEADING.test(heading(cell));
  return range(0, grid.rows[0].length).filter((column) => isId(grid.rows[0][column]));
}

/** Every name that could be one of this table's samples, whichever way it lies. */
export function possibleSampleNames(grid: Grid): string[] {
  return [...grid.rows[0].slice(1), ...[0, ...namedIdColumns(grid)].flatMap((column) => columnCells(grid, column))];
}

/** The column of sample ids: the one that matches known samples, else one headed as an id, else -1. */
export function findIdColumn(grid: Grid, columns: number[], known: Set<string>): number {
  const named = namedIdColumns(grid).filter((column) => columns.includes(column));
  const candidates = [...new Set([...named, ...columns.slice(0, 20), ...columns.slice(-2)])].map((column) => {
    const cells = columnCells(grid, column).filter(Boolean);
    const distinct = new Set(cells).size === cells.length;
    // Whole numbers match numeric ids by accident, so an unheaded column must match almost wholly.
    const matches = knownShare(cells, known);
    const trusted = named.includes(column) || column === 0 || (distinct && matches > 0.9);
    // Row numbers match ids 1, 2, 3 perfectly, in the wrong order, so any real column of ids must beat them.
    const weight = !trusted ? 0 : isRowNumbering(grid, column, bodyRows(grid)) ? 0.1 : 1;
    return { column, matches: weight * matches, distinct, named: named.includes(column) };
  });
  const headed = candidates
    .filter((candidate) => candidate.named)
    .sort((a, b) => b.matches - a.matches || +b.distinct - +a.distinct);
  if (headed[0]?.matches > 0) return headed[0].column;
  const matching = candidates.filter(({ matches }) => matches > 0).sort((a, b) => b.matches - a.matches);
  const firstIsNames = columns[0] === 0 && grid.rows[0][0] === '' && !headed[0]?.distinct;
  return matching[0]?.column ?? (firstIsNames ? 0 : (headed[0]?.column ?? -1));
}

/** Whether names differ only in their numbers, as sample ids usually do. */
function areNumbered(names: string[]): boolean {
  return names.length > 2 && new Set(names.map((name) => name.replace(/\d+/g, '0'))).size === 1;
}

export function findSampleAxis(grid: Grid, known: KnownNames): SampleAxis | undefined {
  const across = grid.rows[0].slice(1);
  const down = columnCells(grid, 0);
  const idColumn = Math.max(0, findIdColumn(grid, range(0, grid.rows[0].length), known.samples));
  const corner = heading(grid.rows[0][0]);
  const has = (cells: string[], test: (cell: string) => boolean): number => Number(cells.some(test));
  const isChromosome = (cell: string): boolean => CHROMOSOME_HEADING.test(heading(cell));
  // Strongest first; each is positive for rows and negative for columns.
  const clues = [
    () =>
      knownShare(columnCells(grid, idColumn), known.samples) +
      knownShare(across, known.features) -
      knownShare(across, known.samples) -
      knownShare(down, known.features),
    () => Math.round(share(across, looksLikeMarkerName) - share(down, looksLikeMarkerName)),
    () => Math.round(share(across, looksLikeGeneId) - share(down, looksLikeGeneId)),
    () => has(down, isChromosome) - has(across, isChromosome),
    () => has(across, isAttributeHeading) - has(down, isAttributeHeading),
    () => Number(SAMPLE_HEADING.test(corner)) - Number(MARKER_HEADING.test(corner) || TRAIT_HEADING.test(corner)),
    () =>
      Number(
        (ID_HEADING.test(corner) && areNumbered(down) >= areNumbered(across)) ||
          (areNumbered(down) && !areNumbered(across)),
      ),
  ];
  for (const clue of clues) {
    const leaning = clue();
    if (leaning !== 0) return leaning > 0 ? 'rows' : 'columns';
  }
  return undefined;
}

/** Checks that each row has an id of its own, and returns the ids. */
export function readIds(grid: Grid, rows: number[], idColumn: number, problems: Problem[]): string[] {
  const firstRow = new Map<string, number>();
  const line = grid.transposed ? 'column' : 'row';
  return rows.map((row) => {
    const id = grid.rows[row][idColumn];
    const earlier = firstRow.get(nameKey(id));
    if (isMissing(id)) {
      problems.push(
        cellProblem(
          grid,
          row,
          idColumn,
          `This ${line} has data but no sample id.`,
          `Fill in its id, or delete the ${line}.`,
        ),
      );
    } else if (earlier !== undefined) {
      const message = `Sample ${quoted(id)} is also in ${line} ${grid.rowNumbers[earlier]}.`;
      problems.push(
        cellProblem(
          grid,
          row,
          idColumn,
          message,
          `Keep one ${line} for each sample: average replicates, or correct the id.`,
        ),
      );
    } else {
      firstRow.set(nameKey(id), row);
    }
    return id;
  });
}

export function isRowNumbering(grid: Grid, column: number, rows: number[]): boolean {
  const start = Number(grid.rows[rows[0]]?.[column]);
  const unnamed = /^(|x|v1|index|no|row|unnamed 0)$/.test(heading(grid.rows[0][column]));
  return unnamed && start <= 1 && rows.every((row, i) => grid.rows[row][column] === String(start + i));
}

export function findSamples(original: Grid, axis: SampleAxis, known: KnownNames, problems: Problem[]): SampleGrid {
  const grid = axis === 'rows' ? original : transpose(original);
  const all = range(0, grid.rows[0].length);
  const idColumn = axis === 'rows' ? Math.max(0, findIdColumn(grid, all, known.samples)) : 0;
  const isAnnotation = (row: number): boolean =>
    isAnnotationHeading(grid.rows[row][idColumn]) && (axis === 'columns' || row <= 3);
  const rows = bodyRows(grid).filter((row) => !isAnnotation(row));
  if (rows.length === 0 || all.length < 2) {
    throw new UserError({
      file: grid.file,
      message: 'The table has no data.',
      remedy: 'It needs a header, sample ids and at least one column of values.',
    });
  }
  if (
    idColumn === 0 &&
    rows.every((row) => /^-?\d+[.,]\d+$|^$/.test(grid.rows[row][0])) &&
    knownShare(columnCells(grid, 0), known.samples) === 0
  ) {
    throw new UserError(
      cellProblem(
        grid,
        rows[0],
        0,
        'These look like measurements, not sample ids.',
        'Add the ids, headed "id", so that files can be joined safely.',
      ),
    );
  }
  return {
    grid,
    ids: readIds(grid, rows, idColumn, problems),
    numbered: axis === 'rows' && isRowNumbering(grid, idColumn, rows),
    rows,
    annotationRows: bodyRows(grid).filter(isAnnotation),
    columns: all.filter((column) => column !== idColumn && !isRowNumbering(grid, column, rows)),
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

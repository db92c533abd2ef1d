// Works out whether a table's samples are its rows or its columns, and which column names its rows.
import { looseKey } from '../study/nearMatches.ts';
import { allColumns, bodyRows, columnCells, type Grid } from './grid.ts';
import {
  CHROMOSOME_HEADING,
  heading,
  ID_HEADING,
  isAnnotationHeading,
  isAttributeHeading,
  isTraitNameHeading,
  looksLikeGeneId,
  looksLikeMarkerName,
  MARKER_HEADING,
  SAMPLE_HEADING,
  TRAIT_HEADING,
} from './headings.ts';
import { resemblesNumber } from './numbers.ts';
import { spreadSample } from '../numerics/lists.ts';

export type SampleAxis = 'rows' | 'columns';

/** Names met in the project and in the other files of an import: samples as `looseKey`s, the rest as `nameKey`s. */
export interface KnownNames {
  samples: Set<string>;
  features: Set<string>;
}

function share(cells: string[], test: (cell: string) => boolean): number {
  const some = spreadSample(cells, 5000);
  return some.filter(test).length / Math.max(1, some.length);
}

export function sampleShare(cells: string[], { samples }: KnownNames): number {
  return samples.size === 0 ? 0 : share(cells, (cell) => samples.has(looseKey(cell)));
}

function namedIdColumns(grid: Grid): number[] {
  const isId = (cell: string): boolean => SAMPLE_HEADING.test(heading(cell)) || ID_HEADING.test(heading(cell));
  return allColumns(grid).filter((column) => isId(grid.header[column]));
}

/** Every name that could be one of this table's samples, whichever way it lies. */
export function possibleSampleNames(grid: Grid): string[] {
  return [...grid.header.slice(1), ...[0, ...namedIdColumns(grid)].flatMap((column) => columnCells(grid, column))];
}

export function isRowNumbering(grid: Grid, column: number, rows: number[]): boolean {
  if (rows.length === 0 || !/^(|x|v1|index|no|order|row|unnamed 0)$/.test(heading(grid.header[column]))) return false;
  const start = Number(grid.cell(rows[0], column));
  return start <= 1 && rows.every((row, i) => grid.cell(row, column) === String(start + i));
}

/** The column that has this heading, in any letter case, or -1. */
export function columnHeaded(grid: Grid, name: string | undefined): number {
  if (name === undefined) return -1;
  const exact = grid.header.indexOf(name);
  return exact >= 0 ? exact : grid.header.findIndex((cell) => cell.toLowerCase() === name.toLowerCase());
}

/** The column of sample ids: the one chosen, else the one that matches known samples, else one headed as an id, else -1. */
export function findIdColumn(grid: Grid, columns: number[], known: KnownNames, chosen?: string): number {
  if (columns.includes(columnHeaded(grid, chosen))) return columnHeaded(grid, chosen);
  const named = namedIdColumns(grid).filter((column) => columns.includes(column));
  const candidates = [...new Set([...named, ...columns.slice(0, 20), ...columns.slice(-2)])].map((column) => {
    const cells = columnCells(grid, column).filter(Boolean);
    const distinct = new Set(cells).size === cells.length;
    // Whole numbers match numeric ids by accident, so an unheaded column must match almost wholly.
    const matches = sampleShare(cells, known);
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
  const firstIsNames = columns[0] === 0 && grid.header[0] === '' && !headed[0]?.distinct;
  return matching[0]?.column ?? (firstIsNames ? 0 : (headed[0]?.column ?? -1));
}

/** Another column headed as ids, which names the same samples in other rows; or -1. */
export function findRivalIds(grid: Grid, idColumn: number, known: KnownNames): number {
  const own = columnCells(grid, idColumn).map(looseKey);
  const ids = new Set(own);
  const isRival = (column: number): boolean => {
    const cells = columnCells(grid, column);
    const filled = cells.filter(Boolean);
    return (
      new Set(filled).size === filled.length &&
      cells.some((cell, row) => cell !== '' && looseKey(cell) !== own[row]) &&
      share(filled, (cell) => ids.has(looseKey(cell)) || known.samples.has(looseKey(cell))) > 0.75
    );
  };
  return namedIdColumns(grid).find((column) => column !== idColumn && isRival(column)) ?? -1;
}

/** With one row a marker or trait, the column that names them: the first, unless that only numbers or places them. */
export function findNameColumn(grid: Grid, chosen?: string): number {
  if (columnHeaded(grid, chosen) >= 0) return columnHeaded(grid, chosen);
  const names = (cell: string): boolean =>
    MARKER_HEADING.test(heading(cell)) || ID_HEADING.test(heading(cell)) || isTraitNameHeading(cell);
  const numbered = isRowNumbering(grid, 0, bodyRows(grid));
  if (!numbered && (names(grid.header[0]) || !isAnnotationHeading(grid.header[0]))) return 0;
  const headed = grid.header.slice(0, 20).findIndex(names);
  if (headed >= 0 || !numbered) return Math.max(0, headed);
  return grid.header.length > 2 && share(columnCells(grid, 1), resemblesNumber) < 0.5 ? 1 : 0;
}

/** Whether names differ only in their numbers, as sample ids usually do. */
export function areNumbered(names: string[]): boolean {
  return names.length > 2 && new Set(names.map((name) => name.replace(/\d+/g, '0'))).size === 1;
}

/** No study has this many animals and a twentieth as many traits or markers, but every transcriptome has as many genes. */
const MORE_THAN_SAMPLES = 5000;

export function findSampleAxis(grid: Grid, known: KnownNames, chosenId?: string): SampleAxis | undefined {
  const across = grid.header.slice(1);
  const down = columnCells(grid, findNameColumn(grid));
  const idColumn = Math.max(0, findIdColumn(grid, allColumns(grid), known, chosenId));
  const corner = heading(grid.header[0]);
  // Among thousands of genes, one is bound to be called Cage or Chr.
  const has = (cells: string[], test: (cell: string) => boolean): number => Number(cells.slice(0, 100).some(test));
  const isChromosome = (cell: string): boolean => CHROMOSOME_HEADING.test(heading(cell));
  const isFeature = (cell: string): boolean => known.features.has(cell.toLowerCase());
  const outnumber = (many: string[], few: string[]): number =>
    Number(many.length > MORE_THAN_SAMPLES && many.length > 20 * few.length && share(many, resemblesNumber) < 0.5);
  // Strongest first; each is positive for rows and negative for columns.
  const clues = [
    () =>
      sampleShare(columnCells(grid, idColumn), known) +
      share(across, isFeature) -
      sampleShare(across, known) -
      share(down, isFeature),
    () => Math.round(share(across, looksLikeMarkerName) - share(down, looksLikeMarkerName)),
    () => Math.round(share(across, looksLikeGeneId) - share(down, looksLikeGeneId)),
    () => has(down, isChromosome) - has(grid.header, isChromosome),
    () => has(across, isAttributeHeading) - has(down, isAttributeHeading),
    () => Number(SAMPLE_HEADING.test(corner)) - Number(MARKER_HEADING.test(corner) || TRAIT_HEADING.test(corner)),
    () => -Number(corner !== 'name' && isTraitNameHeading(corner)),
    () => (ID_HEADING.test(corner) ? 0 : outnumber(across, down) - outnumber(down, across)),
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

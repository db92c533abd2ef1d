import { range } from '../numerics/lists.ts';
import { nameKey, type MapEntry, type MapTable } from '../study/tables.ts';
import { UserError, type Problem } from '../words/userError.ts';
import { bodyRows, cellProblem, columnCells, quoted, transpose, type Grid } from './grid.ts';
import { CHROMOSOME_HEADING, heading, isPositionHeading, MARKER_HEADING } from './headings.ts';
import { isMissing, parseNumber } from './numbers.ts';
import type { Rules } from './options.ts';
import { columnHeaded, isRowNumbering, type KnownNames } from './sampleAxis.ts';
import { looseKey } from '../study/nearMatches.ts';

/** One spelling for each chromosome: chr01 is 1, and x is X. Null where the marker is unplaced. */
export function chromosomeName(cell: string): string | null {
  const name = cell
    .normalize('NFKC')
    .replace(/^chr(om(osome)?)?[ _.]?/i, '')
    .replace(/^0+(?=\d)/, '')
    .replace(/^(\d+)[.,]0+$/, '$1')
    .toUpperCase();
  if (isMissing(name) || /^(0|UN|UNK|UNKNOWN)$/.test(name)) return null;
  return name === 'M' ? 'MT' : name;
}

export function readChromosomes(grid: Grid, rows: number[], column: number, problems: Problem[]): (string | null)[] {
  const names = new Map<string, string | null>();
  return rows.map((row) => {
    const cell = grid.cell(row, column);
    const name = names.getOrInsertComputed(cell, chromosomeName);
    // Taken as it stands, a stray value would be a chromosome of its own, unlinked to its true one.
    if (name !== null && (!/^[\w.-]+$|^LG \w+$/.test(name) || /^-?INF/.test(name))) {
      problems.push(
        cellProblem(
          grid,
          row,
          column,
          `${quoted(grid.cell(row, column))} is not a chromosome.`,
          'Write a name such as 7 or X, or leave it blank.',
        ),
      );
    }
    return name;
  });
}

/** No chromosome is this many cM or Mb long, so larger positions are base pairs. */
const LONGEST = 5000;

export type PositionUnit = 'cM' | 'Mb' | 'kb' | 'bp';
export const PER_MB = { Mb: 1, kb: 1e3, bp: 1e6 };

export function positionUnit(label: string, positions: number[], otherwise: PositionUnit): PositionUnit {
  const stated = /(cm|mb|kb|bp)/.exec(heading(label))?.[1];
  // A column headed cM or Mb that runs to millions was filled in with base pairs.
  if ((stated === 'cm' || stated === 'mb') && positions.some((position) => position > 20 * LONGEST)) return 'bp';
  if (stated) return ({ cm: 'cM', mb: 'Mb', kb: 'kb', bp: 'bp' } as const)[stated as 'cm'];
  return positions.some((position) => position > LONGEST) ? 'bp' : otherwise;
}

export function readPositions(grid: Grid, rows: number[], column: number, problems: Problem[]): number[] {
  return rows.map((row) => {
    const cell = grid.cell(row, column);
    const position = parseNumber(cell, grid.decimalMark);
    if (Number.isNaN(position) && !isMissing(cell)) {
      problems.push(
        cellProblem(
          grid,
          row,
          column,
          `The position ${quoted(cell)} is not a number.`,
          'Write a plain number, or leave it blank.',
        ),
      );
    }
    return position;
  });
}

/** Reads a map from a grid with one row a marker. */
export function readMapColumns(
  grid: Grid,
  rows: number[],
  columns: { marker: number; chromosome: number; positions: number[] },
  rules: Rules,
  problems: Problem[],
): MapTable {
  const chromosomes = readChromosomes(grid, rows, columns.chromosome, problems);
  const entries = rows.map((row, i): Omit<MapEntry, 'chromosome'> & { chromosome: string | null } => ({
    marker: grid.cell(row, columns.marker),
    chromosome: chromosomes[i],
    cM: null,
    Mb: null,
  }));
  const units = columns.positions.map((column) => {
    const positions = readPositions(grid, rows, column, problems);
    const unit = positionUnit(
      grid.header[column],
      positions,
      rules.unit ?? (/pmap|phys/i.test(grid.file) ? 'Mb' : 'cM'),
    );
    positions.forEach((position, i) => {
      if (Number.isNaN(position)) return;
      if (unit === 'cM') entries[i].cM = position;
      else entries[i].Mb = position / PER_MB[unit];
    });
    return unit;
  });

  const seen = new Map<string, (typeof entries)[number]>();
  entries.forEach(({ marker, chromosome, cM, Mb }, i) => {
    const earlier = seen.get(nameKey(marker));
    if (earlier && (earlier.chromosome !== chromosome || earlier.cM !== cM || earlier.Mb !== Mb)) {
      problems.push(
        cellProblem(
          grid,
          rows[i],
          columns.marker,
          `Marker ${quoted(marker)} is on the map twice, in different places.`,
          'Keep the right one.',
        ),
      );
    }
    seen.set(nameKey(marker), entries[i]);
  });
  return {
    kind: 'map',
    file: grid.file,
    notes: units.length > 0 ? [`Map positions: ${units.join(' and ')}.`] : [],
    entries: entries.filter((entry): entry is MapEntry => entry.chromosome !== null && entry.marker !== ''),
  };
}

export function chromosomeColumn(grid: Grid): number {
  return grid.header.findIndex((cell) => CHROMOSOME_HEADING.test(heading(cell)));
}

/** A table of marker, chromosome and position, in either orientation. */
export function readMap(original: Grid, known: KnownNames, rules: Rules, problems: Problem[]): MapTable {
  const lying =
    chromosomeColumn(original) < 0 && columnCells(original, 0).some((cell) => CHROMOSOME_HEADING.test(heading(cell)));
  const grid = lying ? transpose(original) : original;
  const header = grid.header;
  const rows = bodyRows(grid);
  const chromosome = chromosomeColumn(grid);
  if (chromosome < 0 || rows.length === 0 || header.length < 2) {
    throw new UserError(
      cellProblem(
        grid,
        0,
        0,
        'A map needs a header with a chromosome column, and a row for each marker.',
        'Head its columns marker, chr and pos.',
      ),
    );
  }
  const positions = range(0, header.length).filter((column) => isPositionHeading(header[column]));
  const merit = (column: number): number =>
    columnCells(grid, column).filter((cell) => known.features.has(nameKey(cell)) || known.samples.has(looseKey(cell)))
      .length +
    Number(MARKER_HEADING.test(heading(header[column]))) -
    Number(isRowNumbering(grid, column, rows));
  const others = range(0, header.length).filter((column) => column !== chromosome && !positions.includes(column));
  if (others.length === 0)
    throw new UserError(cellProblem(grid, 0, 0, 'This map has no marker names.', 'Add a column headed marker.'));
  const chosen = columnHeaded(grid, rules.idColumn);
  const marker = others.includes(chosen)
    ? chosen
    : others.map((column) => ({ column, merit: merit(column) })).sort((a, b) => b.merit - a.merit)[0].column;
  return readMapColumns(grid, rows, { marker, chromosome, positions }, rules, problems);
}

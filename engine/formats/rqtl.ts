// R/qtl's one-file layout: phenotypes, then markers. The row under the header gives each marker's chromosome and is
// blank under the phenotypes; an optional row after it gives positions in the same way.
import { range } from '../numerics/lists.ts';
import type { Table } from '../study/tables.ts';
import type { Problem } from '../words/userError.ts';
import { readGenotypeColumns } from './genotypeTable.ts';
import { transpose, type Grid } from './grid.ts';
import { readMapColumns } from './mapTable.ts';
import type { ReadingOptions } from './options.ts';
import { findIdColumn, isRowNumbering, readIds, type KnownNames } from './sampleGrid.ts';
import { readTraitColumns } from './traitTable.ts';

const CHROMOSOME = /^(chr\w*[ _.]?)?(\d{1,3}[a-z]{0,2}|[ivxl]+|[a-z]{1,2}\d{0,2})$/i;

function hasChromosomeRow(second: string[], laterRows: string[][]): boolean {
  const firstMarker = second.findIndex(Boolean);
  const chromosomes = second.slice(firstMarker);
  if (firstMarker < 1 || chromosomes.filter((cell) => CHROMOSOME.test(cell)).length < 0.9 * chromosomes.length)
    return false;
  // Chromosomes come in runs, which a first sample with a blank id would not show.
  const runs = chromosomes.filter((cell, i) => cell !== chromosomes[i - 1]).length;
  const positionsFollow = laterRows[0]?.findIndex(Boolean) === firstMarker;
  return (
    laterRows.length > 0 && (positionsFollow || (runs <= 1.5 * new Set(chromosomes).size && chromosomes.length > 3))
  );
}

/** The grid with one row a sample, if it is in R/qtl's layout either way round. */
export function asRqtl(grid: Grid): Grid | undefined {
  const { rows } = grid;
  if (rows.length < 3 || rows[0].length < 2) return undefined;
  if (hasChromosomeRow(rows[1], rows.slice(2, 3))) return grid;
  const column = (index: number): string[] => rows.map((row) => row[index]);
  return rows[0].length > 2 && hasChromosomeRow(column(1), [column(2)]) ? transpose(grid) : undefined;
}

export function readRqtl(grid: Grid, known: KnownNames, options: ReadingOptions, problems: Problem[]): Table[] {
  const firstMarker = grid.rows[1].findIndex(Boolean);
  const phenotypes = range(0, firstMarker);
  const markers = range(firstMarker, grid.rows[0].length);
  const hasPositions =
    phenotypes.every((column) => grid.rows[2][column] === '') && grid.rows[2].some((cell) => /\d/.test(cell));
  const rows = range(hasPositions ? 3 : 2, grid.rows.length);

  const idColumn = findIdColumn(grid, phenotypes, known.samples);
  const ids = idColumn < 0 ? rows.map((_, i) => String(i + 1)) : readIds(grid, rows, idColumn, problems);
  const samples = {
    grid,
    ids,
    numbered: idColumn < 0 || isRowNumbering(grid, idColumn, rows),
    rows,
    annotationRows: [],
  };
  const genotypes = readGenotypeColumns({ ...samples, columns: markers }, options, problems);
  if (idColumn < 0)
    genotypes.notes.push('There is no id column, so the samples are named 1, 2, 3 in the order of the file.');
  const mapRows = transpose({ ...grid, rows: grid.rows.slice(0, 3) });
  const map = readMapColumns(
    mapRows,
    markers,
    { marker: 0, chromosome: 1, positions: hasPositions ? [2] : [] },
    problems,
  );
  const others = phenotypes.filter((column) => column !== idColumn);
  return [genotypes, map, ...readTraitColumns({ ...samples, columns: others }, options.missing, problems)];
}

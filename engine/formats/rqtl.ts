// R/qtl's one-file layout: phenotypes, then markers. The row under the header gives each marker's chromosome and is
// blank under the phenotypes; an optional row after it gives positions in the same way.
import { range } from '../numerics/lists.ts';
import type { Table } from '../study/tables.ts';
import type { Problem } from '../words/userError.ts';
import { readGenotypeColumns } from './genotypeTable.ts';
import { pickRows, rowCells, transpose, type Grid } from './grid.ts';
import { readMapColumns } from './mapTable.ts';
import type { Rules } from './options.ts';
import { findIdColumn, isRowNumbering, type KnownNames } from './sampleAxis.ts';
import { kindsOf, readIds } from './sampleGrid.ts';
import { readTraitColumns } from './traitTable.ts';

const CHROMOSOME = /^(chr\w*[ _.]?)?(\d{1,3}[a-z]{0,2}|[ivxl]+|[a-z]{1,2}\d{0,2})$/i;

function hasChromosomeRow(second: string[], third: string[]): boolean {
  const firstMarker = second.findIndex(Boolean);
  const chromosomes = second.slice(firstMarker);
  if (firstMarker < 1 || chromosomes.filter((cell) => CHROMOSOME.test(cell)).length < 0.9 * chromosomes.length)
    return false;
  // Chromosomes come in runs, which a first sample with a blank id would not show.
  const runs = chromosomes.filter((cell, i) => cell !== chromosomes[i - 1]).length;
  const positionsFollow = third.findIndex(Boolean) === firstMarker;
  return positionsFollow || (runs <= 1.5 * new Set(chromosomes).size && chromosomes.length > 3);
}

/** The grid with one row a sample, if it is in R/qtl's layout either way round. */
export function asRqtl(grid: Grid): Grid | undefined {
  if (grid.rowNumbers.length < 3 || grid.header.length < 2) return undefined;
  if (hasChromosomeRow(rowCells(grid, 1), rowCells(grid, 2))) return grid;
  const turned = transpose(grid);
  return grid.header.length > 2 && hasChromosomeRow(rowCells(turned, 1), rowCells(turned, 2)) ? turned : undefined;
}

export function readRqtl(grid: Grid, known: KnownNames, rules: Rules, problems: Problem[]): Table[] {
  const firstMarker = rowCells(grid, 1).findIndex(Boolean);
  const phenotypes = range(0, firstMarker);
  const markers = range(firstMarker, grid.header.length);
  const hasPositions =
    phenotypes.every((column) => grid.cell(2, column) === '') && rowCells(grid, 2).some((cell) => /\d/.test(cell));
  const rows = range(hasPositions ? 3 : 2, grid.rowNumbers.length);

  const idColumn = findIdColumn(grid, phenotypes, known, rules.idColumn);
  const ids = idColumn < 0 ? rows.map((_, i) => String(i + 1)) : readIds(grid, rows, idColumn, rules, problems);
  if (idColumn >= 0) rules.idColumn = grid.header[idColumn];
  const samples = {
    grid,
    ids,
    numbered: idColumn < 0 || isRowNumbering(grid, idColumn, rows),
    rows,
    annotationRows: [],
  };
  const genotypes = readGenotypeColumns({ ...samples, columns: markers }, rules, problems);
  if (idColumn < 0)
    genotypes.notes.push('There is no id column, so the samples are named 1, 2, 3 in the order of the file.');
  const mapRows = transpose(pickRows(grid, [1, 2]));
  const map = readMapColumns(
    mapRows,
    markers,
    { marker: 0, chromosome: 1, positions: hasPositions ? [2] : [] },
    rules,
    problems,
  );
  const kindOf = kindsOf(rules);
  const others = phenotypes.filter((column) => column !== idColumn && kindOf(grid.header[column]) !== 'ignore');
  return [genotypes, map, ...readTraitColumns({ ...samples, columns: others }, rules, problems)];
}

// Where each trait's gene lies, and the other names that it goes by.
import { range } from '../numerics/lists.ts';
import type { GeneTable } from '../study/tables.ts';
import { UserError, type Problem } from '../words/userError.ts';
import { cellProblem, type Grid } from './grid.ts';
import {
  CHROMOSOME_HEADING,
  GENE_END_HEADING,
  GENE_START_HEADING,
  heading,
  isPositionHeading,
  isTraitNameHeading,
} from './headings.ts';
import { chromosomeColumn, PER_MB, positionUnit, readChromosomes, readPositions } from './mapTable.ts';
import { isMissing } from './numbers.ts';

/** featureCounts lists every exon's chromosome, start and end, with semicolons between. */
function withExonsMerged(grid: Grid): Grid {
  const headings = grid.header.map(heading);
  const last = headings.map((name) => GENE_END_HEADING.test(name));
  const first = headings.map((name) => GENE_START_HEADING.test(name) || CHROMOSOME_HEADING.test(name));
  return {
    ...grid,
    cell(row, column) {
      const cell = grid.cell(row, column);
      return first[column] || last[column] ? cell.split(';').at(last[column] ? -1 : 0)! : cell;
    },
  };
}

/** Reads a grid with one row a gene. Which column names the traits is settled later, when both are in the project. */
export function readGenes(original: Grid, rows: number[], problems: Problem[]): GeneTable {
  const grid = withExonsMerged(original);
  const header = grid.header;
  const columns = range(0, header.length);
  const headed = (pattern: RegExp): number[] =>
    columns.filter((column) => pattern.test(heading(header[column]))).slice(0, 1);
  const chromosome = chromosomeColumn(grid);
  const ends = [...headed(GENE_START_HEADING), ...headed(GENE_END_HEADING)];
  const physical = columns.filter(
    (column) => isPositionHeading(header[column]) && !heading(header[column]).includes('cm'),
  );
  // Elsewhere than in a gene table, S1 and S2 would be samples.
  const others = [...headed(/^(s1|tss|transcription start site.*)$/), ...headed(/^s2$/)];
  const positionColumns = [ends, physical.slice(0, 1), others].find(({ length }) => length > 0) ?? [];
  const nameColumns = columns.filter(
    (column) =>
      isTraitNameHeading(header[column]) || (column === 0 && column !== chromosome && !positionColumns.includes(0)),
  );
  if (nameColumns.length === 0 || rows.length === 0 || (chromosome < 0 && nameColumns.length < 2)) {
    throw new UserError(
      cellProblem(
        grid,
        0,
        0,
        'A gene table needs trait names, with chromosomes or other names beside them.',
        'Head its columns gene, chr, start and end, or gene and symbol.',
      ),
    );
  }

  const chromosomes = chromosome < 0 ? rows.map(() => null) : readChromosomes(grid, rows, chromosome, problems);
  const positions = positionColumns.map((column) => {
    const values = readPositions(grid, rows, column, problems);
    const unit = positionUnit(header[column], values, 'Mb');
    return values.map((value) => (unit === 'cM' ? NaN : value / PER_MB[unit]));
  });
  const genetic = columns.find((column) => isPositionHeading(header[column]) && !physical.includes(column));
  const cM = genetic === undefined ? [] : readPositions(grid, rows, genetic, problems);
  const unplaced = chromosome >= 0 && positionColumns.length === 0 && genetic === undefined;
  const notes = unplaced
    ? ['No column gives positions, so no anchor can be called local. Head them start and end.']
    : [];
  const entries = rows.map((row, i) => {
    const known = positions.map((values) => values[i]).filter(Number.isFinite);
    return {
      names: nameColumns.map((column) => (isMissing(grid.cell(row, column)) ? '' : grid.cell(row, column))),
      chromosome: chromosomes[i],
      cM: Number.isFinite(cM[i]) ? cM[i] : null,
      Mb: known.length > 0 ? (known[0] + known.at(-1)!) / 2 : null,
    };
  });
  return { kind: 'genes', file: grid.file, notes, entries };
}

import { range } from '../numerics/lists.ts';
import { countCodes, findCoding, isNucleotides, nucleotideCoding } from './genotypeCodes.ts';
import { bodyRows, columnCells, spreadSample, type Grid } from './grid.ts';
import {
  CHROMOSOME_HEADING,
  GENE_START_HEADING,
  MARKER_HEADING,
  TRAIT_HEADING,
  heading,
  isAnnotationHeading,
  isAttributeHeading,
  looksLikeMarkerName,
} from './headings.ts';
import { parseNumber } from './numbers.ts';
import type { FileRole, ReadingOptions } from './options.ts';
import { asRqtl } from './rqtl.ts';

/** A map has a few descriptive columns beside its chromosomes; a genotype table with chromosomes has many samples. */
const MOST_UNFAMILIAR_MAP_COLUMNS = 4;

function describesPlaces(labels: string[]): boolean {
  const unfamiliar = labels.filter((label) => !isAnnotationHeading(label));
  return (
    labels.some((label) => CHROMOSOME_HEADING.test(heading(label))) && unfamiliar.length <= MOST_UNFAMILIAR_MAP_COLUMNS
  );
}

function describesGenes(labels: string[]): boolean {
  const has = (pattern: RegExp): boolean => labels.some((label) => pattern.test(heading(label)));
  const placesGenes =
    describesPlaces(labels) && (has(TRAIT_HEADING) || has(GENE_START_HEADING)) && !has(MARKER_HEADING);
  return placesGenes || (has(TRAIT_HEADING) && labels.every(isAnnotationHeading) && !has(CHROMOSOME_HEADING));
}

/** The columns that hold genotype codes. The rest, such as remarks or a body weight, hold next to none. */
export function genotypeColumns(grid: Grid, rows: number[], columns: number[], options: ReadingOptions): number[] {
  const someRows = spreadSample(rows, 40);
  const cellsOf = (column: number): string[] => someRows.map((row) => grid.rows[row][column]);
  const counts = countCodes(columns.values().flatMap(cellsOf), options.missing);
  const nucleotides = !options.genotypeCodes && isNucleotides(counts);
  const whole = findCoding(counts, grid.decimalMark, options.genotypeCodes);
  return columns.filter((column) => {
    const own = countCodes(cellsOf(column), options.missing);
    const { dosages } = nucleotides ? nucleotideCoding(own) : whole;
    const understood = [...own].reduce((balance, [code, count]) => balance + (dosages.has(code) ? count : -count), 0);
    return understood >= 0 || looksLikeMarkerName(grid.rows[0][column]);
  });
}

function holdsGenotypes(grid: Grid, options: ReadingOptions): boolean {
  const isData = (label: string): boolean => !isAnnotationHeading(label) && !isAttributeHeading(label);
  const header = grid.rows[0];
  const all = spreadSample(
    range(1, header.length).filter((column) => isData(header[column])),
    100,
  );
  const rows = spreadSample(
    bodyRows(grid).filter((row) => isData(grid.rows[row][0])),
    100,
  );
  const columns = genotypeColumns(grid, rows, all, options);
  const counts = countCodes(
    rows.flatMap((row) => columns.map((column) => grid.rows[row][column])),
    options.missing,
  );
  const markerNames = [header.slice(1), columnCells(grid, 0)].some(
    (names) => names.filter(looksLikeMarkerName).length > names.length / 2,
  );
  // A handful of yes/no or 0-to-2 scores is a trait table, unless it is named like markers.
  if (
    counts.size === 0 ||
    columns.length < 0.75 * all.length ||
    (!markerNames && Math.min(columns.length, rows.length) < 5)
  )
    return false;
  if (isNucleotides(counts)) return true;

  const { dosages } = findCoding(counts, grid.decimalMark, options.genotypeCodes);
  let [cells, understood, nearCall] = [0, 0, 0];
  for (const [code, count] of counts) {
    const value = parseNumber(code, grid.decimalMark);
    cells += count;
    if (dosages.has(code)) understood += count;
    if (!(Math.abs(value - Math.round(value)) > 0.1)) nearCall += count;
  }
  return understood > (markerNames ? 0.5 : 0.95) * cells && (markerNames || nearCall > 0.6 * cells);
}

/** What a table holds, judged by its content alone. */
export function recogniseRole(grid: Grid, options: ReadingOptions): FileRole {
  if (describesGenes(grid.rows[0])) return 'gene-positions';
  if (describesPlaces(grid.rows[0]) || describesPlaces(columnCells(grid, 0))) return 'map';
  return asRqtl(grid) || holdsGenotypes(grid, options) ? 'genotypes' : 'traits';
}

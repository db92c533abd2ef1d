import { range, spreadSample } from '../numerics/lists.ts';
import { countCodes, findCoding, isNucleotides, nucleotideCoding } from './genotypeCodes.ts';
import { allColumns, bodyRows, columnCells, type Grid } from './grid.ts';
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
import { parseNumber, resemblesNumber } from './numbers.ts';
import type { FileRole, Rules } from './options.ts';
import { asRqtl } from './rqtl.ts';

/** A map has a few descriptive columns beside its chromosomes; a genotype table with chromosomes has many samples. */
const MOST_UNFAMILIAR_MAP_COLUMNS = 4;
/** Three genotypes, two partly known ones and a code for no call. */
const MOST_CODES = 6;
const FEWEST_MARKERS = 5;
const MOST_SCORES = 20;

function describesPlaces(labels: string[]): boolean {
  if (labels.length > 100) return false;
  const unfamiliar = labels.filter((label) => !isAnnotationHeading(label));
  return (
    labels.some((label) => CHROMOSOME_HEADING.test(heading(label))) && unfamiliar.length <= MOST_UNFAMILIAR_MAP_COLUMNS
  );
}

function describesGenes(labels: string[]): boolean {
  const has = (pattern: RegExp): boolean => labels.some((label) => pattern.test(heading(label)));
  const placesGenes =
    describesPlaces(labels) && (has(TRAIT_HEADING) || has(GENE_START_HEADING)) && !has(MARKER_HEADING);
  return placesGenes || (labels.every(isAnnotationHeading) && has(TRAIT_HEADING) && !has(CHROMOSOME_HEADING));
}

/** The columns that hold genotype codes. The rest, such as remarks or a body weight, hold next to none. */
export function genotypeColumns(grid: Grid, rows: number[], columns: number[], rules: Rules): number[] {
  const someRows = spreadSample(rows, 40);
  const cellsOf = (column: number): string[] => someRows.map((row) => grid.cell(row, column));
  const counts = countCodes(spreadSample(columns, 2000).map(cellsOf), rules.missing);
  const nucleotides = !rules.dosages && isNucleotides(counts);
  const whole = findCoding(counts, grid.decimalMark, rules.dosages);
  return columns.filter((column) => {
    if (looksLikeMarkerName(grid.header[column])) return true;
    const own = countCodes([cellsOf(column)], rules.missing);
    const { dosageOf } = nucleotides ? nucleotideCoding(own) : whole;
    return (
      [...own].reduce((balance, [code, count]) => balance + (dosageOf(code) === undefined ? -count : count), 0) >= 0
    );
  });
}

/** In a table of many traits beside its markers, the columns that are surely markers: by their names, or by A, H and B. */
export function markersAmongTraits(grid: Grid, rows: number[], columns: number[], rules: Rules): number[] {
  const someRows = spreadSample(rows, 40);
  const markers = columns.filter((column) => {
    const named = looksLikeMarkerName(grid.header[column]);
    if (!named && /\d/.test(grid.cell(someRows[0], column))) return false;
    const codes = [...countCodes([someRows.map((row) => grid.cell(row, column))], rules.missing).keys()];
    if (named) return codes.length <= MOST_CODES && codes.every((code) => /^(-?\d|\D.{0,2})$/.test(code));
    return codes.every((code) => /^([AHB]|[AB]{2})$/.test(code)) && codes.some((code) => /^(H|AB|BA)$/.test(code));
  });
  return markers.length >= FEWEST_MARKERS ? markers : [];
}

function holdsGenotypes(grid: Grid, rules: Rules): boolean {
  const isData = (label: string): boolean => !isAnnotationHeading(label) && !isAttributeHeading(label);
  const { header } = grid;
  const all = spreadSample(range(1, header.length), 100).filter((column) => isData(header[column]));
  const rows = spreadSample(bodyRows(grid), 100).filter((row) => isData(grid.cell(row, 0)));
  const columns = genotypeColumns(grid, rows, all, rules);
  const counts = countCodes(
    rows.map((row) => columns.map((column) => grid.cell(row, column))),
    rules.missing,
  );
  const labels = [all.map((column) => header[column]), rows.map((row) => grid.cell(row, 0))];
  const markerNames = labels.some((names) => names.filter(looksLikeMarkerName).length > names.length / 2);
  // A handful of yes/no or 0-to-2 scores is a trait table, unless it is named like markers.
  if (
    counts.size === 0 ||
    columns.length < 0.75 * all.length ||
    (!markerNames && Math.min(columns.length, rows.length) < FEWEST_MARKERS)
  )
    return false;
  if (isNucleotides(counts)) return true;
  // So are a few more, if they are named by words such as fibrosis: nearly every marker's name has a number.
  const areWords = (names: string[]): boolean =>
    names.length <= MOST_SCORES && names.filter((name) => /^\D{4,}$/.test(name)).length > 0.75 * names.length;
  if (!markerNames && !rules.dosages && labels.some(areWords) && [...counts.keys()].every(resemblesNumber))
    return false;

  const { dosages } = findCoding(counts, grid.decimalMark, rules.dosages);
  let [cells, understood, nearCall] = [0, 0, 0];
  for (const [code, count] of counts) {
    const value = parseNumber(code, grid.decimalMark);
    cells += count;
    if (dosages.has(code)) understood += count;
    if (!(Math.abs(value - Math.round(value)) > 0.1)) nearCall += count;
  }
  return understood > (markerNames ? 0.5 : 0.95) * cells && (markerNames || nearCall > 0.6 * cells);
}

/** What a table holds, judged by its content. Only its name can tell covariates from traits. */
export function recogniseRole(grid: Grid, rules: Rules): FileRole {
  if (/^geneid chr start end strand length ./.test(heading(grid.header.slice(0, 7).join(' ')))) return 'traits';
  if (describesGenes(grid.header)) return 'gene-positions';
  if (describesPlaces(grid.header) || describesPlaces(columnCells(grid, 0))) return 'map';
  if (asRqtl(grid) || holdsGenotypes(grid, rules)) return 'genotypes';
  if (grid.rowNumbers.length > 1 && markersAmongTraits(grid, bodyRows(grid), allColumns(grid), rules).length > 0)
    return 'genotypes';
  return /covar/i.test(grid.file) ? 'covariates' : 'traits';
}

// Reads the files of one import together, since each helps to tell which way round the others lie.
import { nameKey, type Table, type TableHeader } from '../study/tables.ts';
import { problemsOf, UserError, type Problem } from '../words/userError.ts';
import { readGenes } from './geneTable.ts';
import { readGenotypeColumns } from './genotypeTable.ts';
import { bodyRows, transpose, type Grid } from './grid.ts';
import { isAttributeHeading, isPositionHeading, isTraitNameHeading } from './headings.ts';
import { chromosomeColumn, readMap, readMapColumns } from './mapTable.ts';
import type { FileChoices, FileRole, ReadingOptions } from './options.ts';
import { genotypeColumns, recogniseRole } from './recognise.ts';
import { asRqtl, readRqtl } from './rqtl.ts';
import {
  findSampleAxis,
  findSamples,
  possibleSampleNames,
  type KnownNames,
  type SampleAxis,
  type SampleGrid,
} from './sampleGrid.ts';
import { readTraitColumns } from './traitTable.ts';

export interface GridToRead extends FileChoices {
  grid: Grid;
}

/** What one file was taken for, and what came of it. */
export interface Reading {
  grid: Grid;
  role: FileRole;
  rqtl: boolean;
  samplesIn?: SampleAxis;
  tables: Table[];
  problems: Problem[];
}

/** What a table says of each marker or trait besides its values, with one row for each. */
function annotationsOf({ grid, annotationRows }: SampleGrid): Grid {
  const rows = [0, ...annotationRows];
  return transpose({
    ...grid,
    rows: rows.map((row) => grid.rows[row]),
    rowNumbers: rows.map((row) => grid.rowNumbers[row]),
  });
}

function readTraitFile(samples: SampleGrid, options: ReadingOptions, problems: Problem[]): Table[] {
  const tables = readTraitColumns(samples, options.missing, problems);
  const annotations = annotationsOf(samples);
  if (chromosomeColumn(annotations) < 0 && !annotations.rows[0].slice(1).some(isTraitNameHeading)) return tables;
  // Such columns are incidental, and often hold lists such as "chr1;chr1". They are used only if they read cleanly.
  const doubts: Problem[] = [];
  const genes = readGenes(annotations, samples.columns, doubts);
  return doubts.length === 0 ? [...tables, genes] : tables;
}

function readGenotypeFile(samples: SampleGrid, options: ReadingOptions, problems: Problem[]): Table[] {
  const { grid } = samples;
  const unlabelled = samples.columns.filter((column) => !isAttributeHeading(grid.rows[0][column]));
  const found = genotypeColumns(grid, samples.rows, unlabelled, options);
  // Where many columns are not understood, the codes are at fault, and reading them as genotypes says so.
  const markers = found.length >= 0.75 * unlabelled.length ? found : unlabelled;
  const isMarker = new Set(markers);
  const others = { ...samples, annotationRows: [], columns: samples.columns.filter((column) => !isMarker.has(column)) };
  const tables: Table[] = [
    readGenotypeColumns({ ...samples, columns: markers }, options, problems),
    ...readTraitColumns(others, options.missing, problems),
  ];

  const map = annotationsOf(samples);
  const chromosome = chromosomeColumn(map);
  const positions = map.rows[0].flatMap((label, column) => (isPositionHeading(label) ? [column] : []));
  if (chromosome >= 0) tables.push(readMapColumns(map, markers, { marker: 0, chromosome, positions }, problems));
  return tables;
}

function namesKnownTo(reading: Reading, all: Reading[], existing: readonly TableHeader[]): KnownNames {
  const tables = [...existing, ...all.flatMap((other) => other.tables)];
  // Two files of one kind share their trait or marker names too, which would pass for shared samples.
  const unread = all.filter(
    ({ role, tables }) => tables.length === 0 && role !== reading.role && (role === 'genotypes' || role === 'traits'),
  );
  const samples = [
    ...tables.flatMap((table) => ('samples' in table ? table.samples : [])),
    ...unread.flatMap(({ grid }) => possibleSampleNames(grid)),
  ];
  const features = tables.flatMap((table) => {
    if (table.kind === 'map') return table.entries.map(({ marker }) => marker);
    return table.kind === 'genes' ? table.entries.map(({ names }) => names[0]) : table.names;
  });
  return { samples: new Set(samples.filter(Boolean).map(nameKey)), features: new Set(features.map(nameKey)) };
}

function read(reading: Reading, known: KnownNames, options: ReadingOptions): Table[] {
  const { grid, role, problems } = reading;
  if (role === 'map') return [readMap(grid, new Set([...known.features, ...known.samples]), problems)];
  if (role === 'gene-positions') return [readGenes(grid, bodyRows(grid), problems)];
  const rqtl = asRqtl(grid);
  if (rqtl) {
    reading.samplesIn = rqtl.transposed ? 'columns' : 'rows';
    return readRqtl(rqtl, known, options, problems);
  }
  reading.samplesIn ??= findSampleAxis(grid, known);
  if (!reading.samplesIn) {
    throw new UserError({
      file: grid.file,
      message: 'The samples could be the rows or the columns, and no other file settles it.',
      remedy: 'Say which (--samples-in rows, or columns), or import it together with the file that it matches.',
    });
  }
  const samples = findSamples(grid, reading.samplesIn, known, problems);
  return role === 'genotypes'
    ? readGenotypeFile(samples, options, problems)
    : readTraitFile(samples, options, problems);
}

const READING_ORDER: FileRole[] = ['map', 'gene-positions', 'genotypes', 'traits'];

export function readTables(files: GridToRead[], existing: readonly TableHeader[], options: ReadingOptions): Reading[] {
  const readings = files.map(({ grid, role = recogniseRole(grid, options), samplesIn }): Reading => {
    const rqtl = (role === 'genotypes' || role === 'traits') && asRqtl(grid) !== undefined;
    return { grid, rqtl, role: rqtl ? 'genotypes' : role, samplesIn, tables: [], problems: [] };
  });
  for (const reading of READING_ORDER.flatMap((role) => readings.filter((other) => other.role === role))) {
    try {
      reading.tables = read(reading, namesKnownTo(reading, readings, existing), options);
      reading.tables[0]?.notes.unshift(...reading.grid.notes);
    } catch (error) {
      reading.problems.push(...problemsOf(error));
    }
  }
  return readings;
}

// Reads the tables of one import together, since each helps to tell which way round the others lie.
import { looseKey } from '../study/nearMatches.ts';
import { samplesOf } from '../study/sampleLists.ts';
import { nameKey, type Table, type TableHeader } from '../study/tables.ts';
import { problemsOf, UserError, type Problem } from '../words/userError.ts';
import { readGenes } from './geneTable.ts';
import { statedDosages } from './genotypeCodes.ts';
import { readGenotypeColumns } from './genotypeTable.ts';
import { bodyRows, pickRows, transpose, type Grid } from './grid.ts';
import { isAttributeHeading, isPositionHeading, isTraitNameHeading } from './headings.ts';
import { refuseAsData } from './knownTable.ts';
import { chromosomeColumn, readMap, readMapColumns } from './mapTable.ts';
import { fileRole, type FileRole, type ReadingOptions, type Rules, type TableChoices } from './options.ts';
import type { Part } from './part.ts';
import { markCounts } from './rawCounts.ts';
import { genotypeColumns, markersAmongTraits, recogniseRole } from './recognise.ts';
import { combineReplicates } from './replicates.ts';
import { asRqtl, readRqtl } from './rqtl.ts';
import { findSampleAxis, possibleSampleNames, type KnownNames } from './sampleAxis.ts';
import { findSamples, kindsOf, type SampleGrid } from './sampleGrid.ts';
import { readTraitColumns } from './traitTable.ts';

/** What one part was taken for, and what came of it. Its rules are completed with each guess. */
export interface Reading extends Part {
  rules: Rules;
  tables: Table[];
  problems: Problem[];
}

/** What a table says of each marker or trait besides its values, with one row for each. */
function annotationsOf({ grid, annotationRows }: SampleGrid): Grid {
  return transpose(pickRows(grid, annotationRows));
}

function readTraitFile(samples: SampleGrid, rules: Rules, problems: Problem[]): Table[] {
  const tables = readTraitColumns(samples, rules, problems);
  const annotations = annotationsOf(samples);
  if (chromosomeColumn(annotations) < 0 && !annotations.header.slice(1).some(isTraitNameHeading)) return tables;
  // Such columns are incidental, so they are used only if they read cleanly.
  const doubts: Problem[] = [];
  const genes = readGenes(annotations, samples.columns, doubts);
  return doubts.length === 0 ? [...tables, genes] : tables;
}

function findMarkers({ grid, rows, columns }: SampleGrid, rules: Rules): number[] {
  const kindOf = kindsOf(rules);
  const unlabelled = columns.filter(
    (column) => !kindOf(grid.header[column]) && !isAttributeHeading(grid.header[column]),
  );
  const found = genotypeColumns(grid, rows, unlabelled, rules);
  if (found.length >= 0.75 * unlabelled.length) return found;
  const sure = markersAmongTraits(grid, rows, unlabelled, rules);
  // Where many columns are not understood, the codes are at fault, and reading them as genotypes says so.
  return sure.length > 0 ? sure : unlabelled;
}

function readGenotypeFile(samples: SampleGrid, rules: Rules, problems: Problem[]): Table[] {
  const markers = findMarkers(samples, rules);
  const isMarker = new Set(markers);
  const others = { ...samples, annotationRows: [], columns: samples.columns.filter((column) => !isMarker.has(column)) };
  const tables: Table[] = [
    readGenotypeColumns({ ...samples, columns: markers }, rules, problems),
    ...readTraitColumns(others, rules, problems),
  ];

  const map = annotationsOf(samples);
  const chromosome = chromosomeColumn(map);
  const positions = map.header.flatMap((label, column) => (isPositionHeading(label) ? [column] : []));
  if (chromosome >= 0) tables.push(readMapColumns(map, markers, { marker: 0, chromosome, positions }, rules, problems));
  return tables;
}

function namesKnownTo(reading: Reading, all: Reading[], existing: readonly TableHeader[]): KnownNames {
  const tables = [...existing, ...all.flatMap((other) => other.tables)];
  // Two files of one kind share their trait or marker names too, which would pass for shared samples.
  const unread = all.filter(
    ({ rules: { role }, tables }) =>
      tables.length === 0 && role !== reading.rules.role && role !== 'map' && role !== 'gene-positions',
  );
  const samples = [...samplesOf(tables), ...unread.flatMap(({ grid }) => (grid ? possibleSampleNames(grid) : []))];
  const features = tables.flatMap((table) => {
    if (table.kind === 'map') return table.entries.map(({ marker }) => marker);
    return table.kind === 'genes' ? table.entries.map(({ names }) => names[0]) : table.names;
  });
  return { samples: new Set(samples.filter(Boolean).map(looseKey)), features: new Set(features.map(nameKey)) };
}

function readGrid(grid: Grid, reading: Reading, known: KnownNames): Table[] {
  const { rules, problems } = reading;
  if (rules.role === 'map') return [readMap(grid, known, rules, problems)];
  if (rules.role === 'gene-positions') return [readGenes(grid, bodyRows(grid), problems)];
  const rqtl = rules.role === 'genotypes' ? asRqtl(grid) : undefined;
  if (rqtl) {
    reading.format = rqtl.transposed ? 'R/qtl csvr' : 'R/qtl csv';
    rules.samplesIn = rqtl.transposed ? 'columns' : 'rows';
    return readRqtl(rqtl, known, rules, problems);
  }
  rules.samplesIn ??= findSampleAxis(grid, known, rules.idColumn);
  if (!rules.samplesIn) {
    throw new UserError({
      file: grid.file,
      message: 'The samples could be the rows or the columns, and no other file settles it.',
      remedy: 'Say which (--samples-in rows, or columns), or import it together with the file that it matches.',
    });
  }
  const samples = findSamples(grid, rules.samplesIn, known, rules, problems);
  rules.idColumn = samples.idColumn;
  return (rules.role === 'genotypes' ? readGenotypeFile : readTraitFile)(samples, rules, problems);
}

function rulesOf({ grid, rules: stated = {}, cross }: Part, choices: TableChoices, options: ReadingOptions): Rules {
  const { missing, genotypeCodes } = options;
  const given = Object.entries<unknown>(choices).filter(([, choice]) => choice !== undefined);
  const rules: Rules = {
    ...stated,
    ...Object.fromEntries(given),
    columns: { ...stated.columns, ...choices.columns },
    cross: options.cross ?? cross,
    missing: missing?.length === 0 || !stated.missing ? missing : [...stated.missing, ...(missing ?? [])],
    dosages: genotypeCodes ? statedDosages(genotypeCodes) : stated.dosages,
  };
  if (grid && rules.role === 'traits' && asRqtl(grid)) rules.role = 'genotypes';
  if (grid) rules.role ??= recogniseRole(grid, rules);
  return rules;
}

const READING_ORDER: (FileRole | undefined)[] = [undefined, 'map', 'gene-positions', ...fileRole.options.slice(0, 3)];

/** `begin` is told of each reading as it starts. */
export function readTables(
  parts: (Part & { choices: TableChoices })[],
  existing: readonly TableHeader[],
  options: ReadingOptions,
  begin?: (part: number) => void,
): Reading[] {
  const readings = parts.map(({ choices, ...part }): Reading => ({
    ...part,
    rules: rulesOf(part, choices, options),
    tables: part.tables ?? [],
    problems: [...(part.problems ?? [])],
  }));
  const turn = ({ grid, rules }: Reading): number => READING_ORDER.indexOf(grid && rules.role);
  for (const reading of readings.toSorted((a, b) => turn(a) - turn(b))) {
    const { grid, rules, problems, amend = (tables) => tables } = reading;
    begin?.(readings.indexOf(reading));
    try {
      if (grid && rules.role === 'traits') refuseAsData(grid);
      const tables = grid
        ? amend(readGrid(grid, reading, namesKnownTo(reading, readings, existing)), rules, problems)
        : reading.tables;
      tables[0]?.notes.unshift(...(reading.notes ?? []), ...(grid?.notes ?? []));
      reading.tables = tables.map((table) => {
        if (!('samples' in table)) return table;
        const marked = table.kind === 'traits' ? markCounts(table, rules.counts, problems) : table;
        return combineReplicates(marked, rules.replicates);
      });
    } catch (error) {
      problems.push(...problemsOf(error));
    }
  }
  return readings;
}

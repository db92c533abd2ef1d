// What the review says of each table.
import type { ColumnKind } from '../../engine/formats/options.ts';
import type { Reading } from '../../engine/formats/readTables.ts';
import type { NearMatch } from '../../engine/study/nearMatches.ts';
import { samplesOf } from '../../engine/study/sampleLists.ts';
import { nameKey, tablesOfKind, type Table } from '../../engine/study/tables.ts';
import { counted, listed } from '../../engine/words/numbers.ts';
import type { FilePreview } from '../../preload/contract.ts';

const MOST_PROBLEMS = 20;
const MOST_LISTED_COLUMNS = 100;

function describeTable(table: Table): string {
  if (table.kind === 'map') return `a map of ${counted(table.entries.length, 'marker')}`;
  if (table.kind === 'genes') return `names and places of ${counted(table.entries.length, 'gene')}`;
  if (table.kind === 'attributes')
    return `sample ${table.names.length > 1 ? 'attributes' : 'attribute'} ${listed(table.names)}`;
  return counted(table.names.length, table.kind === 'traits' ? 'trait' : 'marker');
}

/** Every column but the markers, and the traits if they are too many to go through. */
function columnsOf({ tables, rules, grid }: Reading): FilePreview['columns'] {
  const kinds = new Map<string, ColumnKind>();
  for (const { names } of tablesOfKind(tables, 'traits'))
    for (const name of names.length <= MOST_LISTED_COLUMNS ? names : []) kinds.set(name, 'trait');
  for (const { names, amounts, sexHeading } of tablesOfKind(tables, 'attributes')) {
    for (const name of names.slice(0, MOST_LISTED_COLUMNS)) {
      if (name === 'sex') kinds.set(sexHeading ?? name, 'sex');
      else kinds.set(name.replace(/ \(unused\)$/, ''), amounts?.includes(name) ? 'covariate' : 'group');
    }
  }
  for (const [name, kind] of Object.entries(rules.columns ?? {})) if (kind === 'ignore') kinds.set(name, kind);
  const place = (name: string): number => grid?.header.indexOf(name) ?? 0;
  return [...kinds].map(([name, kind]) => ({ name, kind })).sort((a, b) => place(a.name) - place(b.name));
}

/** Traits are matched against the genotypes, if there are any; anything else against all other files. */
function matchingOf({ tables }: Reading, all: Table[]): FilePreview['matching'] {
  const own = tables.find((table) => 'samples' in table);
  const others = all.filter((table) => !tables.includes(table));
  const genotypes = own?.kind === 'genotypes' ? [] : tablesOfKind(others, 'genotypes');
  const known = new Set(samplesOf(genotypes.length > 0 ? genotypes : others).map(nameKey));
  if (!own || known.size === 0) return undefined;
  const unmatched = own.samples.filter((id) => !known.has(nameKey(id)));
  return { samples: own.samples.length, among: genotypes.length > 0 ? 'the genotypes' : 'the other files', unmatched };
}

export function previewOf(reading: Reading, sources: number[], nearMatches: NearMatch[], all: Table[]): FilePreview {
  const { file, format, grid, rules, sheets, tables, problems } = reading;
  const samples = tables.flatMap((table) => ('samples' in table ? [counted(table.samples.length, 'sample')] : []));
  const { role, samplesIn, idColumn, replicates, decimal } = rules;
  const traits = tablesOfKind(tables, 'traits').at(0);
  const shown = grid?.header.slice(0, 8) ?? [];
  return {
    file,
    format,
    sources,
    sheets,
    choices: {
      role,
      samplesIn,
      idColumn,
      replicates,
      decimal,
      headerRow: grid?.rowNumbers[0],
      counts: traits && Boolean(traits.counts),
    },
    headings: [...new Set(grid && [...grid.header.slice(0, 30), ...grid.header.slice(-2), idColumn ?? grid.header[0]])],
    columns: grid ? columnsOf(reading) : [],
    contents: [
      ...samples.slice(0, 1),
      ...tables.filter((table) => !('names' in table) || table.names.length > 0).map(describeTable),
    ].join(', '),
    corner:
      grid?.rowNumbers.slice(0, 5).map((_, row) => shown.map((_, column) => grid.cell(row, column).slice(0, 200))) ??
      [],
    matching: matchingOf(reading, all),
    nearMatches,
    notes: [...new Set(tables.flatMap(({ notes }) => notes))],
    problems:
      problems.length <= MOST_PROBLEMS
        ? problems
        : [...problems.slice(0, MOST_PROBLEMS), { file, message: 'There are more problems than are listed here.' }],
  };
}

// Reads files and checks them against the project, changing nothing. The result is both the preview and what is stored.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parseDelimited } from '../../engine/formats/delimited.ts';
import { readTables, type GridToRead, type Reading } from '../../engine/formats/readTables.ts';
import { simulateExample } from '../../engine/simulation/example.ts';
import { assembleStudy } from '../../engine/study/assemble.ts';
import { describeStudy } from '../../engine/study/overview.ts';
import { findUnjoinable } from '../../engine/study/joins.ts';
import { reconcile } from '../../engine/study/reconcile.ts';
import { tablesOfKind, type CrossType, type Table } from '../../engine/study/tables.ts';
import { counted, listed } from '../../engine/words/numbers.ts';
import { problemsOf, type Problem } from '../../engine/words/userError.ts';
import type { FilePreview, ImportPreview, ImportRequest } from '../../preload/contract.ts';
import exampleDesign from '../../resources/example.json' with { type: 'json' };
import { readProject } from '../project/connection.ts';
import { currentData, readDeclaredCross, readStoredTables } from '../project/data.ts';
import { readGrid } from './readFile.ts';

export interface StagedImport {
  preview: ImportPreview;
  tables: Table[];
  declaredCross: CrossType | undefined;
  /** How many tables the project had when these were checked against it. */
  checkedAgainst: number;
}

const MOST_PROBLEMS_A_FILE = 20;

function capped(file: string, problems: Problem[]): Problem[] {
  if (problems.length <= MOST_PROBLEMS_A_FILE) return problems;
  return [
    ...problems.slice(0, MOST_PROBLEMS_A_FILE),
    { file, message: 'There are more problems than are listed here.' },
  ];
}

function describeTable(table: Table): string {
  if (table.kind === 'map') return `a map of ${counted(table.entries.length, 'marker')}`;
  if (table.kind === 'genes') return `names and places of ${counted(table.entries.length, 'gene')}`;
  if (table.kind === 'attributes')
    return `sample ${table.names.length > 1 ? 'attributes' : 'attribute'} ${listed(table.names)}`;
  return counted(table.names.length, table.kind === 'traits' ? 'trait' : 'marker');
}

function previewOf({ grid, role, rqtl, samplesIn, tables, problems }: Reading): FilePreview {
  const samples = tables
    .flatMap((table) => ('samples' in table ? [counted(table.samples.length, 'sample')] : []))
    .slice(0, 1);
  return {
    file: grid.file,
    role,
    rqtl,
    samplesIn,
    contents: [...samples, ...tables.map(describeTable)].join(', '),
    corner: grid.rows.slice(0, 5).map((row) => row.slice(0, 8)),
    notes: tables.flatMap(({ notes }) => notes),
    problems: capped(grid.file, problems),
  };
}

function isAlreadyThere(table: Table, tables: Table[]): boolean {
  // A later map or gene table overrides an earlier one, so only the last counts as there.
  const standing = 'entries' in table ? tablesOfKind(tables, table.kind).slice(-1) : tables;
  const replacesSomething = 'replaces' in table && table.replaces;
  return !replacesSomething && standing.some((other) => isDeepStrictEqual(other, table));
}

function openFiles(request: ImportRequest | 'example'): (GridToRead | FilePreview)[] {
  if (request === 'example')
    return simulateExample(exampleDesign).map(({ file, text }) => ({ grid: parseDelimited(file, text) }));
  return request.files.map(({ path, ...choices }) => {
    try {
      return { ...choices, grid: readGrid(path) };
    } catch (error) {
      const file = basename(path);
      return { file, rqtl: false, contents: '', corner: [], notes: [], problems: capped(file, problemsOf(error)) };
    }
  });
}

export function stageImport({
  project,
  request,
}: {
  project: string | null;
  request: ImportRequest | 'example';
}): StagedImport {
  const options: ImportRequest['options'] = request === 'example' ? { cross: 'f2' } : request.options;
  const before = project
    ? readProject(project, (db) => ({
        tables: readStoredTables(db, currentData(db).tables),
        cross: readDeclaredCross(db),
      }))
    : undefined;
  const all = [...(before?.tables ?? [])];
  const opened = openFiles(request);
  const grids = opened.filter((file) => 'grid' in file);
  const readings = readTables(grids, all, options);

  for (const reading of readings.filter(({ problems }) => problems.length === 0)) {
    reading.tables = reading.tables.map((table) => reconcile(table, all, options.onConflict, reading.problems));
    all.push(...reading.tables.filter((table) => !isAlreadyThere(table, all)));
  }
  const tables = all.slice(before?.tables.length ?? 0);
  for (const problem of findUnjoinable(tables, all, options.joinByRow))
    readings.find(({ grid }) => grid.file === problem.file)!.problems.push(problem);

  const files = opened.map((file) => ('grid' in file ? previewOf(readings[grids.indexOf(file)]) : file));
  const declaredCross = options.cross ?? before?.cross;
  const likelyCross = tablesOfKind(all, 'genotypes').at(0)?.likelyCross;
  const failed = files.some(({ problems }) => problems.length > 0);
  const overview = failed ? null : describeStudy(assembleStudy(all, declaredCross ?? likelyCross ?? 'other'));
  if (!declaredCross && likelyCross)
    overview?.notes.push(`The cross type, ${likelyCross}, was judged from the genotype frequencies.`);
  return {
    preview: { files, overview },
    tables: failed ? [] : tables,
    declaredCross,
    checkedAgainst: before?.tables.length ?? 0,
  };
}

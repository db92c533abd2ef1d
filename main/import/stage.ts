// Reads files and checks them against the project, changing nothing. The result is both the preview and what is stored.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parseDelimited } from '../../engine/formats/delimited.ts';
import { joinReadings } from '../../engine/formats/joinReadings.ts';
import { MOST_FILES_AT_ONCE } from '../../engine/formats/limits.ts';
import { chromosomeName } from '../../engine/formats/mapTable.ts';
import { openFiles, type OpenedFile } from '../../engine/formats/openFiles.ts';
import type { ReadingOptions } from '../../engine/formats/options.ts';
import { choicesFor } from '../../engine/formats/part.ts';
import { readTables, type Reading } from '../../engine/formats/readTables.ts';
import { simulateExample } from '../../engine/simulation/example.ts';
import { findNumberedX } from '../../engine/study/numberedX.ts';
import { describeTables, type Declared } from '../../engine/study/overview.ts';
import type { Study } from '../../engine/study/study.ts';
import { nameKey } from '../../engine/study/tables.ts';
import { formatCount, listed } from '../../engine/words/numbers.ts';
import { problemsOf, UserError, type Problem } from '../../engine/words/userError.ts';
import type { ImportPreview, ImportRequest } from '../../preload/contract.ts';
import exampleDesign from '../../resources/example.json' with { type: 'json' };
import { readProject } from '../project/connection.ts';
import { NO_DATA, readAllData } from '../project/data.ts';
import { previewOf } from './preview.ts';
import { Sources } from './sources.ts';
import type { DataChange } from './store.ts';

export interface StagedImport {
  preview: ImportPreview;
  /** Absent while there is any problem. */
  change?: DataChange;
}

/** Splitting the files into cells is about this share of the work. */
const SPLITTING = 0.6;

async function openRequested(
  files: ImportRequest['files'],
  report: (file: number, done: number) => void,
): Promise<OpenedFile[]> {
  const sources = new Sources();
  try {
    const attempts = await Promise.allSettled(
      files.map(({ path }, i) => sources.open(path, (done) => report(i, done))),
    );
    const found = attempts.flatMap((attempt, index) =>
      attempt.status === 'fulfilled' ? [{ index, source: attempt.value, choices: files[index] }] : [],
    );
    const opened = await openFiles(found);
    return attempts.map((attempt, i): OpenedFile => {
      if (attempt.status === 'rejected')
        return { parts: [{ file: basename(files[i].path), format: '', problems: problemsOf(attempt.reason) }] };
      const { parts, readWith } = opened[found.findIndex(({ index }) => index === i)];
      return { parts, readWith: readWith === undefined ? undefined : found[readWith].index };
    });
  } finally {
    sources.close();
  }
}

/** The user's word comes first, then the project's, then a file's. */
function declare(
  before: Declared,
  readings: Reading[],
  { cross, xChromosome }: ReadingOptions,
  problems: Problem[],
): Declared {
  const stated = readings.flatMap((reading) => reading.cross ?? []);
  const settled = cross ?? before.cross ?? stated.at(0);
  const dissent = cross ? undefined : readings.find((reading) => reading.cross && reading.cross !== settled);
  if (dissent) {
    const message = `This file says that the cross is ${dissent.cross}, but the project's is ${settled}.`;
    problems.push({ file: dissent.file, message, remedy: 'Choose the cross type (--cross).' });
  }
  const x = xChromosome ?? before.xChromosome ?? readings.find((reading) => reading.xChromosome)?.xChromosome;
  return { cross: settled, xChromosome: x === undefined ? undefined : (chromosomeName(x) ?? 'none') };
}

function askAboutX(study: Study, { xChromosome }: Declared, notes: string[], problems: Problem[]): void {
  const { chromosome, likely } = (xChromosome ? undefined : findNumberedX(study)) ?? {};
  if (!chromosome) return;
  if (!likely)
    return void notes.push(
      `Chromosome ${chromosome} is taken for an autosome. If it is X, say so (--x-chromosome ${chromosome}).`,
    );
  problems.push({
    message: `Chromosome ${chromosome} has too few heterozygotes for an autosome, so it may be X.`,
    remedy: `Say which number X has, or none (--x-chromosome ${chromosome}, or none).`,
  });
}

/** Each code would be adjusted for as a sex of its own. */
function mixedSexCodes({ attributes }: Study): Problem[] {
  const labels = [...new Set(attributes.find(({ name }) => name === 'sex')?.labels)].filter((label) => label !== null);
  if (!labels.some((label) => /^[FM]$/.test(label)) || !labels.some((label) => /^[12]$/.test(label))) return [];
  const message = `Sex is given both in letters and in numbers: ${listed(labels.sort())}.`;
  return [{ message, remedy: 'Write F and M throughout, since programs disagree on which number is male.' }];
}

/** A choice that names a column of no file is a slip, and passing over it would misread the file. */
function unusedChoices(files: ImportRequest['files'], readings: Reading[]): Problem[] {
  const named = files.flatMap(({ idColumn, columns = {} }) => [idColumn ?? [], Object.keys(columns)].flat());
  const tables = files.flatMap(({ parts = {} }) => Object.keys(parts));
  const sheets = files.flatMap((file) => file.sheets ?? []);
  if (named.length + tables.length + sheets.length === 0 || readings.some(({ problems }) => problems.length > 0))
    return [];
  const labels = new Set(
    readings
      .flatMap(({ grid, tables: own }) => [
        ...(grid ? [...grid.header, ...grid.rowNumbers.map((_, row) => grid.cell(row, 0))] : []),
        ...own.flatMap((table) => (table.kind === 'attributes' ? table.names : [])),
      ])
      .map(nameKey),
  );
  const remedy = 'Check the spelling.';
  return [
    ...[...new Set(named)]
      .filter((name) => !labels.has(nameKey(name)))
      .map((name) => ({ message: `No file has a column "${name}".`, remedy })),
    ...[...new Set(tables)]
      .filter((name) => !readings.some(({ file }) => file === name))
      .map((name) => ({ message: `No table here is called "${name}".`, remedy })),
    ...[...new Set(sheets)]
      .filter((name) => !readings.some((reading) => reading.sheets?.map(nameKey).includes(nameKey(name))))
      .map((name) => ({ message: `No workbook has a sheet "${name}" that holds anything.`, remedy })),
  ];
}

export interface StagingInput {
  project: string | null;
  request: ImportRequest | 'example';
  /** Shared memory, where the share done so far is written. */
  progress: Float64Array;
}

export async function stageImport({ project, request, progress }: StagingInput): Promise<StagedImport> {
  const { files, options }: ImportRequest = request === 'example' ? { files: [], options: { cross: 'f2' } } : request;
  if (files.length > MOST_FILES_AT_ONCE) {
    throw new UserError({
      message: `These are ${formatCount(files.length)} files, and one import may have ${formatCount(MOST_FILES_AT_ONCE)}.`,
      remedy: 'Import them in several lots, or join them into one table.',
    });
  }
  const before = project ? readProject(project, readAllData) : NO_DATA;
  const advance = (done: number): void => void (progress[0] = Math.max(progress[0], done));
  const opened: OpenedFile[] =
    request === 'example'
      ? simulateExample(exampleDesign).map(({ file, text }) => ({
          parts: [{ file, format: '', grid: parseDelimited(file, text) }],
        }))
      : await openRequested(files, (file, done) => advance((SPLITTING * (file + done)) / files.length));
  const parts = opened.flatMap(({ parts: own }, index) =>
    own.map((part) => ({ ...part, index, choices: choicesFor(part, files[index] ?? {}) })),
  );
  let begun = 0;
  const readings = readTables(parts, before.tables, options, () => advance(SPLITTING + (0.3 * begun++) / parts.length));
  advance(0.9);
  const problems = unusedChoices(files, readings);
  const { added, proposals } = joinReadings(readings, before.tables, options, isDeepStrictEqual);
  const all = [...before.tables, ...added];
  const declared = declare(before.declared, readings, options, problems);

  const sound = readings.every((reading) => reading.problems.length === 0);
  const described = sound ? describeTables(all, declared, before.excluded) : undefined;
  if (described) askAboutX(described.study, declared, described.overview.notes, problems);
  if (described) problems.push(...mixedSexCodes(described.study));
  const overview = described && problems.length === 0 ? described.overview : null;
  const previews = readings.map((reading, i) => {
    const { index } = parts[i];
    const companions = opened.flatMap(({ readWith }, other) => (readWith === index ? [other] : []));
    return previewOf(reading, [index, ...companions], proposals.get(reading)!, all);
  });
  return {
    preview: { files: previews, problems, overview },
    change: overview ? { ...before, tables: added, declared, overview } : undefined,
  };
}

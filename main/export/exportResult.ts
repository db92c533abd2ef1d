import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { range } from '../../engine/numerics/lists.ts';
import { shared } from '../../engine/numerics/workspace.ts';
import { exportedColumns } from '../../engine/words/columns.ts';
import { counted } from '../../engine/words/numbers.ts';
import { UserError } from '../../engine/words/userError.ts';
import { BARS, VERDICTS } from '../../engine/words/verdicts.ts';
import type { ExportOptions } from '../../preload/contract.ts';
import { evidenceOfAll } from '../analyses/orient/edgeViews.ts';
import { OrientResult } from '../analyses/orient/result.ts';
import { candidateTasks } from '../analyses/orient/run.ts';
import { headline } from '../analyses/orient/words.ts';
import { kindNamed } from '../analyses/registry.ts';
import type { StoredAnalysis } from '../analyses/stored.ts';
import type { Job } from '../jobs/jobs.ts';
import { checkWritable, writeAtomically } from '../writeAtomically.ts';
import { distinctTexts, rowBlocks } from '../project/resultRows.ts';
import { byteOrderMark, csvLines } from './csv.ts';
import type { RowsToExport } from './rows.ts';

interface Export extends ExportOptions {
  result: OrientResult;
  job: Job;
}

const PAIRS_A_TASK = 10_000;
/** A log is some 60 rows, so a whole screen's would not fit a sheet. */
const DEFAULT_LOGS = 500;

async function rowsToExport(
  { result, filter, originalScores, job }: Export,
  strongestFirst: boolean,
): Promise<RowsToExport> {
  const analysis = originalScores ? (await result.prepared()).analysis : undefined;
  if (analysis) {
    await result.keep('candidates', null, () =>
      Promise.all(
        candidateTasks(analysis, result.summary.thresholdZ).map((input) => result.pool.run('findCandidates', input)),
      ),
    );
    job.signal.throwIfAborted();
  }
  const common = { project: result.db.name, analysis: result.record.id, forOriginalScores: analysis };
  if (filter) return { ...common, directions: 'matching', pairs: await result.matching(filter) };
  const pairs = strongestFirst
    ? (await result.index()).byStrength
    : Int32Array.from(range(0, result.summary.storedPairs));
  return { ...common, directions: 'both', pairs };
}

async function* csvChunks(request: Export): AsyncGenerator<string | Uint8Array> {
  const { result, job, originalScores = false } = request;
  const rows = await rowsToExport(request, false);
  yield `${byteOrderMark(result.traits)}${exportedColumns(originalScores)
    .map(({ name }) => name)
    .join(',')}\n`;
  const tasks = range(0, Math.ceil(rows.pairs.length / PAIRS_A_TASK)).map((i) => ({
    ...rows,
    pairs: rows.pairs.slice(i * PAIRS_A_TASK, (i + 1) * PAIRS_A_TASK),
  }));
  let done = 0;
  for await (const bytes of result.pool.each('readCsvRows', tasks, job.signal)) {
    job.report('Writing rows', ++done / tasks.length);
    yield bytes;
  }
}

function summaryRows({ result, filter }: Export, pairs: number, logs: number): (string | number | null)[][] {
  const { record, settings, summary } = result;
  const only = filter && [
    filter.verdicts.join(', '),
    ...(filter.minOca > BARS.oca ? [`arrows with OCA ≥ ${filter.minOca}`] : []),
    ...(filter.asAsked ? ['in the direction asked'] : []),
    ...(filter.hideExplained ? ['without arrows that a longer path explains'] : []),
    ...(typeof filter.trait === 'number' ? [`involving ${result.traits[filter.trait]}`] : []),
  ];
  return [
    ['Analysis', record.title],
    ['Result', headline(settings, summary)],
    [
      'In this workbook',
      `${counted(pairs, 'pair')}: ${only ? only.join('; ') : 'all that were stored, in both directions'}`,
    ],
    [
      'Logs',
      logs === pairs
        ? 'For every pair'
        : `For the first ${counted(logs, 'pair')}. Export fewer pairs, or ask for more logs, to see the others`,
    ],
    ...result.facts(),
    [],
    ['Verdict', 'Pairs', 'By chance'],
    ...VERDICTS.map((verdict) => [
      verdict,
      summary.counts[verdict],
      Number(summary.chance.counts[verdict].toPrecision(2)),
    ]),
  ];
}

async function writeXlsx(request: Export, path: string): Promise<void> {
  const { result, job } = request;
  const rows = await rowsToExport(request, true);
  job.report('Fitting the models for the logs', 0);
  const logs = await evidenceOfAll(result, [...rows.pairs.subarray(0, request.logs ?? DEFAULT_LOGS)], job);
  const progress = { written: shared(Int32Array, 1), cancelled: shared(Int32Array, 1) };
  // A workbook is one stream, so it is one long task, watched and stopped through shared memory.
  const watch = setInterval(() => {
    job.report('Writing rows', progress.written[0] / (rows.pairs.length || 1));
    Atomics.store(progress.cancelled, 0, Number(job.signal.aborted));
  }, 100);
  try {
    await result.pool.run('writeWorkbook', {
      ...rows,
      path,
      progress,
      logs,
      summary: summaryRows(request, rows.pairs.length, logs.length),
    });
  } finally {
    clearInterval(watch);
  }
  job.signal.throwIfAborted();
}

const FORMATS = ['.csv', '.xlsx'];

/** Fails for a file that could not be exported to, before any work is spent on it. */
export async function checkExportPath(path: string): Promise<void> {
  if (!FORMATS.includes(extname(path).toLowerCase())) {
    throw new UserError({
      file: path,
      message: 'Results cannot be written in this format.',
      remedy: `End the name in ${FORMATS.join(' or ')}.`,
    });
  }
  await checkWritable(path);
}

interface Writers {
  csv(): AsyncIterable<string | Uint8Array>;
  xlsx(path: string): Promise<void>;
}

function tableWriters(result: StoredAnalysis, { job, filter, originalScores }: Omit<Export, 'result'>): Writers {
  const { id, kind: name, title, settings, summary } = result.record;
  if (filter ?? originalScores)
    throw new UserError({
      message: `Nothing was written: analysis ${id} is not an orienting, and can only be exported whole.`,
      remedy: 'Leave out the filters and further scores.',
    });
  const kind = kindNamed(name);
  const table = kind.table!;
  const request = { project: result.db.name, analysis: id, table };
  const blocks = rowBlocks(result.db, table, id);
  return {
    async *csv() {
      yield byteOrderMark(distinctTexts(result.db, table, id)) + csvLines([table.columns.map((column) => column.name)]);
      yield* result.pool.each(
        'tableCsv',
        blocks.map((block) => ({ ...request, block })),
        job.signal,
      );
    },
    async xlsx(path) {
      await result.pool.run('writeTableWorkbook', {
        ...request,
        blocks,
        path,
        summary: [
          ['Analysis', title],
          ['Result', kind.describe(kind.resolve(settings), summary)[0]],
          ...result.facts(),
        ],
      });
      job.signal.throwIfAborted();
    },
  };
}

/** To a file, in the format that its name ends in; or as CSV to a stream. */
export async function exportResult(
  result: StoredAnalysis,
  options: Omit<Export, 'result'>,
  to: string | Writable,
): Promise<void> {
  const writers: Writers =
    result instanceof OrientResult
      ? { csv: () => csvChunks({ ...options, result }), xlsx: (path) => writeXlsx({ ...options, result }, path) }
      : tableWriters(result, options);
  if (typeof to !== 'string') return pipeline(writers.csv(), to, { end: false });
  await checkExportPath(to);
  await writeAtomically(to, (temporary) =>
    extname(to).toLowerCase() === '.csv' ? writeFile(temporary, writers.csv()) : writers.xlsx(temporary),
  );
}

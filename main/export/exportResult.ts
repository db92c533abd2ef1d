import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import type { EdgeFilter } from '../../engine/network/pairIndex.ts';
import { range } from '../../engine/numerics/lists.ts';
import { shared } from '../../engine/numerics/workspace.ts';
import { COLUMNS } from '../../engine/words/columns.ts';
import { counted } from '../../engine/words/numbers.ts';
import { UserError } from '../../engine/words/userError.ts';
import { BARS, VERDICTS } from '../../engine/words/verdicts.ts';
import type { OrientResult } from '../analyses/orient/result.ts';
import { headline, methodFacts } from '../analyses/orient/words.ts';
import type { Job } from '../jobs/jobs.ts';
import type { Pool } from '../jobs/pool.ts';
import { checkWritable, writeAtomically } from '../writeAtomically.ts';
import type { RowsToExport } from './csv.ts';

export interface Export {
  project: string;
  result: OrientResult;
  /** Null for every stored row. */
  filter: EdgeFilter | null;
  pool: Pool;
  job: Job;
}

const PAIRS_A_TASK = 10_000;

async function rowsToExport({ project, result, filter }: Export, strongestFirst: boolean): Promise<RowsToExport> {
  const common = { project, analysis: result.record.id };
  if (filter) return { ...common, directions: 'matching', pairs: await result.matching(filter) };
  const pairs = strongestFirst
    ? (await result.index()).byStrength
    : Int32Array.from(range(0, result.summary.storedPairs));
  return { ...common, directions: 'both', pairs };
}

export async function* csvChunks(request: Export): AsyncGenerator<string | Uint8Array> {
  const { result, pool, job } = request;
  const rows = await rowsToExport(request, false);
  // Excel garbles other alphabets without a byte-order mark, and R garbles the first heading with one.
  const mark = result.traits.some((name) => /\P{ASCII}/u.test(name)) ? '\ufeff' : '';
  yield `${mark}${COLUMNS.map(({ name }) => name).join(',')}\n`;
  const tasks = range(0, Math.ceil(rows.pairs.length / PAIRS_A_TASK)).map((i) => ({
    ...rows,
    pairs: rows.pairs.slice(i * PAIRS_A_TASK, (i + 1) * PAIRS_A_TASK),
  }));
  let done = 0;
  for await (const bytes of pool.each('readCsvRows', tasks, job.signal)) {
    job.report('Writing rows', ++done / tasks.length);
    yield bytes;
  }
}

function summaryRows({ result, filter }: Export, pairs: number): (string | number | null)[][] {
  const { record, settings, summary } = result;
  const only = filter && [
    filter.verdicts.join(', '),
    ...(filter.minOca > BARS.oca ? [`arrows with OCA ≥ ${filter.minOca}`] : []),
    ...(typeof filter.trait === 'number' ? [`involving ${result.traits[filter.trait]}`] : []),
  ];
  return [
    ['Analysis', record.title],
    ['Result', headline(settings, summary)],
    [
      'In this workbook',
      `${counted(pairs, 'pair')}: ${only ? only.join('; ') : 'all that were stored, in both directions'}`,
    ],
    ...methodFacts(settings, summary),
    ...summary.notes.map((note) => ['Note', note]),
    ['Program', `Lodestone ${record.programVersion}, run on ${record.started.slice(0, 10)}`],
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
  const { pool, job } = request;
  const rows = await rowsToExport(request, true);
  const progress = { written: shared(Int32Array, 1), cancelled: shared(Int32Array, 1) };
  // A workbook is one stream, so it is one long task, watched and stopped through shared memory.
  const watch = setInterval(() => {
    job.report('Writing rows', progress.written[0] / (rows.pairs.length || 1));
    Atomics.store(progress.cancelled, 0, Number(job.signal.aborted));
  }, 100);
  try {
    await pool.run('writeWorkbook', { ...rows, path, progress, summary: summaryRows(request, rows.pairs.length) });
  } finally {
    clearInterval(watch);
  }
  job.signal.throwIfAborted();
}

const WRITERS: Record<string, (request: Export, path: string) => Promise<void>> = {
  '.csv': (request, path) => writeFile(path, csvChunks(request)),
  '.xlsx': writeXlsx,
};

/** Fails for a file that could not be exported to, before any work is spent on it. */
export async function checkExportPath(path: string): Promise<void> {
  if (!Object.hasOwn(WRITERS, extname(path).toLowerCase())) {
    throw new UserError({
      file: path,
      message: 'Results cannot be written in this format.',
      remedy: `End the name in ${Object.keys(WRITERS).join(' or ')}.`,
    });
  }
  await checkWritable(path);
}

export async function exportResult(request: Export, path: string): Promise<void> {
  await checkExportPath(path);
  await writeAtomically(path, (temporary) => WRITERS[extname(path).toLowerCase()](request, temporary));
}

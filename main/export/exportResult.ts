import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { FIGURE_WIDTH_MM, svgDocument } from '../../engine/figures/svg.ts';
import { counted, formatCount, listed } from '../../engine/words/numbers.ts';
import { UserError } from '../../engine/words/userError.ts';
import { BARS } from '../../engine/words/verdicts.ts';
import type { ExportOptions } from '../../preload/contract.ts';
import type { MappingResult } from '../analyses/mapping/result.ts';
import { hasReverse } from '../analyses/orient/directions.ts';
import { OrientResult } from '../analyses/orient/result.ts';
import type { Job } from '../jobs/jobs.ts';
import { readAnalysis } from '../project/analyses.ts';
import { distinctTexts } from '../project/resultRows.ts';
import { checkWritable, writeAtomically } from '../writeAtomically.ts';
import { chooseRows } from './chooseRows.ts';
import { byteOrderMark, csvLines } from './csv.ts';
import { networkFigure } from './figure.ts';
import { GRAPHML_CLOSING, graphmlOpening } from './graphml.ts';
import { manuscriptText, sampleFacts, writeManuscript } from './manuscript.ts';
import { columnsOf, inRowBlocks } from './rows.ts';
import { workbookParts } from './workbookParts.ts';

interface Export {
  result: OrientResult | MappingResult;
  options: ExportOptions;
  job: Job;
  /** What the user should know of the file. */
  notes: string[];
}

const ARROWS: Record<string, ExportOptions> = {
  orient: { filter: { verdicts: ['supported', 'suggestive'], minOca: BARS.oca } },
  cmst: { calls: { calls: ['causal', 'reactive'], search: '' } },
};

type Chunks = AsyncGenerator<string | Uint8Array>;

async function* withProgress(job: Job, count: number, chunks: Chunks): Chunks {
  let done = 0;
  for await (const chunk of chunks) {
    job.report('Writing rows', ++done / count);
    yield chunk;
  }
}

async function* csvChunks({ result, options, job }: Export): Chunks {
  const rows = await chooseRows(result, options, 'csv');
  const names =
    'table' in rows ? distinctTexts(result.db, rows.table, result.record.id) : (result as OrientResult).traits;
  yield byteOrderMark(names) + csvLines([columnsOf(rows).map(({ name }) => name)]);
  const blocks = inRowBlocks(rows);
  yield* withProgress(job, blocks.length, result.pool.each('readCsvRows', blocks, job.signal));
}

async function* graphmlChunks({ result, options, job }: Export): Chunks {
  if (result.record.kind === 'scan')
    throw new UserError({ message: 'A scan has no network.', remedy: 'Export it as .csv or .xlsx.' });
  // Another program would draw undecided pairs as arrows too.
  const arrows = (options.filter ?? options.calls) ? {} : ARROWS[result.record.kind];
  const rows = await chooseRows(result, { ...options, ...arrows }, 'graphml');
  const [{ traits }, { source, target }] = await Promise.all([result.prepared(), result.index()]);
  const joined = new Set<number>();
  for (const pair of rows.pairs) joined.add(source[pair]).add(target[pair]);
  const nodes = traits.filter((_, trait) => joined.has(trait));
  const facts = await result.pool.run('describeTraits', { ...result.dataNow(), names: nodes });
  yield graphmlOpening(
    result.record.title,
    rows,
    nodes.map((name, i) => ({ name, ...facts[i] })),
  );
  const blocks = inRowBlocks(rows).map((block) => ({ ...block, nodes }));
  yield* withProgress(job, blocks.length, result.pool.each('readGraphmlEdges', blocks, job.signal));
  yield GRAPHML_CLOSING;
}

async function writeXlsx({ result, options, job }: Export, path: string): Promise<void> {
  job.report('Gathering the sheets', 0);
  const [rows, { writeWorkbook }] = await Promise.all([
    chooseRows(result, options, 'xlsx'),
    // exceljs is slow to load, so it loads while the workers choose the rows.
    import('./workbook.ts'),
    sampleFacts(result),
  ]);
  const parts = await workbookParts(result, rows.pairs, options, job);
  const index = result instanceof OrientResult && (await result.index());
  const rowsOf = (pair: number): number =>
    index && 'directions' in rows && hasReverse(rows.directions, index.verdict[pair]) ? 2 : 1;
  await writeWorkbook({ ...parts, rows, rowsOf, path, pool: result.pool, job });
}

async function svgText({ result, options, notes }: Export): Promise<string> {
  const figure = await networkFigure(result, options);
  if (!figure)
    throw new UserError({
      message: 'There is no edge to draw.',
      remedy: 'Choose other verdicts (--verdicts), or another analysis.',
    });
  const { shown, matching } = figure;
  if (shown < matching)
    notes.push(
      `Drew ${formatCount(shown)} of ${counted(matching, 'edge')}.${options.look?.whole ? '' : ' --whole draws more.'}`,
    );
  return svgDocument(await figure.draw(), options.widthMm ?? FIGURE_WIDTH_MM.usual);
}

const WRITERS: Record<string, (request: Export, path: string) => Promise<void>> = {
  '.csv': (request, path) => writeFile(path, csvChunks(request)),
  '.xlsx': writeXlsx,
  '.graphml': (request, path) => writeFile(path, graphmlChunks(request)),
  '.svg': async (request, path) => writeFile(path, await svgText(request)),
  '.txt': async ({ result, options }, path) => writeFile(path, manuscriptText(await writeManuscript(result, options))),
};

/** Fails for a file that could not be exported to, before any work is spent on it. */
export async function checkExportPath(path: string): Promise<void> {
  const ending = extname(path).toLowerCase();
  if (!(ending in WRITERS)) {
    const elsewhere = ending === '.pdf' || ending === '.png' ? ' PDF and PNG are exported from the window.' : '';
    throw new UserError({
      file: path,
      message: 'Results cannot be written in this format.',
      remedy: `End the name in ${listed(Object.keys(WRITERS)).replace(' and ', ' or ')}.${elsewhere}`,
    });
  }
  await checkWritable(path);
}

/** To a file, in the format that its name ends in; or as CSV to a stream. Returns notes for the user. */
export async function exportResult(
  result: Export['result'],
  options: ExportOptions,
  job: Job,
  to: string | Writable,
): Promise<string[]> {
  const unstored =
    result instanceof OrientResult &&
    options.filter?.verdicts.includes('no-anchor') &&
    result.summary.storedPairs < result.summary.consideredPairs;
  const notes = unstored ? ['Pairs with no anchor were counted but not stored, so they have no rows.'] : [];
  const request = { result, options, job, notes };
  // Rows that were removed meanwhile would otherwise just be missing.
  const checkStillThere = (): void => void readAnalysis(result.db, result.record.id);
  if (typeof to !== 'string') await pipeline(csvChunks(request), to, { end: false }).then(checkStillThere);
  else {
    await checkExportPath(to);
    await writeAtomically(to, async (temporary) => {
      await WRITERS[extname(to).toLowerCase()](request, temporary);
      job.signal.throwIfAborted();
      checkStillThere();
    });
  }
  return request.notes;
}

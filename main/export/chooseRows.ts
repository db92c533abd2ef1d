import { UserError } from '../../engine/words/userError.ts';
import type { ExportOptions } from '../../preload/contract.ts';
import type { MappingResult } from '../analyses/mapping/result.ts';
import { OrientResult } from '../analyses/orient/result.ts';
import { candidateTasks } from '../analyses/orient/run.ts';
import type { SharedAnalysis } from '../analyses/orient/tasks.ts';
import { kindNamed } from '../analyses/registry.ts';
import { columnsBelow, rowRange } from '../project/resultRows.ts';
import { listValidations } from '../project/validations.ts';
import { LEAST_LOG10_P, type RowsToExport } from './rows.ts';

function firstNumbers(count: number): Int32Array {
  return new Int32Array(count).map((_, i) => i);
}

async function withCandidates(result: OrientResult): Promise<SharedAnalysis> {
  const { analysis } = await result.prepared();
  await result.keep('candidates', null, () =>
    Promise.all(
      candidateTasks(analysis, result.summary.thresholdZ).map((input) => result.pool.run('findCandidates', input)),
    ),
  );
  return analysis;
}

/** The rows that pass the user's filter, strongest first; or all of them. A network has one edge a pair. */
export async function chooseRows(
  result: OrientResult | MappingResult,
  { filter, calls, originalScores }: ExportOptions,
  format: 'csv' | 'xlsx' | 'graphml',
): Promise<RowsToExport> {
  const { db, record } = result;
  const misfit =
    result instanceof OrientResult ? calls : (filter ?? (originalScores || (record.kind === 'scan' && calls)));
  if (misfit) {
    throw new UserError({
      message: `Nothing was written: analysis ${record.id} is not of the kind that these filters or scores belong to.`,
      remedy: 'An orienting is filtered by verdicts (--verdicts), and causal tests by calls (--calls).',
    });
  }
  const validations = listValidations(db, record.id).map(({ id, title, summary }) => ({
    id,
    title,
    kind: summary.kind,
  }));
  const common = { project: db.name, analysis: record.id, validations };
  if (result instanceof OrientResult) {
    const pairs = filter
      ? await result.matching(filter)
      : format === 'xlsx'
        ? (await result.index()).byStrength
        : firstNumbers(result.summary.storedPairs);
    const directions = format === 'graphml' || filter?.minConfidence ? 'forward' : filter ? 'matching' : 'both';
    return {
      ...common,
      pairs,
      directions,
      forOriginalScores: originalScores ? await withCandidates(result) : undefined,
    };
  }
  const table = kindNamed(record.kind).table!;
  const { firstRowId, count } = rowRange(db, table, record.id);
  const withLogs = format === 'csv' ? undefined : columnsBelow(db, table, record.id, LEAST_LOG10_P);
  return { ...common, table, firstRowId, withLogs, pairs: calls ? await result.matching(calls) : firstNumbers(count) };
}

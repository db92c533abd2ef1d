// From a kind of analysis and its settings to a stored result.
import { UserError } from '../../engine/words/userError.ts';
import { Interruption } from '../interruption.ts';
import { digestOf } from '../jobs/shards.ts';
import * as analyses from '../project/analyses.ts';
import { deleteCheckpoints, type Run } from '../project/checkpoints.ts';
import { inTransaction } from '../project/connection.ts';
import type { DataVersion } from '../project/data.ts';
import { VERSION } from '../version.ts';
import type { RunContext } from './kind.ts';
import { kindNamed } from './registry.ts';

export function describeRun(kindName: string, request: unknown, data: DataVersion): Run {
  const kind = kindNamed(kindName);
  // Twice, so that a request and the settings stored from it come out alike, down to the order of their keys.
  const settings = kind.resolve(kind.resolve(request));
  return {
    key: digestOf([kindName, settings, data, VERSION]),
    kind: kindName,
    title: kind.title(settings),
    settings,
    data,
  };
}

/** Returns the analysis's id. A run that fails leaves no rows, and its checkpoints only if it could go on from them. */
export async function runAndStore(context: Omit<RunContext, 'begin'>, run: Run): Promise<number> {
  const { db, job } = context;
  let id: number | undefined;
  const begin = (): number => (id = analyses.beginAnalysis(db, { ...run, programVersion: VERSION }));
  try {
    const summary = await kindNamed(run.kind).run({ ...context, begin }, run.settings);
    job.signal.throwIfAborted();
    inTransaction(db, () => {
      analyses.finishAnalysis(db, id!, summary);
      deleteCheckpoints(db, run.key);
    });
    return id!;
  } catch (error) {
    try {
      if (id !== undefined) analyses.removeAnalysis(db, id);
      if (error instanceof UserError && !(error instanceof Interruption)) deleteCheckpoints(db, run.key);
    } catch {
      // Whatever stopped the run may stop this too. The rows are never shown, and go when the project is next opened.
    }
    throw error;
  }
}

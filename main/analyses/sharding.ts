// Analyses and simulation studies as shards.
import { UserError } from '../../engine/words/userError.ts';
import type { Job } from '../jobs/jobs.ts';
import type { Runner } from '../jobs/pool.ts';
import {
  asMerge,
  asShard,
  readShard,
  shardPath,
  ShardWritten,
  type RunIdentity,
  type Shard,
  type ShardRequest,
} from '../jobs/shards.ts';
import type { TaskName } from '../jobs/tasks.ts';
import { VERSION } from '../version.ts';
import { kindNamed } from './registry.ts';

export const SIMULATE = 'simulate';

function longestStep({ kind, request }: RunIdentity): TaskName {
  return kind === SIMULATE ? 'simulateBatch' : kindNamed(kind).longestStep(request);
}

/** Does one shard of `work`, unless its file is there already and sound, and returns the file's path. */
export async function runShard(
  pool: Runner,
  job: Job,
  run: RunIdentity,
  shard: ShardRequest,
  work: (pool: Runner) => Promise<unknown>,
): Promise<string> {
  const path = shardPath(run, shard);
  if ('results' in (await readShard(path))) return path;
  try {
    await work(asShard(pool, longestStep(run), run, shard, (done) => job.report('Working on the shard', done)));
  } catch (error) {
    if (!(error instanceof ShardWritten)) throw error;
  }
  return path;
}

export function merging(pool: Runner, run: RunIdentity, shards: Shard[]): Runner {
  const [{ version, data }] = shards;
  if (version !== VERSION)
    throw new UserError(`These shards are from Lodestone ${version}, and this is ${VERSION}. Merge them with that.`);
  if (data !== run.data)
    throw new UserError({
      message: "These shards are from other data than this project's.",
      remedy: 'Merge them into the project as it was when they ran.',
    });
  return asMerge(pool, longestStep(run), shards);
}

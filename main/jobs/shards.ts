// One run on many machines. Each shard does every n-th task of the longest step and saves the results. Merging is the
// ordinary run, which takes that step's results from the files, and so gives exactly what one machine would.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { range } from '../../engine/numerics/lists.ts';
import { counted, listed } from '../../engine/words/numbers.ts';
import { UserError, type Problem } from '../../engine/words/userError.ts';
import { writeAtomically } from '../writeAtomically.ts';
import type { Runner } from './pool.ts';
import type { TaskInput, TaskName, TaskOutput } from './tasks.ts';

export const MOST_SHARDS = 10_000;

const identity = z.object({
  /** The command, its settings in full, the program's version, and a digest of the project's data if it uses any. */
  kind: z.string(),
  request: z.unknown(),
  version: z.string(),
  data: z.string().nullable(),
});
const shardFile = identity.extend({
  number: z.int().min(1),
  count: z.int().min(1).max(MOST_SHARDS),
  results: z.array(z.unknown()),
});

export type RunIdentity = z.infer<typeof identity>;
export type Shard = z.infer<typeof shardFile> & { path: string };

export interface ShardRequest {
  /** From 1 to `count`. */
  number: number;
  count: number;
  folder: string;
}

/** Ends a shard's run, whose remaining steps belong to the merge. */
export class ShardWritten extends Error {}

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

function runOf({ kind, request, version, data, count }: RunIdentity & { count: number }): string {
  return digestOf([kind, request, version, data, count]);
}

/** The name tells runs apart, so that one run's shard never replaces another's. */
export function shardPath(run: RunIdentity, { number, count, folder }: ShardRequest): string {
  return join(folder, `${run.kind}-${runOf({ ...run, count }).slice(0, 8)}-${number}-of-${count}.shard`);
}

function dividing(runner: Runner, divided: TaskName, own: Runner['each']): Runner {
  return {
    run: (name, input) => runner.run(name, input),
    each: (name, inputs, signal) => (name === divided ? own : runner.each.bind(runner))(name, inputs, signal),
  };
}

export function asShard(
  runner: Runner,
  divided: TaskName,
  run: RunIdentity,
  request: ShardRequest,
  report: (done: number) => void,
): Runner {
  const { number, count, folder } = request;
  // eslint-disable-next-line require-yield -- It ends the run, and so has no results to hand on.
  return dividing(runner, divided, async function* (name, inputs, signal) {
    const own = inputs.filter((_, task) => task % count === number - 1);
    const results: unknown[] = [];
    for await (const result of runner.each(name, own, signal)) report(results.push(result) / own.length);
    await mkdir(folder, { recursive: true }).catch(() => undefined);
    // Gzip is here for its checksum.
    const bytes = gzipSync(serialize({ ...run, number, count, results }), { level: 1 });
    await writeAtomically(shardPath(run, request), (temporary) => writeFile(temporary, bytes));
    throw new ShardWritten();
  });
}

/** `shards` are those of `readShards`. */
export function asMerge(runner: Runner, divided: TaskName, shards: Shard[]): Runner {
  return dividing(runner, divided, async function* <
    Name extends TaskName,
  >(_: Name, inputs: TaskInput<Name>[], signal: AbortSignal) {
    const short = shards.find(
      ({ number, count, results }) => results.length !== Math.ceil((inputs.length - number + 1) / count),
    );
    if (short)
      throw new UserError({
        file: short.path,
        message: 'This shard has other tasks than the run does here.',
        remedy: 'Run it again.',
      });
    for (const task of inputs.keys()) {
      await new Promise(setImmediate);
      signal.throwIfAborted();
      yield shards[task % shards.length].results[Math.floor(task / shards.length)] as TaskOutput<Name>;
    }
  });
}

export async function readShard(path: string): Promise<Shard | Problem> {
  try {
    return { ...shardFile.parse(deserialize(gunzipSync(await readFile(path)))), path };
  } catch {
    return {
      file: path,
      message: existsSync(path) ? 'This is not a shard, or it is damaged.' : 'There is no such file or folder.',
    };
  }
}

async function shardPaths(path: string): Promise<string[]> {
  const isFolder = await stat(path).then(
    (found) => found.isDirectory(),
    () => false,
  );
  return isFolder
    ? (await readdir(path))
        .filter((name) => name.endsWith('.shard'))
        .sort()
        .map((name) => join(path, name))
    : [path];
}

function difference(shard: Shard, others: Shard): string {
  if (shard.kind !== others.kind) return `it is from ${shard.kind}, not ${others.kind}`;
  if (shard.version !== others.version) return `it is from Lodestone ${shard.version}, not ${others.version}`;
  if (shard.data !== others.data) return 'it is from other data';
  return shard.count === others.count ? 'it has other settings' : `it is one of ${shard.count}, not of ${others.count}`;
}

/** Every shard of one run, once and in order; or else every problem with these files and folders. */
export async function readShards(paths: string[]): Promise<Shard[]> {
  const [shards, problems] = [[] as Shard[], [] as Problem[]];
  for (const path of (await Promise.all(paths.map(shardPaths))).flat()) {
    const read = await readShard(path);
    if ('message' in read) problems.push(read);
    else shards.push(read);
  }
  const [own, ...foreign] = [...Map.groupBy(shards, runOf).values()].sort((a, b) => b.length - a.length);
  if (!own) throw new UserError(problems.length > 0 ? problems : `There is no shard in ${listed(paths)}.`);
  for (const shard of foreign.flat())
    problems.push({
      file: shard.path,
      message: `This shard belongs to another run: ${difference(shard, own[0])}.`,
      remedy: 'Leave it out.',
    });
  const [byNumber, { count }] = [Map.groupBy(own, ({ number }) => number), own[0]];
  for (const [number, same] of byNumber) {
    if (same.length > 1)
      problems.push({
        message: `Shard ${number} is given ${same.length} times: ${listed(same.map(({ path }) => path))}.`,
        remedy: 'Keep one.',
      });
  }
  const missing = range(1, count + 1).filter((number) => !byNumber.has(number));
  if (missing.length > 0)
    problems.push({
      message: `Of ${counted(count, 'shard')}, ${missing.length === 1 ? 'one is' : `${missing.length} are`} missing: ${listed(missing.map(String), 50)}.`,
      remedy: `Run ${missing.length === 1 ? 'it' : 'them'} again. Submitting the whole array again skips those that are done.`,
    });
  if (problems.length > 0) throw new UserError(problems);
  return range(1, count + 1).map((number) => byNumber.get(number)![0]);
}

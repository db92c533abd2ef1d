// A task's result depends only on the data, the settings and its number. So a run resumes by not repeating them.
import { deserialize, serialize } from 'node:v8';
import {
  checkpointNumbers,
  readCheckpoint,
  storeCheckpoints,
  type Checkpoint,
  type Run,
} from '../project/checkpoints.ts';
import type { Connection } from '../project/connection.ts';
import type { Runner } from './pool.ts';
import type { TaskInput, TaskName, TaskOutput } from './tasks.ts';

/** Keeping results costs about as much as storing them, so a run that is quickly repeated keeps none. */
export const CHECKPOINTS = { afterMs: 15_000, everyMs: 2000 };

/** Part of what these find is left in shared memory, and is not in their results. */
const ALWAYS_REPEATED: TaskName[] = ['surveyPairs'];

/** Null for one that another program has removed meanwhile, or wrote in a newer format. */
function restore(bytes: Buffer | undefined): { result: unknown } | null {
  try {
    return bytes ? { result: deserialize(bytes) } : null;
  } catch {
    return null;
  }
}

/** Keeps tasks' results in the project, and takes from there those that an earlier attempt kept. */
export function withCheckpoints(runner: Runner, db: Connection, run: Run, { afterMs, everyMs } = CHECKPOINTS): Runner {
  let keepFrom = performance.now() + afterMs;
  let lastStored = 0;
  return {
    run: (name, input) => runner.run(name, input),
    async *each<Name extends TaskName>(task: Name, inputs: TaskInput<Name>[], signal: AbortSignal) {
      if (ALWAYS_REPEATED.includes(task)) return void (yield* runner.each(task, inputs, signal));
      const kept = checkpointNumbers(db, run.key, task);
      if (kept.size > 0) keepFrom = 0;
      const fresh = runner.each(
        task,
        inputs.filter((_, number) => !kept.has(number)),
        signal,
      );
      const waiting: Checkpoint[] = [];
      try {
        for (const [number, input] of inputs.entries()) {
          if (kept.has(number)) {
            // Lets a cancellation be heard among many results that need no waiting for.
            await new Promise(setImmediate);
            signal.throwIfAborted();
            const restored = restore(readCheckpoint(db, run.key, task, number));
            yield (restored ? restored.result : await runner.run(task, input)) as TaskOutput<Name>;
            continue;
          }
          const result = (await fresh.next()).value as TaskOutput<Name>;
          if (performance.now() >= keepFrom) waiting.push({ task, number, result: serialize(result) });
          if (waiting.length > 0 && (performance.now() - lastStored >= everyMs || number === inputs.length - 1)) {
            storeCheckpoints(db, run, waiting.splice(0));
            lastStored = performance.now();
          }
          yield result;
        }
      } finally {
        await fresh.return(undefined);
      }
    },
  };
}

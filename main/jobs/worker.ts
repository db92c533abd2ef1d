import { setImmediate } from 'node:timers/promises';
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { outcomeOf } from '../../engine/words/userError.ts';
import { WORTH_DETACHING } from '../detaching.ts';
import type { StagedImport } from '../import/stage.ts';
import { loadSqliteInside, type Gate } from './gate.ts';
import { tasks, type TaskName } from './tasks.ts';

/** A task's result is its own to give away. */
function buffersIn(result: unknown): ArrayBufferLike[] {
  if (typeof result !== 'object') return [];
  const imported = (result as Partial<StagedImport> | null)?.change?.tables.flatMap((table) =>
    'values' in table ? [table.values] : [],
  );
  const parts: unknown[] = ArrayBuffer.isView(result) ? [result] : (imported ?? Object.values(result ?? {}));
  return parts
    .flatMap((part) => (ArrayBuffer.isView(part) && part.buffer instanceof ArrayBuffer ? [part.buffer] : []))
    .filter(({ byteLength }) => byteLength > WORTH_DETACHING);
}

interface Task {
  name: TaskName;
  input: object;
  gate: Gate;
  /** For one of many like tasks: their name, and perhaps the part of the input that they all have. */
  step?: string;
  common?: object;
  /** 1 once their results are no longer wanted. */
  stopped?: Uint8Array;
}

let kept: Pick<Task, 'step' | 'common'> = {};

/** Null asks for the common part, which this thread has not been sent. */
async function runTask({ name, input, gate, step, common, stopped }: Task): Promise<unknown> {
  if (stopped?.[0]) return { value: undefined };
  loadSqliteInside(gate);
  if (common) kept = { step, common };
  if (step && step !== kept.step) return null;
  const outcome = await outcomeOf((): unknown => tasks[name]((step ? { ...kept.common, ...input } : input) as never));
  return move({ [valueSymbol]: outcome, [transferableSymbol]: 'value' in outcome ? buffersIn(outcome.value) : [] });
}

let last: Promise<unknown> = Promise.resolve();

/** Tasks that arrive together take turns, so that each result is sent off before the next task starts. */
export default function runInTurn(task: Task): Promise<unknown> {
  const result = last.then(() => runTask(task));
  last = result.catch(() => undefined).then(() => setImmediate());
  return result;
}

import { randomUUID } from 'node:crypto';
import { addAbortListener } from 'node:events';
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { shared } from '../../engine/numerics/workspace.ts';
import { valueOf, type Outcome } from '../../engine/words/userError.ts';
import { Interruption } from '../interruption.ts';
import { balancer, placed, type Placing } from './balancer.ts';
import { createGate, shut, type Gate } from './gate.ts';
import type { Job } from './jobs.ts';
import type { TaskInput, TaskName, TaskOutput } from './tasks.ts';

export const MOST_WORKERS = 256;
/** Storing results keeps one core busy, and past eight workers it is the limit. */
const DEFAULT_WORKERS = Math.min(8, Math.max(2, availableParallelism() - 1));

/** Node would let each thread keep 128 MB of short-lived objects. */
const resourceLimits = { maxYoungGenerationSizeMb: 48 };

const PROGRESS_EVERY_MS = 250;
/** A thread is sent this much work ahead, to last it through a commit; but never more than so many tasks. */
const IN_HAND = { ms: 150, tasks: 8 };

function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const listening = addAbortListener(signal, () => reject(signal.reason as Error));
    work
      .then(resolve, reject)
      .finally(() => listening[Symbol.dispose]())
      .catch(reject);
  });
}

/** What a run needs of the pool. Checkpoints and shards stand in for it, and answer some tasks from what was saved. */
export type Runner = Pick<Pool, 'run' | 'each'>;

/** The threads on which all heavy work runs. */
export class Pool {
  readonly workers: number;
  private readonly piscina: Piscina;
  /** Of the tasks under way. */
  private readonly gates = new Set<Gate>();
  private isClosed = false;

  constructor(workerFile: string, workers = DEFAULT_WORKERS) {
    this.workers = workers;
    // A job never uses more than `workers` threads, so the extra one keeps browsing quick while it runs.
    this.piscina = new Piscina({
      filename: workerFile,
      minThreads: 0,
      maxThreads: workers + 1,
      idleTimeout: 600_000,
      resourceLimits,
      loadBalancer: balancer(workers),
    });
    // A thread that dies while idle had no task to lose, and is replaced when one comes.
    this.piscina.on('error', () => undefined);
  }

  async run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    return valueOf(
      (await this.send({ name, input }, { readsData: typeof input === 'object' && 'session' in input })) as Outcome<
        TaskOutput<Name>
      >,
    );
  }

  /** For one long task that changes nothing. It writes its progress to shared memory, and cancelling ends its thread. */
  async runLong<Name extends TaskName>(
    name: Name,
    input: Omit<TaskInput<Name>, 'progress'>,
    job: Job,
    step: string,
  ): Promise<TaskOutput<Name>> {
    const progress = new Float64Array(new SharedArrayBuffer(8));
    const timer = setInterval(() => job.report(step, progress[0]), PROGRESS_EVERY_MS);
    try {
      const task = { name, input: { ...input, progress } };
      return valueOf((await this.send(task, {}, job.signal)) as Outcome<TaskOutput<Name>>);
    } finally {
      clearInterval(timer);
      job.signal.throwIfAborted();
    }
  }

  /**
   * Runs a task for each input and yields the results in the inputs' order, so that nothing depends on which thread
   * finished first. Cancelling drops the tasks that have not begun, and does not wait for those under way, which change nothing.
   */
  async *each<Name extends TaskName>(
    name: Name,
    inputs: TaskInput<Name>[],
    signal: AbortSignal,
  ): AsyncGenerator<TaskOutput<Name>> {
    const stopped = shared(Uint8Array, 1);
    const send = this.sender(name, inputs, stopped);
    const started: Promise<TaskOutput<Name>>[] = [];
    let [next, running] = [0, 0];
    const began = performance.now();
    /** Results wait for their turn in memory, so threads may run only a little ahead. */
    const hasRoom = (): boolean => {
      const inHand = Math.min(
        IN_HAND.tasks * this.workers,
        (IN_HAND.ms * (next - running)) / (performance.now() - began + 1),
      );
      const most = this.piscina.queueSize > 0 ? this.workers : Math.max(this.workers, inHand);
      return running < most && started.length < most + 3 * this.workers;
    };
    const startMore = (): void => {
      while (!stopped[0] && next < inputs.length && hasRoom()) {
        running++;
        const task = send(next++, running > this.workers).finally(() => {
          running--;
          startMore();
        });
        // Its failure is reported when its turn comes, or not at all if an earlier one ends the job.
        task.catch(() => undefined);
        started.push(task);
      }
    };
    try {
      for (startMore(); started.length > 0;) {
        // Lets a cancellation be heard, and threads be given more, among results that need no waiting for.
        await new Promise(setImmediate);
        const result = await untilAborted(started.shift()!, signal);
        startMore();
        yield result;
      }
    } finally {
      stopped[0] = 1;
    }
  }

  /**
   * What all the inputs have in common goes to each thread once. It is shared memory and is not copied, but a thread
   * counts it as newly allocated at each arrival, and in Electron then spends a fifth of its time collecting garbage.
   */
  private sender<Name extends TaskName>(
    name: Name,
    inputs: TaskInput<Name>[],
    stopped: Uint8Array,
  ): (task: number, ahead: boolean) => Promise<TaskOutput<Name>> {
    const all = inputs as Record<string, unknown>[];
    const isCommon = ([key, value]: [string, unknown]): boolean => all.every((input) => input[key] === value);
    const [step, common] = [randomUUID(), Object.fromEntries(Object.entries(all[0] ?? {}).filter(isCommon))];
    return async (task, ahead) => {
      const input = Object.fromEntries(Object.entries(all[task]).filter(([key]) => !(key in common)));
      const attempt = (whole: boolean): Promise<unknown> =>
        this.send({ name, input, step, stopped, common: whole ? common : undefined }, { step: { ahead } });
      return valueOf(((await attempt(task < this.workers)) ?? (await attempt(true))) as Outcome<TaskOutput<Name>>);
    };
  }

  /** Tasks return their failures as data, so a rejection means that the thread itself has died. */
  private async send(task: object, placing: Placing, signal?: AbortSignal): Promise<unknown> {
    const [gate, ending] = [createGate(), signal && new AbortController()];
    const listening = signal && addAbortListener(signal, () => void shut(gate).then(() => ending!.abort()));
    if (this.isClosed) void shut(gate);
    this.gates.add(gate);
    try {
      return await this.piscina.run(placed({ ...task, gate }, placing), { signal: ending?.signal });
    } catch (error) {
      throw new Interruption({
        message: `A worker thread stopped (${(error as Error).message}). Finished work is safe.`,
        remedy: 'Try again. If memory ran out, close other programs first.',
      });
    } finally {
      this.gates.delete(gate);
      listening?.[Symbol.dispose]();
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.gates].map(shut));
    await this.piscina.destroy();
  }
}

import { UserError } from '../../engine/words/userError.ts';
import type { JobStatus } from '../../preload/contract.ts';
import { Interruption } from '../interruption.ts';

/** What long work is given: a way to be stopped, and a way to say how far it is. */
export interface Job {
  signal: AbortSignal;
  /** `fraction` is of the whole job. */
  report(step: string, fraction: number): void;
}

const REPORT_EVERY_MS = 100;

/** The long work in progress. */
export class Jobs {
  private readonly running = new Map<
    number,
    { status: JobStatus; controller: AbortController; done: Promise<unknown> }
  >();
  private readonly onChange: (jobs: JobStatus[]) => void;
  private lastId = 0;

  constructor(onChange: (jobs: JobStatus[]) => void) {
    this.onChange = onChange;
  }

  async run<T>(title: string, work: (job: Job) => Promise<T>, { isMinor = false } = {}): Promise<T> {
    const status: JobStatus = { id: ++this.lastId, title, isMinor, step: 'Starting', fraction: 0, secondsLeft: null };
    const controller = new AbortController();
    const started = performance.now();
    let reported = 0;
    const report = (step: string, fraction: number): void => {
      const now = performance.now();
      if (step === status.step && now - reported < REPORT_EVERY_MS) return;
      reported = now;
      const secondsLeft =
        fraction > 0.02 && now - started > 500 ? (((now - started) / 1000) * (1 - fraction)) / fraction : null;
      Object.assign(status, { step, fraction, secondsLeft });
      this.announce();
    };
    const done = work({ signal: controller.signal, report });
    this.running.set(status.id, { status, controller, done });
    this.announce();
    try {
      return await done;
    } finally {
      this.running.delete(status.id);
      this.announce();
    }
  }

  cancel(id: number): void {
    this.running
      .get(id)
      ?.controller.abort(new UserError({ message: 'Cancelled. Nothing was changed.', cancelled: true }));
    this.announce();
  }

  /** Resolves once every job has tidied up. */
  async cancelAll(): Promise<void> {
    for (const { controller } of this.running.values())
      controller.abort(new Interruption({ message: 'Stopped.', cancelled: true }));
    await Promise.allSettled([...this.running.values()].map(({ done }) => done));
  }

  private announce(): void {
    // A cancelled job starts nothing more, though it may take a moment to clear its rows away.
    this.onChange(
      [...this.running.values()]
        .filter(({ controller }) => !controller.signal.aborted)
        .map(({ status }) => ({ ...status })),
    );
  }
}

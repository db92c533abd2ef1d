// Runs the workbench on a thread of its own. SQLite's calls block, and on Electron's main thread that freezes the window.
import { createBirpc } from 'birpc';
import { join } from 'node:path';
import { parentPort } from 'node:worker_threads';
import { outcomeOf, type Outcome } from '../../engine/words/userError.ts';
import type { JobStatus } from '../../preload/contract.ts';
import { Workbench, type WorkbenchMethods } from '../workbench.ts';

export interface ServiceSide {
  call(name: keyof WorkbenchMethods, args: unknown[]): Promise<Outcome<unknown>>;
}

export interface DesktopSide {
  jobsChanged(jobs: JobStatus[]): void;
}

const workbench = new Workbench({
  workerFile: join(import.meta.dirname, 'worker.cjs'),
  onJobs: (jobs) => void desktop.jobsChanged.asEvent(jobs),
});

const desktop = createBirpc<DesktopSide, ServiceSide>(
  { call: (name, args) => outcomeOf(() => workbench.call(name, args)) },
  { post: (message) => parentPort!.postMessage(message), on: (listener) => void parentPort!.on('message', listener) },
);

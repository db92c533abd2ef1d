import { createBirpc } from 'birpc';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { valueOf } from '../../engine/words/userError.ts';
import type { WorkbenchMethods } from '../workbench.ts';
import type { DesktopSide, ServiceSide } from './serviceThread.ts';

export type Service = <Name extends keyof WorkbenchMethods>(
  name: Name,
  ...args: Parameters<WorkbenchMethods[Name]>
) => Promise<Awaited<ReturnType<WorkbenchMethods[Name]>>>;

/** Starts the workbench's thread, and returns the way to call it. */
export function startService(desktop: DesktopSide, onFailure: (error: Error) => void): Service {
  const thread = new Worker(join(import.meta.dirname, 'service.cjs'));
  const remote = createBirpc<ServiceSide, DesktopSide>(desktop, {
    post: (message) => thread.postMessage(message),
    on: (listener) => void thread.on('message', listener),
    // An analysis takes as long as it takes.
    timeout: -1,
  });
  thread.on('error', (error: Error) => {
    remote.$close(error);
    onFailure(error);
  });
  return async (name, ...args) => valueOf(await remote.call(name, args)) as never;
}

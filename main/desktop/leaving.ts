// Closing a project stops whatever is running in it, so the user is asked first.
import { dialog, type BrowserWindow } from 'electron';
import type { JobStatus } from '../../preload/contract.ts';

export async function mayStop(window: BrowserWindow, jobs: JobStatus[]): Promise<boolean> {
  const job = jobs.find(({ isMinor }) => !isMinor);
  if (!job) return true;
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: `“${job.title}” has not finished. Stop it?`,
    detail: 'Everything that has finished is saved. A long analysis can be resumed later.',
    buttons: ['Let it finish', 'Stop it'],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}

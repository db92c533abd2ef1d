import { join } from 'node:path';
import { UserError } from '../../engine/words/userError.ts';
import type { JobStatus } from '../../preload/contract.ts';
import { Workbench } from '../workbench.ts';

/** Names and notes come from other people's files, and a terminal would obey the control codes in them. */
function asText(lines: string[]): string {
  return lines.map((line) => `${line.replace(/[^\P{Cc}\n\t]/gu, '\ufffd')}\n`).join('');
}

/** Results for a person to read. */
export function print(...lines: string[]): void {
  process.stdout.write(asText(lines));
}

/** Everything but results goes to standard error, so that results can be piped. */
export function tell(...lines: string[]): void {
  process.stderr.write(asText(lines));
}

function progressPrinter(): (jobs: JobStatus[]) => void {
  let lastStep = '';
  return ([job]: (JobStatus | undefined)[]) => {
    if (process.stderr.isTTY) {
      const left = job?.secondsLeft ? `, about ${Math.ceil(job.secondsLeft)} s left` : '';
      process.stderr.write(`\r\x1b[K${job ? `${job.step}: ${Math.round(100 * job.fraction)}%${left}` : ''}`);
    } else if (job && job.step !== lastStep && job.step !== 'Starting') {
      tell(`${(lastStep = job.step)}...`);
    }
  };
}

/** Runs one command. Interrupting it stops the work, and leaves only a long run's checkpoints in the project. */
export async function withWorkbench(
  workers: number | undefined,
  work: (workbench: Workbench) => Promise<void>,
): Promise<void> {
  const workbench = new Workbench({
    workerFile: join(import.meta.dirname, 'worker.cjs'),
    program: 'command',
    workers,
    onWait: () => tell('Another command is changing the project. Waiting for it...'),
    onJobs: progressPrinter(),
  });
  const interrupt = (): void => void workbench.shutDown().then(() => process.exit(130));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    await work(workbench);
  } finally {
    await workbench.shutDown();
  }
}

/** Opens a project and returns the analysis asked for, or else the latest. */
export async function openAnalysis(
  workbench: Workbench,
  project: string,
  wanted: number | undefined,
  { kinds = [], toChange = false }: { kinds?: string[]; toChange?: boolean } = {},
): Promise<number> {
  const { analyses } = await workbench.openProject(project, { toChange });
  const id = wanted ?? (analyses.findLast((entry) => kinds.includes(entry.kind)) ?? analyses.at(-1))?.id;
  if (id === undefined) throw new UserError('The project has no analysis yet. Run one first, with "lodestone orient".');
  if (analyses.some((entry) => entry.id === id && entry.outOfDate))
    tell(`Analysis ${id} is out of date: the data have changed since it ran.`);
  return id;
}

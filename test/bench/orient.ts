// The CPU time of a whole analysis for each scored pair, beside R's sem on a sample of the same pairs.
import { execFileSync } from 'node:child_process';
import { copyFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../../engine/numerics/lists.ts';
import { PairFrame } from '../../engine/study/pairFrame.ts';
import { formatCount } from '../../engine/words/numbers.ts';
import { resolveOrientSettings } from '../../main/analyses/orient/settings.ts';
import { orientTasks } from '../../main/analyses/orient/tasks.ts';
import { inWorkspace } from '../../main/jobs/workspaces.ts';
import { readProject } from '../../main/project/connection.ts';
import { currentData } from '../../main/project/data.ts';
import { Workbench } from '../../main/workbench.ts';
import { cliFile, workerFile } from '../support/files.ts';
import { median, printRow } from './report.ts';

const SEM_PAIRS = 60;
const RUNS = 3;

/** Starts its own threads, so that starting them and compiling are counted too. */
export async function timeAnalysis(project, request, workers?) {
  const workbench = new Workbench({ workerFile, workers });
  await workbench.openProject(project);
  const [size, cpu, started] = [statSync(project).size, process.cpuUsage(), performance.now()];
  const id = await workbench.runs.runAnalysis('orient', request);
  const { user, system } = process.cpuUsage(cpu);
  const timing = {
    id,
    cpu: (user + system) / 1e6,
    wall: (performance.now() - started) / 1000,
    bytes: statSync(project).size - size,
  };
  await workbench.shutDown();
  return timing;
}

function timeSem(folder, project, request, sample) {
  const { analysis } = orientTasks.prepareOrienting({
    project,
    session: project,
    data: readProject(project, currentData),
    settings: resolveOrientSettings(request),
  });
  const lines = inWorkspace(analysis.memory, (workspace) => {
    const frame = new PairFrame(workspace, analysis.orienting.cohort);
    return sample.map(({ source, target, adjustedN }) => {
      frame.open(source.trait, target.trait);
      const slots = [...[...source.anchors, ...target.anchors].map(({ marker }) => frame.slotOf(marker)), 0, 1];
      return [
        adjustedN,
        source.anchors.length,
        target.anchors.length,
        ...slots.flatMap((i) => slots.map((j) => frame.r(i, j))),
      ].join(' ');
    });
  });
  const env = { ...process.env, OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1' };
  const printed = execFileSync(
    'Rscript',
    [join(import.meta.dirname, 'sem.R'), folder.write('sem.txt', `${lines.join('\n')}\n`)],
    { encoding: 'utf8', env },
  );
  const [stages, ...fits] = printed
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const gaps = fits.flatMap((chiSquares, pair) =>
    chiSquares.map((value, model) => Math.abs(value - sample[pair].ocaModels[model].chiSquare)),
  );
  return { whole: stages[0] + stages[1] + stages[2], optimising: stages[1], largestGap: Math.max(...gaps) };
}

/** With one worker, storing and compiling still have the second core, unless the command is held to one. */
export function benchWorkers(folder, project) {
  const copy = folder.at('workers.lodestone');
  const seconds = (workers, ...through) =>
    median(
      range(0, RUNS).map(() => {
        copyFileSync(project, copy);
        const [program, ...args] = [...through, process.execPath, cliFile, 'orient', copy, '--workers', workers];
        const started = performance.now();
        execFileSync(program, args, { stdio: 'ignore' });
        return (performance.now() - started) / 1000;
      }),
    );
  const two = seconds('2');
  const printAgainstTwo = (name, own) => printRow(name, own.toFixed(2), (own / two).toFixed(2));
  printRow('The whole command', 'seconds', '÷ two');
  printAgainstTwo('Two workers', two);
  printAgainstTwo('One worker', seconds('1'));
  if (process.platform === 'linux')
    printAgainstTwo('One worker, on one core', seconds('1', 'taskset', '--cpu-list', '0'));
}

export async function benchOrient(folder, project, label, request = {}) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await timeAnalysis(project, request));
  const [cpu, wall] = ['cpu', 'wall'].map((measure) => median(runs.map((run) => run[measure])));

  const workbench = new Workbench({ workerFile });
  await workbench.openProject(project);
  const { id, bytes } = runs[0];
  const { consideredPairs, storedPairs, counts } = workbench.results.result(id).summary;
  const scored = storedPairs - counts.untestable;
  const spread = await Promise.all(
    range(0, SEM_PAIRS).map((i) => workbench.results.evidence(id, Math.floor((i * storedPairs) / SEM_PAIRS))),
  );
  for (const { id } of runs) workbench.records.delete({ of: 'analysis', id });
  workbench.records.emptyBin();
  await workbench.shutDown();

  const sem = timeSem(
    folder,
    project,
    request,
    spread.filter(({ ocaModels }) => ocaModels.length > 0),
  );
  console.log(
    `  ${label}: ${formatCount(consideredPairs)} correlated pairs, ${formatCount(scored)} scored, ${Math.round(bytes / scored)} bytes each`,
  );
  console.log(
    `    Lodestone  ${((1e6 * cpu) / scored).toFixed(2)} µs of CPU a scored pair (${cpu.toFixed(2)} s of CPU, ${wall.toFixed(2)} s by the clock)`,
  );
  const against = (seconds) =>
    `${(1e3 * seconds).toFixed(1)} ms a pair: Lodestone is ${formatCount(Math.round((seconds * scored) / cpu))} times faster`;
  console.log(`    R's sem, 14 models (specifyModel, sem, summary)  ${against(sem.whole)}`);
  console.log(`    Of that, the sem() calls alone                   ${against(sem.optimising)}`);
  console.log(`    Their OCA chi-squares are within ${sem.largestGap.toExponential(0)} of ours`);
}

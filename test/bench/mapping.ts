// Scans and causal tests on the yeast cross, on one thread, beside R/qtl's scanone.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { inBlocks, range } from '../../engine/numerics/lists.ts';
import { TRAITS_A_SCAN } from '../../engine/qtl/scanThresholds.ts';
import { mappingTasks } from '../../main/analyses/mapping/tasks.ts';
import { scan } from '../../main/analyses/scan/index.ts';
import { readProject } from '../../main/project/connection.ts';
import { currentData } from '../../main/project/data.ts';
import { Workbench } from '../../main/workbench.ts';
import { data, knockedOut, yeast } from '../real-data/data.ts';
import { run, workerFile } from '../support/files.ts';
import { benchConfidence } from './confidence.ts';
import { median, printRow } from './report.ts';

const THRESHOLD = 3.48;

function secondsSince(before) {
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** The CPU time of the whole process, from the open project to the stored result. */
async function cpuSeconds(project, kind, request, runs) {
  const seconds = [];
  while (seconds.length < runs) {
    const workbench = new Workbench({ workerFile, workers: 1 });
    await workbench.openProject(project);
    const before = process.cpuUsage();
    await workbench.runs.runAnalysis(kind, { ...request, threshold: THRESHOLD });
    seconds.push(secondsSince(before));
    await workbench.shutDown();
  }
  return median(seconds);
}

/** The work that scanone is timed on, whose data are loaded and transformed and have their genotype probabilities. */
function scanAlone(project) {
  const settings = scan.resolve({});
  const { mapping, traits } = mappingTasks.prepareMapping({
    project,
    session: project,
    data: readProject(project, currentData),
    settings,
  });
  const before = process.cpuUsage();
  for (const some of inBlocks(range(0, traits.length), TRAITS_A_SCAN))
    mappingTasks.findPeaks({ ...mapping, traits: some, threshold: THRESHOLD });
  return secondsSince(before);
}

export async function benchMapping(folder) {
  const project = folder.at('yeast.lodestone');
  run('import', project, ...yeast(), '--cross', 'haploid');
  const plain = ['genotypes', 'expression'].map((name) =>
    folder.write(`${name}.csv`, gunzipSync(readFileSync(data(`yeast/yeast_${name}.csv.gz`))).toString()),
  );
  const env = { ...process.env, OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1' };
  const scanone = Number(
    execFileSync('Rscript', [join(import.meta.dirname, 'scanone.R'), ...plain], { encoding: 'utf8', env }),
  );
  const named = folder.write('regulators.csv', [['regulator'], ...knockedOut().map((name) => [name])]);
  benchConfidence(folder, 'cmst', project, '--regulators', named, '--threshold', String(THRESHOLD));
  const print = (name, seconds) => printRow(name, seconds.toFixed(2), (scanone / seconds).toFixed(1));
  const regulators = knockedOut();
  printRow('Yeast, one worker', 'CPU seconds', 'scanone ÷ it');
  print("R/qtl's scanone", scanone);
  print('The scan and peaks alone', scanAlone(project));
  const scanning = await cpuSeconds(project, 'scan', {}, 3);
  const testing = await cpuSeconds(project, 'cmst', { regulators, withoutConfidence: true }, 3);
  print('A whole scan analysis', scanning);
  print('A whole CMST analysis', testing);
  print('  less its scan', testing - scanning);
  print('  with confidence', await cpuSeconds(project, 'cmst', { regulators }, 3));
  print('A whole analysis with CIT too', await cpuSeconds(project, 'cmst', { regulators, cit: true }, 1));
}

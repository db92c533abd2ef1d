// Large and awkward projects, all simulated, beside one thread of OpenBLAS.
import { execFileSync } from 'node:child_process';
import { copyFileSync, rmSync, statSync } from 'node:fs';
import { range } from '../../engine/numerics/lists.ts';
import { createSharedMemory, paddedLength, Workspace } from '../../engine/numerics/workspace.ts';
import { formatCount } from '../../engine/words/numbers.ts';
import { readProject } from '../../main/project/connection.ts';
import { run } from '../support/files.ts';
import { benchRecords, printCommand } from './commands.ts';
import { benchConfidence } from './confidence.ts';
import { measureCommand, writeRows } from './importing.ts';
import { benchWorkers } from './orient.ts';
import { median, printRow } from './report.ts';
import { createShape, simulateShape } from './shapes.ts';
import { benchLargeResult } from './window.ts';

/** User time only, which leaves out the system's finding of pages for a result of gigabytes. */
function openBlasSeconds(setUp, product) {
  const env = { ...process.env, OPENBLAS_NUM_THREADS: '1' };
  return Number(
    execFileSync('Rscript', ['-e', `${setUp}; cat(system.time(${product})[["user.self"]])`], { encoding: 'utf8', env }),
  );
}

function storedPairs(project) {
  return readProject(project, (db) => db.prepare('SELECT count(*) FROM pairs').pluck().get()) as number;
}

export async function benchGrowth(folder) {
  const base = { samples: 200, markers: 1278, traits: 2000 };
  const shapes = {
    '200 × 1,278 markers × 2,000': base,
    'Ten times the samples': { ...base, samples: 2000 },
    'Ten times the markers': { ...base, markers: 12_780 },
    'Ten times the traits': { ...base, traits: 20_000 },
    '10% missing': { ...base, missing: 0.1 },
    '10% missing, sex and batch': { ...base, missing: 0.1, covariates: true },
  };
  printRow('Seconds (peak MB)', 'orient', 'its forecast', 'scan', 'cmst');
  for (const [name, shape] of Object.entries(shapes)) {
    const project = await createShape(folder.at('shape.lodestone'), shape);
    const flags = 'covariates' in shape ? ['--adjust', 'sex,batch'] : [];
    const forecast = /pairs, (.*), (.*) of memory/.exec(run('orient', project, ...flags, '--dry-run'));
    const [orient, ...others] = ['orient', 'scan', 'cmst'].map((command) => {
      const { seconds, megabytes } = measureCommand(
        command,
        project,
        ...flags,
        ...(command === 'cmst' ? ['--threshold', '8'] : []),
      );
      return `${seconds.toFixed(1)} (${megabytes})`;
    });
    printRow(name, orient, `${forecast[1]} ${forecast[2]}`, ...others);
  }
}

export async function benchTranscriptome(folder) {
  const empty = await createShape(folder.at('empty.lodestone'), {
    samples: 300,
    markers: 1278,
    traits: 23_388,
    factorShare: 0.185,
  });
  const project = folder.at('transcriptome.lodestone');
  const blas = openBlasSeconds('x <- matrix(rnorm(300 * 23388), 300)', 'crossprod(x)');
  printRow('23,388 traits × 1,278 × 300', 'seconds', 'peak MB', '÷ OpenBLAS', 'scored pairs', 'bytes each');
  printRow('OpenBLAS, the bare matrix', blas.toFixed(2));
  for (const flags of [['--without-confidence'], []]) {
    const runs = range(0, 3).map(() => {
      copyFileSync(empty, project);
      return measureCommand('orient', project, ...flags);
    });
    const [seconds, pairs] = [median(runs.map((own) => own.seconds)), storedPairs(project)];
    const bytes = Math.round((statSync(project).size - statSync(empty).size) / pairs);
    printRow(
      `orient ${flags.join(' ')}`,
      seconds.toFixed(2),
      runs[0].megabytes,
      (seconds / blas).toFixed(2),
      formatCount(pairs),
      bytes,
    );
  }
  benchWorkers(folder, empty);
  benchConfidence(folder, 'orient', empty);
  benchRecords(folder, project, 1);
  await benchLargeResult(folder, project, 'Gene1234');
}

/** In billions of operations a second, on a block of traits as a scan takes them. */
function kernelRate(samples, traits, markers) {
  const workspace = new Workspace(createSharedMemory());
  const stride = paddedLength(samples);
  const { at, values } = workspace.permanent((traits + markers) * stride);
  values.forEach((_, i) => (values[i] = Math.sin(i)));
  const [list, out] = [workspace.adjacentList(at, stride, traits + markers), workspace.permanent(traits * markers)];
  const seconds = range(0, 5).map(() => {
    const started = performance.now();
    workspace.product(list, traits, list + traits, markers, stride, out.at);
    return (performance.now() - started) / 1000;
  });
  return (2 * samples * traits * markers) / median(seconds) / 1e9;
}

export function benchDenseMap(folder) {
  const shape = { samples: 500, markers: 200_000, traits: 25_000, miscalled: 0.01 };
  const blas =
    (2 * 500 * 2400 * 20_000) /
    openBlasSeconds('x <- matrix(rnorm(500 * 2400), 500); y <- matrix(rnorm(500 * 20000), 500)', 'crossprod(x, y)') /
    1e9;
  const ours = kernelRate(shape.samples, 96, shape.markers);
  printRow('GFLOP/s in doubles, one thread', 'OpenBLAS', 'our kernel', 'share');
  printRow('', blas.toFixed(1), ours.toFixed(1), (ours / blas).toFixed(2));

  const {
    genotypes: { markers },
    network,
  } = simulateShape(shape);
  const ids = range(0, shape.samples).map((i) => `m${i}`);
  const table = (name, header, rows, cells) =>
    writeRows(folder.at(name), rows.length + 1, (row) => (row ? cells(rows[row - 1]) : header));
  const files = [
    table('dense.csv', ['marker', ...ids], markers, ({ name, dosages }) => [
      name,
      ...Array.from(dosages, (dosage) => (Number.isNaN(dosage) ? 'NA' : dosage)),
    ]),
    table('dense_map.csv', ['marker', 'chr', 'cM'], markers, ({ name, place }) => [name, place.chromosome, place.cM]),
    table('dense_traits.csv', ['gene', ...ids], network, ({ name, values }) => [
      name,
      ...Array.from(values, (value: number) => value.toFixed(4)),
    ]),
  ];
  const project = folder.at('dense.lodestone');
  printRow('500 × 200,000 markers × 25,000', 'seconds', 'peak MB');
  printCommand('import', 'import', project, ...files);
  console.log(`    ${run('orient', project, '--dry-run').trim()}`);
  printCommand('orient', 'orient', project);
  printRow('Scored pairs', formatCount(storedPairs(project)));
  for (const file of [...files, project]) rmSync(file);
}

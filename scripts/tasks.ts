// What each npm script does. Every task makes its own preparations, so any of them works on a fresh checkout.
import { mkdirSync, mkdtempSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { build } from './toolchain/build.ts';
import { provideElectron, type ElectronRuntime } from './toolchain/electron.ts';
import { root, run, succeeds, tool } from './toolchain/shell.ts';
import { hasDisplay, installSystemPackages, isRoot, onDisplay } from './toolchain/system.ts';

const [task, ...args] = process.argv.slice(2);
// npm moves to the checkout, but paths are meant from where the user typed the command.
const typedIn = process.env.INIT_CWD ?? process.cwd();
const cli = join(root, 'out', 'main', 'cli.cjs');

function runExampleWithoutWindow(): void {
  console.log('There is no display, so Lodestone cannot open its window. Running the example from the command line.');
  mkdirSync(join(root, 'example-results'), { recursive: true });
  const folder = mkdtempSync(join(root, 'example-results', 'run-'));
  const project = join(folder, 'Example.lodestone');
  const [workbook, table] = [join(folder, 'edges.xlsx'), join(folder, 'edges.csv')];
  run([process.execPath, cli, 'example', project]);
  for (const out of [workbook, table]) run([process.execPath, cli, 'export', project, '--out', out]);
  console.log(`\nThe results (simulated data) are in:\n  ${workbook}\n  ${table}\n  ${project}`);
}

function electronBuilder({ folder, version }: ElectronRuntime, ...options: string[]): void {
  // Electron's own download is only for this processor, so a release that can reach it lets the builder fetch each.
  const runtime =
    options.includes('--dir') || !folder.startsWith(root)
      ? [`--config.electronDist=${folder}`, `--config.electronVersion=${version}`]
      : [];
  run([...tool('electron-builder'), '--publish=never', ...runtime, ...options]);
}

/** The released app in all but one fuse, without which Playwright could not attach. */
function packageApp(runtime: ElectronRuntime): void {
  electronBuilder(runtime, '--dir', '--config.electronFuses.enableNodeCliInspectArguments=true');
}

function withElectron(command: string[], runtime: ElectronRuntime, env: Record<string, string> = {}): void {
  run(onDisplay(command), { env: { ...env, LODESTONE_ELECTRON: runtime.executable } });
}

function dataFolder(usage: string): Record<string, string> {
  if (args.length === 0) throw new Error(`Name the folder that holds the public data: ${usage}`);
  return { LODESTONE_DATA: resolve(typedIn, args[0]) };
}

const tasks: Record<string, () => void> = {
  build: () => undefined,
  start() {
    if (!hasDisplay()) return runExampleWithoutWindow();
    // Chromium refuses to start its sandbox as root.
    run([
      provideElectron().executable,
      ...(isRoot ? ['--no-sandbox'] : []),
      root,
      ...args.map((a) => resolve(typedIn, a)),
    ]);
  },
  cli() {
    process.chdir(typedIn);
    process.argv = [process.execPath, cli, ...args];
    createRequire(import.meta.url)(cli);
  },
  test() {
    run([...tool('vitest'), 'run', '--project', 'unit']);
    const runtime = provideElectron();
    packageApp(runtime);
    if (process.platform === 'linux' && !succeeds(['strace', '-V'])) installSystemPackages(() => ['strace']);
    withElectron(
      [...tool('@playwright/test', 'playwright'), 'test', '--project=checkout', '--project=packaged'],
      runtime,
    );
  },
  'test-data'() {
    const env = dataFolder('npm run test:data -- FOLDER');
    run([...tool('vitest'), 'run', '--project', 'real-data'], { env });
    withElectron([...tool('@playwright/test', 'playwright'), 'test', '--project=real-data'], provideElectron(), env);
  },
  'test-kills': () => run([...tool('vitest'), 'run', 'test/kills'], { env: { LODESTONE_KILLS: '200' } }),
  'test-install': () => run([...tool('vitest'), 'run', '--project', 'install']),
  'test-slurm'() {
    if (!succeeds(['sh', '-c', 'command -v sbatch && command -v slurmctld && command -v slurmd && command -v munged']))
      installSystemPackages(() => ['slurmctld', 'slurmd', 'slurm-client', 'munge']);
    run([...tool('vitest'), 'run', '--project', 'slurm']);
  },
  bench() {
    if (
      !succeeds(['Rscript', '-e', 'library(sem); library(qtl); stopifnot(grepl("openblas", extSoftVersion()["BLAS"]))'])
    )
      installSystemPackages(() => ['r-cran-sem', 'r-cran-qtl', 'libopenblas0-pthread']);
    const env = args.length > 0 ? dataFolder('npm run bench -- FOLDER') : {};
    withElectron([process.execPath, 'test/bench/index.ts', ...args.slice(1)], provideElectron(), env);
  },
  fit() {
    run([process.execPath, 'scripts/confidence/fit.ts']);
    run([...tool('prettier'), '--write', '--log-level=warn', 'engine/confidence/weights.json']);
  },
  check() {
    run([...tool('prettier'), '--check', '--log-level=warn', '.']);
    run([...tool('eslint'), '--max-warnings=0', '.']);
    run([...tool('dependency-cruiser', 'depcruise'), 'engine', 'main', 'preload', 'renderer']);
    run([...tool('typescript-7', 'tsc'), '--project', 'tsconfig.json']);
    run([...tool('svelte-check'), '--tsconfig', 'renderer/tsconfig.json', '--fail-on-warnings']);
    run(tool('knip'));
  },
  format: () => run([...tool('prettier'), '--write', '--log-level=warn', '.']),
  package: () => packageApp(provideElectron()),
  release: () => electronBuilder(provideElectron(), ...args),
};

try {
  build();
  tasks[task]();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}

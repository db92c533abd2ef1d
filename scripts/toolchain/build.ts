import { globSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeNotices } from './notices.ts';
import { root, run, tool } from './shell.ts';

const KERNEL_SOURCE = 'engine/numerics/assembly/kernel.ts';
const KERNEL_MODULE = 'engine/numerics/kernelBytes.ts';
const SOURCES = ['{engine,main,preload,renderer,resources,docs}/**', 'README.md', 'package*.json', 'vite.config.ts'];
const BUILD_STAMP = 'out/built';

function modified(path: string): number {
  return statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function installDependencies(): void {
  if (modified('node_modules/.package-lock.json') >= modified('package-lock.json')) return;
  const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
  // No package needs its scripts, and our own would come back here.
  run([...npm, 'ci', '--include=dev', '--ignore-scripts'], { setUp: true });
}

/** The kernel becomes a module of its own bytes, so that the engine needs no file system to load it. */
function compileKernel(): void {
  if (modified(KERNEL_MODULE) >= modified(KERNEL_SOURCE)) return;
  const wasm = join(root, 'node_modules', '.cache', 'kernel.wasm');
  const memory = ['--importMemory', '--noExportMemory', '--sharedMemory', '--maximumMemory', '65536'];
  const features = ['--enable', 'simd,relaxed-simd,threads', '--runtime', 'stub', '-O3', '--noAssert', '--debug'];
  run([...tool('assemblyscript', 'asc'), KERNEL_SOURCE, '--outFile', wasm, ...features, ...memory], { setUp: true });
  const bytes = readFileSync(wasm).join(',');
  writeFileSync(join(root, KERNEL_MODULE), `export const kernelBytes = new Uint8Array([${bytes}]);\n`);
}

/** Installs and builds whatever is missing or older than its source. */
export function build(): void {
  installDependencies();
  compileKernel();
  const built = modified(BUILD_STAMP);
  if (globSync(SOURCES, { cwd: root }).every((path) => modified(path) <= built)) return;
  run([...tool('vite'), 'build', '--app', '--logLevel', 'warn'], { setUp: true });
  writeNotices();
  writeFileSync(join(root, BUILD_STAMP), '');
}

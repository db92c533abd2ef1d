import { spawnSync } from 'node:child_process';
import { run, succeeds } from './shell.ts';

const ELECTRON_LIBRARIES = ['libgtk-3-0', 'libnss3', 'libgbm1', 'fonts-dejavu-core'];

export const isRoot = process.getuid?.() === 0;

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
}

/** Installs Debian packages where that needs no password, and otherwise says what to install. */
export function installSystemPackages(packages: () => string[]): void {
  const apt = [...(isRoot ? [] : ['sudo', '--non-interactive']), 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get'];
  if (!succeeds([...apt, '--version'])) {
    throw new Error(`Install these system packages (Debian's names), then try again: ${packages().join(' ')}`);
  }
  run([...apt, 'update', '-qq'], { setUp: true });
  run([...apt, 'install', '--yes', '-qq', '--no-install-recommends', ...packages()], { setUp: true });
}

export function provideElectronLibraries(electron: string): void {
  if (process.platform !== 'linux') return;
  if (!spawnSync('ldd', [electron], { encoding: 'utf8' }).stdout.includes('not found')) return;
  // Newer releases renamed the sound library, and the old name no longer picks one package.
  const sound = (): string => (succeeds(['apt-cache', 'show', 'libasound2t64']) ? 'libasound2t64' : 'libasound2');
  installSystemPackages(() => [...ELECTRON_LIBRARIES, sound()]);
}

/** Wraps a command in a virtual display where there is no real one. */
export function onDisplay(command: string[]): string[] {
  if (hasDisplay()) return command;
  if (!succeeds(['sh', '-c', 'command -v xvfb-run && command -v xauth']))
    installSystemPackages(() => ['xvfb', 'xauth']);
  return ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1600x1000x24', ...command];
}

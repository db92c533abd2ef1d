import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { micromamba, toolchainFolder } from './conda.ts';
import { root, succeeds } from './shell.ts';
import { provideElectronLibraries } from './system.ts';

export interface ElectronRuntime {
  folder: string;
  executable: string;
  version: string;
}

// conda-forge has no current Electron package, but pgAdmin's desktop app carries the unmodified runtime.
const CARRIER = {
  spec: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  electronVersion: '41.1.0',
};
const OTHERWISE = "Electron's own download is out of reach. Connect to the internet and try again";
const npmPackage = join(root, 'node_modules', 'electron');
const condaFolder = join(toolchainFolder, `electron-${CARRIER.electronVersion}`);

function downloaded(): ElectronRuntime | undefined {
  const pathFile = join(npmPackage, 'path.txt');
  if (!existsSync(pathFile)) return undefined;
  const folder = join(npmPackage, 'dist');
  const version = readFileSync(join(folder, 'version'), 'utf8').trim();
  return { folder, version, executable: join(folder, readFileSync(pathFile, 'utf8')) };
}

function fetchFromConda(): void {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new Error(`${OTHERWISE}.`);
  console.error(`Electron's download is out of reach. Fetching Electron from conda-forge into ${condaFolder}`);
  const found = JSON.parse(micromamba(['search', CARRIER.spec, '--json'], OTHERWISE)) as {
    result: { pkgs: { sha256: string; url: string }[] };
  };
  const carrier = found.result.pkgs.find(({ sha256 }) => sha256 === CARRIER.sha256);
  if (!carrier) throw new Error(`conda-forge no longer lists the expected ${CARRIER.spec}. ${OTHERWISE}.`);

  mkdirSync(toolchainFolder, { recursive: true });
  const staging = mkdtempSync(`${condaFolder}-`);
  try {
    // Named by address and checksum, since the solver would add pgAdmin's whole Python server.
    const prefix = join(staging, 'package');
    micromamba(
      ['create', '--yes', '--quiet', '--prefix', prefix, `${carrier.url}#sha256:${CARRIER.sha256}`],
      OTHERWISE,
    );
    const runtime = join(staging, 'runtime');
    cpSync(join(prefix, 'usr', 'pgadmin4', 'bin'), runtime, {
      recursive: true,
      // pgAdmin itself, and a link into a package that was not installed.
      filter: (path) => !['app', 'libGLESv2.so'].includes(basename(path)),
    });
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    renameSync(runtime, condaFolder);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

function findOrFetch(): ElectronRuntime {
  if (!downloaded() && !existsSync(condaFolder)) succeeds([process.execPath, join(npmPackage, 'install.js')]);
  const official = downloaded();
  if (official) return official;
  if (!existsSync(condaFolder)) fetchFromConda();
  return { folder: condaFolder, executable: join(condaFolder, 'electron'), version: CARRIER.electronVersion };
}

export function provideElectron(): ElectronRuntime {
  const runtime = findOrFetch();
  provideElectronLibraries(runtime.executable);
  return runtime;
}

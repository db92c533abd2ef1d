import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where programs taken from conda-forge are kept, shared between checkouts. */
export const toolchainFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'lodestone');

/** Runs micromamba against conda-forge alone, and returns what it printed. `otherwise` is what the user can do instead. */
export function micromamba(args: string[], otherwise: string): string {
  const result = spawnSync('micromamba', [...args, '--override-channels', '--channel', 'conda-forge'], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (result.error) throw new Error(`${otherwise}, or install micromamba so that it can be fetched from conda-forge.`);
  if (result.status !== 0) throw new Error(`micromamba could not fetch it from conda-forge. ${otherwise}.`);
  return result.stdout;
}

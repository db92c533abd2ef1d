// Plain JavaScript, because this runs on whatever Node the machine has.
import { spawnSync } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import { toolchainFolder } from './conda.mjs';

export const NODE_MAJOR = 24;
export const nodeIsRecent = Number.parseInt(process.versions.node) >= NODE_MAJOR;

/** Where a recent Node is put when the machine's own is too old. */
export const nodePrefix = join(toolchainFolder, 'node');
export const fetchedNode =
  process.platform === 'win32' ? join(nodePrefix, 'node.exe') : join(nodePrefix, 'bin', 'node');

/** Runs this same command again, under that Node. */
export function handOver() {
  const { status } = spawnSync(fetchedNode, process.argv.slice(1), {
    stdio: 'inherit',
    env: { ...process.env, PATH: dirname(fetchedNode) + delimiter + (process.env.PATH ?? '') },
  });
  process.exitCode = status ?? 1;
}

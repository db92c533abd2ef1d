// The entry of every npm script: finds a Node that can run TypeScript, then hands over to tasks.ts.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { micromamba, toolchainFolder } from './toolchain/conda.mjs';

const NODE_MAJOR = 24;

/** @returns {string} */
function provideNode() {
  const prefix = join(toolchainFolder, 'node');
  const node = process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');
  if (!existsSync(node)) {
    console.error(`Node ${process.versions.node} is too old for Lodestone. Fetching Node ${NODE_MAJOR} into ${prefix}`);
    micromamba(
      ['create', '--yes', '--quiet', '--prefix', prefix, `nodejs=${NODE_MAJOR}`],
      `Install Node ${NODE_MAJOR}`,
    );
  }
  return node;
}

try {
  if (Number.parseInt(process.versions.node) >= NODE_MAJOR) {
    await import('./tasks.ts');
  } else {
    const node = provideNode();
    const { status } = spawnSync(node, [fileURLToPath(import.meta.url), ...process.argv.slice(2)], {
      stdio: 'inherit',
      env: { ...process.env, PATH: dirname(node) + delimiter + (process.env.PATH ?? '') },
    });
    process.exitCode = status ?? 1;
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

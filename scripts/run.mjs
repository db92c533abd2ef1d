// The entry of every npm script: finds a Node that can run TypeScript, then hands over to tasks.ts.
import { existsSync } from 'node:fs';
import { micromamba } from './toolchain/conda.mjs';
import { fetchedNode, handOver, NODE_MAJOR, nodeIsRecent, nodePrefix } from './toolchain/node.mjs';

try {
  if (!nodeIsRecent && !existsSync(fetchedNode)) {
    console.error(
      `Node ${process.versions.node} is too old for Lodestone. Fetching Node ${NODE_MAJOR} into ${nodePrefix}`,
    );
    micromamba(
      ['create', '--yes', '--quiet', '--prefix', nodePrefix, `nodejs=${NODE_MAJOR}`],
      `Install Node ${NODE_MAJOR}`,
    );
  }
  if (nodeIsRecent) await import('./tasks.ts');
  else handOver();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

#!/usr/bin/env node
// The installed command. On an older Node, SQLite's binding would crash without a word.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fetchedNode, handOver, NODE_MAJOR, nodeIsRecent } from './toolchain/node.mjs';

if (nodeIsRecent) {
  createRequire(import.meta.url)('../out/main/cli.cjs');
} else if (existsSync(fetchedNode)) {
  handOver();
} else {
  console.error(`Lodestone needs Node ${NODE_MAJOR} or later, and this is Node ${process.versions.node}.`);
  process.exitCode = 1;
}

// Importing large simulated tables from the command line, beside R's read.csv.
import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, openSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../../engine/numerics/lists.ts';
import { Random } from '../../engine/numerics/random.ts';
import { simulateF2 } from '../../engine/simulation/cross.ts';
import { root } from '../support/files.ts';
import { median, printRow } from './report.ts';

export function writeRows(path, count, rowOf) {
  const file = openSync(path, 'w');
  for (const row of range(0, count)) writeSync(file, `${rowOf(row).join(',')}\n`);
  closeSync(file);
  return path;
}

/** The whole command's seconds, from starting Node to exit, and its peak memory in MB. */
export function measureCommand(...args) {
  // On Linux, maxRSS would start from the size of this process.
  const peak =
    process.platform === 'linux'
      ? 'parseInt(fs.readFileSync("/proc/self/status","utf8").split("VmHWM:")[1])'
      : 'process.resourceUsage().maxRSS';
  const report = `data:text/javascript,import fs from "node:fs";process.on("exit",()=>console.error("peak",${peak}))`;
  const started = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--import', report, join(root, 'out/main/cli.cjs'), ...args],
    { encoding: 'utf8' },
  );
  if (status !== 0) throw new Error(stderr);
  return {
    seconds: (performance.now() - started) / 1000,
    megabytes: Math.round(Number(/peak (\d+)\s*$/.exec(stderr)[1]) / 1024),
  };
}

function measureImport(folder, ...args) {
  const runs = range(0, 3).map(() => {
    rmSync(folder.at('imported.lodestone'), { force: true });
    return measureCommand('import', folder.at('imported.lodestone'), ...args);
  });
  return {
    seconds: median(runs.map(({ seconds }) => seconds)),
    megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
  };
}

function benchTraits(folder) {
  const random = new Random(1, 'bench');
  const ids = range(0, 500).map((i) => `m${i}`);
  const genes = range(0, 25_000).map((i) => `ENSG${i}`);
  const layouts = [
    ['Genes in rows', 'gene', genes, ids, () => (8 + random.normal()).toFixed(4)],
    ['Genes in columns', 'id', ids, genes, () => (8 + random.normal()).toFixed(4)],
    ['Genes in rows, 15 digits', 'gene', genes, ids, () => random.normal().toPrecision(15)],
    ['Genes in rows, raw counts', 'gene', genes, ids, () => Math.floor(Math.exp(4 + 2 * random.normal()))],
  ] as const;
  printRow('500 × 25,000 traits', 'read.csv s', 'import s', '÷ read.csv', 'peak MB', 'no checks s');
  for (const [name, corner, down, across, value] of layouts) {
    const path = writeRows(folder.at('wide.csv'), down.length + 1, (row) =>
      row ? [down[row - 1], ...across.map(value)] : [corner, ...across],
    );
    const r = Number(
      execFileSync('Rscript', ['-e', 'cat(system.time(read.csv(commandArgs(TRUE)[1]))[["elapsed"]])', path], {
        encoding: 'utf8',
      }),
    );
    const [{ seconds, megabytes }, bare] = [measureImport(folder, path), measureImport(folder, path, '--no-checks')];
    printRow(name, r.toFixed(1), seconds.toFixed(1), (seconds / r).toFixed(2), megabytes, bare.seconds.toFixed(1));
  }
}

function benchGenotypes(folder) {
  printRow('Genotypes of 322 mice', 'markers', 'import s', 'µs a call', 'peak MB');
  for (const times of [1, 3, 10, 30, 100]) {
    const markers = simulateF2(new Random(1, 'bench'), 322, {
      chromosomeLengthsCm: Array(19).fill(70),
      spacingCm: 1 / times,
    });
    const path = writeRows(folder.at('calls.csv'), 323, (row) =>
      row ? [`m${row}`, ...markers.map(({ dosages }) => dosages[row - 1])] : ['id', ...markers.map(({ name }) => name)],
    );
    const map = writeRows(folder.at('map.csv'), markers.length + 1, (row) =>
      row ? [markers[row - 1].name, markers[row - 1].chromosome, markers[row - 1].cM] : ['marker', 'chr', 'cM'],
    );
    const { seconds, megabytes } = measureImport(folder, path, map);
    printRow(
      `${times} × as many as BxH`,
      markers.length,
      seconds.toFixed(2),
      ((1e6 * seconds) / 322 / markers.length).toFixed(2),
      megabytes,
    );
  }
}

export function benchImporting(folder) {
  benchTraits(folder);
  benchGenotypes(folder);
}

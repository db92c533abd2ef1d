import Papa from 'papaparse';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..', '..');
export const fixtures = join(root, 'test', 'fixtures');
export const cliFile = join(root, 'out', 'main', 'cli.cjs');
export const workerFile = join(root, 'out', 'main', 'worker.cjs');

/** A temporary folder. */
export class Folder {
  path = mkdtempSync(join(tmpdir(), 'lodestone-'));

  at(name: string) {
    return join(this.path, name);
  }

  write(name: string, content: string | Uint8Array | string[][]) {
    writeFileSync(this.at(name), Array.isArray(content) ? Papa.unparse(content) : content);
    return this.at(name);
  }

  writeTables(tables: Record<string, string[][]>) {
    return Object.entries(tables).map(([name, rows]) => this.write(`${name}.csv`, rows));
  }

  remove() {
    rmSync(this.path, { recursive: true, force: true });
  }
}

export function parseCsv(text: string) {
  return Papa.parse<Record<string, string>>(text, { header: true, delimiter: ',', skipEmptyLines: true }).data;
}

export function readCsv(path: string) {
  return parseCsv(readFileSync(path, 'utf8'));
}

export function transposed(rows: string[][]) {
  return rows[0].map((_, column) => rows.map((row) => row[column]));
}

/** The built command line. */
export function lodestone(...args: string[]) {
  return spawnSync(process.execPath, [cliFile, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
}

/** The same, for a command that must succeed. Returns what it printed. */
export function run(...args: string[]) {
  const { status, stdout, stderr } = lodestone(...args);
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

export function reference() {
  return JSON.parse(readFileSync(join(fixtures, 'reference.json'), 'utf8'));
}

/** One of the files of the paper's simulated multi-edge design. */
export function networkFile(name: string) {
  return join(fixtures, 'neo', 'network', name);
}

// The command line, installed as users would, and run far from the checkout.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { Folder, readCsv, root, run } from '../support/files.ts';
import { modularCross } from '../support/simulated.ts';

// What npm tells its own scripts about this checkout would mislead the npm that is run here.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache))|INIT_CWD)/.test(name)),
);

function packed(folder: Folder) {
  execSync(`npm pack --silent --pack-destination "${folder.path}"`, { cwd: root, env });
  return folder.at(readdirSync(folder.path).find((name) => name.endsWith('.tgz')));
}

/** The files as they are now, in a repository of their own. */
function committed(folder: Folder) {
  const git = (...args) =>
    execFileSync('git', ['--git-dir', folder.at('source.git'), ...args], { cwd: root, stdio: 'pipe' });
  git('init', '--bare');
  git('--work-tree', root, 'add', '--all');
  git('--work-tree', root, '-c', 'user.name=Test', '-c', 'user.email=', 'commit', '--no-gpg-sign', '--message', 'Test');
  return `git+${pathToFileURL(folder.at('source.git'))}`;
}

test.each([
  ['a tarball', packed],
  ['git', committed],
])('installed from %s, it imports, orients, exports and verifies', (_, source) => {
  const folder = new Folder();
  onTestFinished(() => folder.remove());
  const shell = (command) => execSync(command, { cwd: folder.path, env, encoding: 'utf8', stdio: 'pipe' });
  folder.write('package.json', '{}');
  shell(`npm install --no-audit --no-fund "${source(folder)}"`);
  expect(
    ['electron', 'lodestone/out/THIRD-PARTY-NOTICES.txt'].map((name) => existsSync(folder.at(`node_modules/${name}`))),
  ).toEqual([false, true]);

  folder.writeTables(modularCross(1, 150, 60).tables());
  const lodestone = (args) => shell(`npx --no-install lodestone ${args}`);
  lodestone('import p.lodestone genotypes.csv map.csv traits.csv');
  lodestone('orient p.lodestone --out edges.csv');
  lodestone('export p.lodestone --out edges.xlsx');
  expect(lodestone('verify p.lodestone')).toContain('agree');
  run('orient', folder.at('p.lodestone'), '--out', folder.at('expected.csv'));
  expect(readCsv(folder.at('edges.csv')).length).toBeGreaterThan(100);
  expect(readCsv(folder.at('edges.csv'))).toEqual(readCsv(folder.at('expected.csv')));
});

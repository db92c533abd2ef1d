// Other writers, read-only and damaged files, a full disk, a dead worker, and upgrades.
import Sqlite from 'better-sqlite3';
import { execFile, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { Random } from '../../engine/numerics/random.ts';
import { ProjectFile } from '../../main/project/projectFile.ts';
import { FORMATS } from '../../main/project/schema.ts';
import { cliFile, lodestone, run, workerFile } from '../support/files.ts';
import { count, finishedWork, sql } from '../support/projects.ts';
import { modularCross } from '../support/simulated.ts';
import { bench } from '../support/workbench.ts';

async function analysed(traits = 24, options = {}) {
  const made = bench(options);
  await made.importFiles(made.folder.writeTables(modularCross(1, 120, traits).tables()));
  return { ...made, ...(await made.orient({ among: ['T0', 'T1', 'T4', 'T5', 'T8'] })) };
}

function sideFiles(folder) {
  return fs.readdirSync(folder.path).filter((name) => !/\.(csv|lodestone)$/.test(name));
}

test('a project open in one window is read-only everywhere else, until it is closed', async () => {
  const { workbench, project, folder, id } = await analysed();
  const other = bench().workbench;
  expect((await other.openProject(project)).readOnly.message).toMatch(/open in a Lodestone window on this computer/);
  const before = fs.readFileSync(project);
  expect(() => other.records.renameAnalysis(id, 'Mine')).toThrow(/open in a Lodestone window/);
  other.results.savePlace('traits');
  expect(lodestone('orient', project)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/open in a Lodestone/),
  });
  expect(run('export', project, '--out', '-')).toContain('T4');
  expect(fs.readFileSync(project).equals(before)).toBe(true);

  workbench.records.renameAnalysis(id, 'Theirs');
  expect([other.changedOutside(), other.project().analyses[0].title]).toEqual([null, 'Theirs']);
  await workbench.closeProject();
  expect(sideFiles(folder)).toEqual([]);
  expect((await other.openProject(project)).readOnly).toBeNull();
});

test('commands take turns, and each keeps its result', async () => {
  const { workbench, project, folder } = await analysed(200);
  await workbench.closeProject();
  const orient = (seed) => promisify(execFile)(process.execPath, [cliFile, 'orient', project, '--seed', seed]);
  const told = await Promise.all(['1', '2', '3'].map(orient));
  expect(told.map(({ stderr }) => /Stored as analysis (\d)/.exec(stderr)[1]).sort()).toEqual(['2', '3', '4']);
  expect([lodestone('verify', project).status, sideFiles(folder)]).toEqual([0, []]);
});

test("another computer's claim holds until it is no longer renewed, and its holder then stops writing", async () => {
  const { workbench, project, id } = await analysed();
  const lock = `${project}-lock`;
  fs.writeFileSync(
    lock,
    JSON.stringify({ ...JSON.parse(fs.readFileSync(lock, 'utf8')), host: 'bench-2', pid: 2 ** 30 }),
  );
  const other = bench().workbench;
  expect((await other.openProject(project)).readOnly.message).toContain('the computer "bench-2"');
  fs.utimesSync(lock, new Date(0), new Date(Date.now() - 6 * 60_000));
  expect((await other.openProject(project)).readOnly).toBeNull();
  expect(() => workbench.records.renameAnalysis(id, 'Late')).toThrow(/opened elsewhere meanwhile/);
  await workbench.closeProject();
  expect(fs.existsSync(lock)).toBe(true);
});

test.each([
  ['renamed over', (theirs, project) => fs.renameSync(theirs, project)],
  ['copied into', (theirs, project) => fs.writeFileSync(project, fs.readFileSync(theirs))],
])("a colleague's version that is %s the open file is noticed, and never overwritten", async (how, sync) => {
  const { workbench, project, folder, id } = await analysed();
  const theirs = folder.at('theirs.lodestone');
  fs.copyFileSync(project, theirs);
  // One change on each side leaves the two with the same change counter, which fools SQLite's cache.
  run('rename', theirs, 'Theirs');
  workbench.records.renameAnalysis(id, 'Ours');
  const bytes = fs.readFileSync(theirs);
  await new Promise((resolve) => setTimeout(resolve, 20));
  sync(theirs, project);

  expect(workbench.changedOutside().message).toMatch(/sync tool/);
  expect(() => workbench.results.savePlace('traits')).toThrow(/sync tool/);
  await expect(workbench.runs.runAnalysis('orient', {})).rejects.toThrow(/sync tool/);
  expect(() => workbench.results.result(id)).toThrow(/sync tool/);
  if (how === 'renamed over') {
    await workbench.records.sendCopy(folder.at('ours.lodestone'));
    expect(sql(folder.at('ours.lodestone'), 'SELECT title FROM analyses')).toEqual([['Ours']]);
  }
  expect((await workbench.openProject(project)).analyses[0].title).toBe('Theirs');
  expect(fs.readFileSync(project).equals(bytes)).toBe(true);
});

test('a file that is replaced during a run gets none of its rows', async () => {
  let sync = (step?: string): unknown => step;
  const { workbench, project, folder } = await analysed(200, { onJobs: ([job]) => sync(job?.step) });
  fs.copyFileSync(project, folder.at('theirs.lodestone'));
  const bytes = fs.readFileSync(project);
  sync = (step) =>
    step === 'Orienting pairs' && ((sync = String), fs.renameSync(folder.at('theirs.lodestone'), project));
  await expect(workbench.runs.runAnalysis('orient', {})).rejects.toThrow(/sync tool/);
  expect(fs.readFileSync(project).equals(bytes)).toBe(true);
});

test('a read-only file can be browsed, exported, verified and copied, and no byte of it changes', async () => {
  const { workbench, project, folder, id } = await analysed();
  await workbench.closeProject();
  fs.chmodSync(project, 0o444);
  const before = fs.readFileSync(project);
  expect((await workbench.openProject(project)).readOnly.message).toMatch(/read-only/);
  expect(sideFiles(folder)).toEqual([]);
  workbench.results.saveView(id, { ...workbench.results.result(id).view, minOca: 3 });
  await workbench.results.exportAnalysis(id, folder.at('edges.csv'));
  expect((await workbench.runs.verify(id)).count).toBe(0);
  await expect(workbench.data.excludeSamples([{ sample: 'm1', reason: 'ill' }])).rejects.toThrow(/read-only/);
  await workbench.records.sendCopy(folder.at('mine.lodestone'));
  expect((await workbench.openProject(folder.at('mine.lodestone'))).readOnly).toBeNull();
  expect(fs.readFileSync(project).equals(before)).toBe(true);
});

const edited = (statement) => (path) => void new Sqlite(path).exec(statement).close();

test.each([
  ['empty', (path) => fs.writeFileSync(path, ''), /not a Lodestone project/],
  ['text', (path) => fs.writeFileSync(path, 'my notes'), /not a Lodestone project/],
  ["another program's", edited('PRAGMA application_id = 7; PRAGMA journal_mode = WAL'), /not a Lodestone project/],
  ['newer', edited('PRAGMA user_version = 99'), /newer Lodestone/],
  ['cut short', (path) => fs.truncateSync(path, fs.statSync(path).size / 2), /damaged or incomplete/],
  ['only a header', (path) => fs.truncateSync(path, 100), /damaged or incomplete/],
  ['missing a table', edited('DROP TABLE notes'), /damaged/],
  ['missing rows', edited('DELETE FROM pairs WHERE id = (SELECT max(id) FROM pairs)'), /damaged/],
  ['holding broken JSON', edited("UPDATE anchor_sets SET markers = '['"), /damaged/],
  ['holding a senseless summary', edited("UPDATE analyses SET summary = '{}'"), /damaged/],
  ['holding senseless settings', edited(`UPDATE analyses SET settings = '{"seed":"x"}'`), /damaged/],
  ['holding a senseless overview', edited("UPDATE project SET overview = '[]'"), /damaged/],
  [
    'holding a trigger',
    edited('CREATE TRIGGER t AFTER UPDATE ON project BEGIN DELETE FROM pairs; END'),
    /did not put there/,
  ],
  [
    'holding a view for a table',
    edited('DROP TABLE exclusions; CREATE VIEW exclusions AS SELECT 1 AS sample, 2 AS reason'),
    /damaged/,
  ],
])('a file that is %s gets a plain message and is left untouched', async (_, spoil, message) => {
  const { workbench, project, folder } = await analysed();
  const spoilt = folder.at('spoilt.lodestone');
  fs.copyFileSync(project, spoilt);
  spoil(spoilt);
  const before = fs.readFileSync(spoilt);
  await expect(workbench.openProject(spoilt)).rejects.toThrow(message);
  await expect(workbench.results.validate(1, { in: spoilt })).rejects.toThrow(message);
  expect(workbench.project().path).toBe(project);
  await workbench.closeProject();
  expect([fs.readFileSync(spoilt).equals(before), sideFiles(folder)]).toEqual([true, []]);
});

test("a table of the user's own may stand in a project", async () => {
  const { workbench, project } = await analysed();
  edited('CREATE TABLE "my genes" (name TEXT); CREATE INDEX mine ON "my genes" (name)')(project);
  expect((await workbench.openProject(project)).analyses).toHaveLength(1);
});

test('wherever bytes are overwritten, the file is refused, fails to verify, or gives the same results', async () => {
  const { workbench, project, folder, id } = await analysed();
  const whole = fs.readFileSync(project);
  const filled = [...whole.keys()].filter((at) => whole[at] !== 0);
  const [random, outcomes] = [new Random(1, 'damage'), new Set()];
  const exported = () => fs.readFileSync(folder.at('edges.csv'), 'utf8');
  const expected = exported();
  for (let trial = 0; trial < 60; trial++) {
    const at = filled[random.below(filled.length)];
    const path = folder.write(
      `${trial}.lodestone`,
      Buffer.from(whole).fill(random.below(256), at, Math.min(whole.length, at + 8)),
    );
    try {
      await workbench.openProject(path);
      if ((await workbench.runs.verify(id)).count > 0) continue;
      await workbench.results.exportAnalysis(id, folder.at('edges.csv'));
    } catch (error) {
      outcomes.add(
        /is damaged|not a Lodestone|newer Lodestone|did not put there/.test(error.message) ? 'refused' : error.message,
      );
      continue;
    }
    expect(exported()).toBe(expected);
  }
  expect([...outcomes]).toEqual(['refused']);
});

test('a full disk stops a run plainly, loses nothing, and the run goes on once there is room', async () => {
  const { workbench, project, orient } = await analysed(400, { checkpoints: { afterMs: 0, everyMs: 0 } });
  const before = finishedWork(project);
  // SQLite then fails exactly as it does when a write finds no room.
  const { db } = workbench['desk'];
  db.pragma(`max_page_count = ${Number(db.pragma('page_count', { simple: true })) + 60}`);
  await expect(workbench.runs.runAnalysis('orient', {})).rejects.toThrow(/disk is full.*Finished work is safe/);
  expect([finishedWork(project), sql(project, 'PRAGMA integrity_check')]).toEqual([before, [['ok']]]);
  expect((await workbench.openProject(project)).interrupted).toHaveLength(1);
  const { id } = await orient();
  expect([(await workbench.runs.verify(id)).count, count(project, 'checkpoints')]).toEqual([0, 0]);
});

const PRIVATE_MOUNTS = ['--map-root-user', '--mount'];

test.skipIf(spawnSync('unshare', [...PRIVATE_MOUNTS, 'true']).status !== 0)(
  'on a small disk that really fills, each command fails plainly and leaves the project whole',
  async () => {
    const { workbench, project, folder } = await analysed(400);
    await workbench.closeProject();
    folder.writeTables({ more: modularCross(2, 120, 400).tables().traits });
    const script = `mkdir disk && mount -t tmpfs -o size=$(($(stat -c %s "$1") + 150000)) tmpfs disk && cp "$1" disk/p.lodestone || exit
      try() { "$0" "${cliFile}" "$@" 2>&1 | tail -1; }
      try import disk/p.lodestone more.csv --on-conflict replace
      try orient disk/p.lodestone
      try scan disk/p.lodestone --threshold 0.5
      try copy disk/p.lodestone disk/copy.lodestone
      cat /dev/zero > disk/filler 2> /dev/null
      try export disk/p.lodestone --out disk/edges.xlsx
      try rename disk/p.lodestone Full
      try verify disk/p.lodestone
      ls -A disk | xargs; cp disk/p.lodestone after.lodestone`;
    const { stdout } = spawnSync('unshare', [...PRIVATE_MOUNTS, 'sh', '-c', script, process.execPath, project], {
      cwd: folder.path,
      encoding: 'utf8',
    });
    const full = expect.stringMatching(/disk is full|free/);
    expect(stdout.trim().split('\n')).toEqual([
      ...Array(6).fill(full),
      expect.stringContaining('agree'),
      'filler p.lodestone',
    ]);
    expect(finishedWork(folder.at('after.lodestone'))).toEqual(finishedWork(project));
  },
);

test('a worker that dies stops the run plainly, and the run goes on afterwards', async () => {
  const { folder, project, workbench: first } = await analysed(200);
  await first.closeProject();
  const fuse = folder.write('fuse', '');
  const dying = folder.write(
    'worker.cjs',
    `const [fs, worker] = [require('fs'), require(${JSON.stringify(workerFile)})];
     module.exports = (task) => task.name === 'orientBlock' && fs.existsSync(${JSON.stringify(fuse)}) ? process.exit(1) : worker.default(task);`,
  );
  const { workbench } = bench({ workerFile: dying, checkpoints: { afterMs: 0, everyMs: 0 } });
  await workbench.openProject(project);
  const before = finishedWork(project);
  await expect(workbench.runs.runAnalysis('orient', {})).rejects.toThrow(
    /worker thread stopped.*Finished work is safe/,
  );
  expect([finishedWork(project), workbench.project().interrupted.length]).toEqual([before, 1]);
  fs.rmSync(fuse);
  expect((await workbench.runs.verify(await workbench.runs.runAnalysis('orient', {}))).count).toBe(0);
});

test("a crash's journal is not played into a new project of the same name", async () => {
  const { workbench, project, folder } = await analysed();
  const crashed = new Sqlite(folder.write('old.lodestone', fs.readFileSync(project)));
  crashed.pragma('cache_size = 1');
  crashed.exec('BEGIN; UPDATE data_chunks SET bytes = zeroblob(9e5)');
  fs.copyFileSync(folder.at('old.lodestone-journal'), folder.at('new.lodestone-journal'));
  crashed.close();
  await workbench.records.sendCopy(folder.at('new.lodestone'), { analyses: [] });
  expect((await workbench.openProject(folder.at('new.lodestone'))).analyses).toEqual([]);
});

test('an upgrade takes a backup first, and one that fails changes nothing', async () => {
  const { workbench, project, folder } = await analysed();
  await workbench.closeProject();
  const before = finishedWork(project);
  const open = (step) =>
    ProjectFile.open(project, { program: 'command', toChange: false, formats: [...FORMATS, step] });
  await expect(open((db) => db.exec('DELETE FROM pairs; SELECT nonsense'))).rejects.toThrow(/could not be upgraded/);
  expect([finishedWork(project), sql(project, 'PRAGMA user_version')]).toEqual([before, [[FORMATS.length]]]);

  const step = (db) => db.exec('ALTER TABLE notes ADD COLUMN colour TEXT');
  (await open(step)).close();
  (await open(step)).close();
  const backups = fs.readdirSync(folder.path).filter((name) => name.includes('backup'));
  expect(backups.map((name) => finishedWork(join(folder.path, name)))).toEqual([before, before]);
  expect([count(project, 'notes WHERE colour'), finishedWork(project).pairs]).toEqual([0, before.pairs]);
});

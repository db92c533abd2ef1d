// `npm run test:kills` makes 200 kills; `npm test` makes the first few of them.
import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { range } from '../../engine/numerics/lists.ts';
import { Random } from '../../engine/numerics/random.ts';
import { Folder } from '../support/files.ts';
import { count, finishedWork, sql } from '../support/projects.ts';
import { modularCross } from '../support/simulated.ts';
import { PROJECT, stagesOf, workbenchThatKeepsEverything } from './stages.ts';

const KILLS = Number(process.env.LODESTONE_KILLS ?? 9);
const home = new Folder();
const workbench = workbenchThatKeepsEverything();
const STAGES = Object.keys(stagesOf(workbench, '', ''));
/** For each stage: how long it takes, and what the folder holds before it and after each step. */
const unbroken = {};
const met = { kills: 0, inTransaction: 0, withCheckpoints: 0, withHalfAFile: 0 };

function contents(folder) {
  const read = (name) => {
    if (name.endsWith('.csv')) return hash('sha1', readFileSync(join(folder, name)));
    if (name.endsWith('.xlsx')) return Object.keys(unzipSync(readFileSync(join(folder, name))));
    expect(sql(join(folder, name), 'PRAGMA integrity_check')).toEqual([['ok']]);
    return finishedWork(join(folder, name));
  };
  return readdirSync(folder).flatMap((name) => (/\.(csv|xlsx|lodestone)$/.test(name) ? [[name, read(name)]] : []));
}

function folderBefore(stage) {
  const folder = home.at('trial');
  rmSync(folder, { recursive: true, force: true });
  cpSync(home.at(stage), folder, { recursive: true });
  return folder;
}

async function live(stage, folder, killAfterMs?: number) {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'victim.ts'), stage, home.path, folder], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let [said, started, ended] = ['', 0, 0];
  child.stdout.on('data', (bytes) => {
    said += bytes;
    ended = performance.now();
    if (started || !said.includes('>')) return;
    started = ended;
    if (killAfterMs !== undefined) setTimeout(() => child.kill('SIGKILL'), killAfterMs);
  });
  const [status, signal] = await once(child, 'close');
  expect([0, 'SIGKILL']).toContain(signal ?? status);
  return { done: said.replace('>', '').length, ms: ended - started };
}

/** Does the steps from `first` on, and returns what the folder held after each. */
async function goOn(stage, folder, first) {
  const states = [];
  if (existsSync(join(folder, PROJECT))) await workbench.openProject(join(folder, PROJECT));
  for (const step of stagesOf(workbench, home.path, folder)[stage].slice(first)) {
    await step();
    states.push(contents(folder));
  }
  await workbench.closeProject();
  return states;
}

beforeAll(async () => {
  const tables = modularCross(1, 150, 500, 8).tables();
  const corrected = tables.traits.map((row, i) => (i === 3 ? row.with(1, '2.5') : row));
  home.writeTables({
    ...tables,
    corrected,
    known: [['regulator', 'target'], ...[8, 16, 9].map((i) => ['T0', `T${i}`])],
  });
  mkdirSync(home.at(STAGES[0]));
  for (const [i, stage] of STAGES.entries()) {
    const { ms } = await live(stage, folderBefore(stage));
    const folder = folderBefore(stage);
    unbroken[stage] = { ms, states: [contents(folder), ...(await goOn(stage, folder, 0))] };
    cpSync(folder, home.at(STAGES[i + 1] ?? 'end'), { recursive: true });
  }
}, 180_000);

afterAll(async () => {
  console.log(met);
  await workbench.shutDown();
  home.remove();
});

test.each(range(0, KILLS).map((trial) => [trial, STAGES[trial % STAGES.length]] as const))(
  'kill %i, during %s, leaves a sound project with all finished work, which goes on to the same end',
  async (trial, stage) => {
    const { ms, states } = unbroken[stage];
    let [folder, done] = ['', states.length - 1];
    // A kill that comes too late tests nothing, so it is tried again.
    for (const random = new Random(trial, 'kills'); done === states.length - 1;) {
      folder = folderBefore(stage);
      ({ done } = await live(stage, folder, random.uniform() * ms));
    }
    const left = readdirSync(folder);
    const found = contents(folder);
    // The step under way may have been committed just before it could say so.
    expect(states.slice(done, done + 2)).toContainEqual(found);
    met.kills++;
    met.inTransaction += +left.includes(`${PROJECT}-journal`);
    met.withHalfAFile += +left.some((name) => name.endsWith('.part'));
    met.withCheckpoints += +(left.includes(PROJECT) && count(join(folder, PROJECT), 'checkpoints') > 0);

    await goOn(stage, folder, states.map(JSON.stringify).indexOf(JSON.stringify(found)));
    expect(contents(folder)).toEqual(states.at(-1));
    const project = join(folder, PROJECT);
    expect([count(project, 'analyses WHERE summary IS NULL'), count(project, 'checkpoints')]).toEqual([0, 0]);
    expect(readdirSync(folder).filter((name) => name.includes('.part') || name === `${PROJECT}-lock`)).toEqual([]);
  },
);

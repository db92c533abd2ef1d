// Forecasts, resuming and shards.
import { copyFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Workbench } from '../../main/workbench.ts';
import { lodestone, run, workerFile } from '../support/files.ts';
import { count } from '../support/projects.ts';
import { modularCross } from '../support/simulated.ts';
import { bench } from '../support/workbench.ts';

async function imported(traits = 600, options = {}, seed = 1) {
  const own = bench(options);
  await own.importFiles(own.folder.writeTables(modularCross(seed, 120, traits, 8).tables()));
  return own;
}

async function closed(traits, seed = 1) {
  const own = await imported(traits, {}, seed);
  await own.workbench.closeProject();
  return own;
}

test.each([{}, { minCor: 0.5 }, { preset: 'paper' }, { from: ['T1', 'T2'] }])(
  'the forecast for %o is near what is stored',
  async (request) => {
    const { workbench, project } = await imported();
    const [{ pairs, fileBytes }, before] = [await workbench.runs.forecast('orient', request), statSync(project).size];
    const { storedPairs } = workbench.results.result(await workbench.runs.runAnalysis('orient', request)).summary;
    expect(Math.abs(Math.log(pairs / storedPairs))).toBeLessThan(Math.log(1.5));
    if (storedPairs > 5000)
      expect(Math.abs(Math.log(fileBytes / (statSync(project).size - before)))).toBeLessThan(Math.log(1.6));
  },
);

test('a run of too many pairs is refused before it starts, with a correlation that would fit', async () => {
  const { workbench, importFiles, folder } = bench();
  await importFiles(folder.writeTables(modularCross(1, 30, 7500, 1, 2).tables()));
  const request = { preset: 'paper', minCor: 0.05 };
  const { refusal } = await workbench.runs.forecast('orient', request);
  await expect(workbench.runs.runAnalysis('orient', request)).rejects.toThrow(refusal.message);
  const minCor = Number(/--min-cor ([\d.]+)/.exec(refusal.remedy)[1]);
  expect((await workbench.runs.forecast('orient', { ...request, minCor })).refusal).toBeNull();
});

test.each([
  ['orient', {}, 'Orienting pairs'],
  ['orient', { preset: 'paper' }, 'Counting by chance'],
  ['scan', { hotspotPermutations: 30 }, 'Testing hotspots'],
  ['cmst', { regulators: ['T0', 'T1', 'T2'] }, 'Weighing rivals'],
])('%s %o, interrupted while %s, resumes to the same result and leaves nothing over', async (kind, request, step) => {
  let stop: (step: string) => unknown = () => undefined;
  const onJobs = ([job]) => stop(job?.step);
  const { workbench, project, folder } = await imported(600, { onJobs, checkpoints: { afterMs: 0, everyMs: 0 } });
  const exported = async (own, id) => {
    await own.results.exportAnalysis(id, folder.at('rows.csv'));
    return [readFileSync(folder.at('rows.csv'), 'utf8'), own.results.describeAnalysis(id)];
  };
  const whole = await exported(workbench, await workbench.runs.runAnalysis(kind, request));

  stop = (now) => now === step && ((stop = () => undefined), void workbench.closeProject());
  await expect(workbench.runs.runAnalysis(kind, request)).rejects.toThrow('Stopped');
  const kept = count(project, 'checkpoints');
  expect(kept).toBeGreaterThan(5);

  const again = new Workbench({ workerFile });
  const started = [];
  const threads = again['desk'].pool['piscina'];
  const runTask = threads.run.bind(threads);
  threads.run = (task: { name: string }) => (started.push(task.name), runTask(task));
  const { interrupted } = await again.openProject(project);
  const id = await again.runs.runAnalysis(interrupted[0].kind, interrupted[0].settings);
  expect(started).toContainEqual(expect.stringMatching(/^(countByChance|permuteHotspots|judgePairs)$/));
  expect(started.filter((name) => /^(permuteForThreshold|findCandidates|permuteScan|findPeaks)$/.test(name))).toEqual(
    [],
  );
  expect(await exported(again, id)).toEqual(whole);
  expect([count(project, 'checkpoints'), count(project, 'analyses'), again.project().interrupted]).toEqual([0, 2, []]);
  await again.shutDown();
});

test('a run that the user cancels keeps no checkpoint', async () => {
  const onJobs = ([job]) => job?.step === 'Orienting pairs' && workbench.cancel(job.id);
  const { workbench, project } = await imported(600, { onJobs, checkpoints: { afterMs: 0, everyMs: 0 } });
  await expect(workbench.runs.runAnalysis('orient', {})).rejects.toThrow('Cancelled');
  expect([count(project, 'checkpoints'), count(project, 'unfinished_runs')]).toEqual([0, 0]);
});

test.each([
  ['orient'],
  ['scan', '--hotspot-permutations', '20'],
  ['cmst', '--target', 'T9', '--cit'],
  ['simulate', '--design', 'plan', '--samples', '60,90', '--replicates', '150'],
])('%s in three shards equals one run, and a shard changes no byte of the project', async (command, ...flags) => {
  const { project, folder } = await closed(500);
  const before = readFileSync(project);
  for (const shard of ['3/3', '1/3', '2/3'])
    run(command, project, ...flags, '--shard', shard, '--shard-folder', folder.at('shards'));
  expect(readFileSync(project).equals(before)).toBe(true);
  const [merged, whole] = [
    lodestone('merge', project, folder.at('shards'), '--out', '-'),
    lodestone(command, project, ...flags, '--out', '-'),
  ];
  expect([merged.status, merged.stdout.split('\n').length > 10]).toEqual([0, true]);
  expect(merged.stdout === whole.stdout).toBe(true);
  const summary = ({ stderr }) => stderr.split(/Stored as analysis \d|Simulated\./)[1];
  expect(summary(merged)).toBe(summary(whole));
});

test('a missing, repeated, foreign or damaged shard is named, and nothing is merged', async () => {
  const [{ project, folder }, other] = [await closed(60), await closed(60, 2)];
  const shards = folder.at('shards');
  const shard = (own, which, ...flags) => run('orient', own, ...flags, '--shard', which, '--shard-folder', shards);
  const refusal = (own = project) => {
    const { status, stderr } = lodestone('merge', own, shards);
    expect([status, count(own, 'analyses')]).toEqual([1, 0]);
    return stderr;
  };
  for (const which of ['1/4', '2/4', '4/4']) shard(project, which);
  expect(refusal()).toContain('one is missing: 3');
  shard(project, '3/4');
  expect(refusal(other.project)).toContain('other data');
  const own = readdirSync(shards).sort();
  copyFileSync(join(shards, own[1]), join(shards, 'copy.shard'));
  writeFileSync(join(shards, 'cut.shard'), readFileSync(join(shards, own[0])).subarray(0, -9));
  shard(project, '3/4', '--seed', '2');
  shard(other.project, '3/4');
  const all = refusal();
  for (const problem of [
    /Shard 2 is given 2 times: .*copy\.shard/,
    /cut\.shard: .*damaged/,
    /3-of-4\.shard: .*other settings/,
    /3-of-4\.shard: .*other data/,
  ])
    expect(all).toMatch(problem);
  for (const name of readdirSync(shards)) if (!own.includes(name)) rmSync(join(shards, name));
  writeFileSync(join(shards, own[0]), 'cut short');
  shard(project, '1/4');
  expect(lodestone('merge', project, shards).status).toBe(0);
});

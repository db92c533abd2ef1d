import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Folder, lodestone, run } from '../support/files.ts';
import { modularCross } from '../support/simulated.ts';
import { startSlurm } from './cluster.ts';

test('runs split over Slurm equal the local ones, and submitting again redoes only a lost shard', async () => {
  const slurm = await startSlurm();
  const folder = new Folder();
  onTestFinished(() => folder.remove());
  // The script must carry any name through the shell unharmed.
  const project = folder.at(`it's $(my) "cross".lodestone`);
  run('import', project, ...folder.writeTables(modularCross(1, 120, 500, 8).tables()));
  const commands = [
    ['orient', project, '--title', '`all`; traits'],
    ['scan', project, '--hotspot-permutations', '40'],
    ['simulate', '--samples', '100,150', '--traits', '100'],
  ];
  for (const command of commands) {
    const shards = folder.at(`${command[0]} shards`);
    const submit = () => slurm('sbatch', '--wait', '--chdir', shards, join(shards, 'lodestone.sbatch'));
    const merge = () => lodestone('merge', ...(command.includes(project) ? [project] : []), shards, '--out', '-');
    run(...command, '--slurm', '3', '--shard-folder', shards);
    submit();
    if (command === commands[0]) {
      const [kept, lost] = readdirSync(shards)
        .filter((name) => name.endsWith('.shard'))
        .sort()
        .map((name) => join(shards, name));
      const { mtimeMs } = statSync(kept);
      rmSync(lost);
      expect(merge().stderr).toContain('one is missing: 2');
      submit();
      expect(statSync(kept).mtimeMs).toBe(mtimeMs);
    }
    const { stdout, stderr } = merge();
    const local = lodestone(...command, '--out', '-');
    expect([stdout.length > 500, stdout === local.stdout]).toEqual([true, true]);
    expect(stderr.trim().split('\n').at(-2)).toBe(local.stderr.trim().split('\n').at(-2));
  }
}, 240_000);

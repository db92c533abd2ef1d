// The flags that spread a command over a Slurm cluster, and the command that gathers the pieces.
import { InvalidArgumentError, type Command } from 'commander';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isProjectName } from '../../engine/words/projectNames.ts';
import { UserError } from '../../engine/words/userError.ts';
import { SIMULATE } from '../analyses/sharding.ts';
import { MOST_SHARDS, readShards } from '../jobs/shards.ts';
import type { Workbench } from '../workbench.ts';
import { writeAtomically } from '../writeAtomically.ts';
import { parseNumberFlag, workersOption } from './flags.ts';
import { checkCsvOut, checkOut, OUT_HELP, reportRun } from './output.ts';
import { tell, withWorkbench } from './session.ts';
import { writeStudy } from './simulationOutput.ts';

export interface ClusterFlags {
  shard?: { number: number; count: number };
  slurm?: number;
  shardFolder?: string;
  out?: string;
}

function parseCount(text: string): number {
  const count = parseNumberFlag(text);
  if (Number.isInteger(count) && count >= 1 && count <= MOST_SHARDS) return count;
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MOST_SHARDS}.`);
}

function parseShard(text: string): ClusterFlags['shard'] {
  const [number, count] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (number >= 1 && number <= count && count <= MOST_SHARDS) return { number, count };
  throw new InvalidArgumentError('Write it as i/n, with i from 1 to n, such as 3/20.');
}

export function addClusterOptions(command: Command): void {
  command
    .option('--slurm <shards>', 'run nothing, but write a script that does this as a Slurm job array', parseCount)
    .option(
      '--shard <i/n>',
      'do only this part of the work, for "lodestone merge"; the project is not changed',
      parseShard,
    )
    .option('--shard-folder <folder>', 'where shards and the script go (default: shards)');
}

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** This very command, less the flags that the script sets itself. */
function sbatchScript(count: number, folder: string, megabytes: number): string {
  const isSet = (word = ''): boolean => /^--(slurm|shard-folder|workers)$/.test(word);
  const args = process.argv.slice(2).filter((word, i, all) => !isSet(word.split('=')[0]) && !isSet(all[i - 1]));
  const command = [process.execPath, process.argv[1], ...args, '--shard-folder', folder].map(quoted).join(' ');
  return `#!/bin/sh
#SBATCH --job-name=lodestone
#SBATCH --array=1-${count}
#SBATCH --cpus-per-task=1
#SBATCH --mem=${megabytes}M
#SBATCH --requeue
# Add your cluster's partition, account and time limit above, or give them to sbatch.
cd ${quoted(process.cwd())} || exit 1
exec ${command} --shard "$SLURM_ARRAY_TASK_ID/${count}" --workers "\${SLURM_CPUS_PER_TASK:-1}"
`;
}

const USUAL_BYTES = 1.5e9;

/** Does what the cluster flags ask, if any is given, and says whether one was. */
export async function runOnCluster(
  workbench: Workbench,
  kind: string,
  request: unknown,
  { shard, slurm, shardFolder, out }: ClusterFlags,
  project?: string,
): Promise<boolean> {
  if (shard && slurm) throw new UserError('The script that --slurm writes gives each job its own --shard.');
  if (!shard && !slurm) {
    if (shardFolder) throw new UserError('A shard folder needs --slurm or --shard.');
    return false;
  }
  if (out)
    throw new UserError({
      message: 'A shard has only part of the results.',
      remedy: 'Give --out to "lodestone merge".',
    });
  const folder = resolve(shardFolder ?? 'shards');
  if (shard) {
    tell(
      `Shard ${shard.number} of ${shard.count} is in ${await workbench.runs.runShard(kind, request, { ...shard, folder })}`,
    );
    return true;
  }
  const forecast = await workbench.runs.forecast(kind, request);
  const script = join(folder, 'lodestone.sbatch');
  const text = sbatchScript(
    slurm!,
    folder,
    Math.ceil(Math.max(USUAL_BYTES, 1.5 * (forecast?.memoryBytes ?? 0)) / 2 ** 20),
  );
  await mkdir(folder, { recursive: true }).catch(() => undefined);
  await writeAtomically(script, (temporary) => writeFile(temporary, text));
  tell(
    `Wrote ${script}. Submit it, and merge once it has run:`,
    `  sbatch --wait --chdir ${quoted(folder)} ${quoted(script)}`,
    `  lodestone merge ${[...(project ? [project] : []), folder].map(quoted).join(' ')}`,
  );
  return true;
}

export function addMergeCommand(program: Command): void {
  program
    .command('merge')
    .description('finish a run from its shards, exactly as one machine would have')
    .argument('<paths...>', 'the project, if the run used one; then the shards, or folders of them')
    .option('--out <file>', `also write the results: ${OUT_HELP}`)
    .addOption(workersOption())
    .action((paths: string[], { out, workers }: { out?: string; workers?: number }) =>
      withWorkbench(workers, async (workbench) => {
        const project = isProjectName(paths[0]) ? paths[0] : undefined;
        if (project && paths.length === 1) throw new UserError('Name the shards too, or their folder.');
        const shards = await readShards(paths.slice(project ? 1 : 0));
        if (shards[0].data !== null && !project) throw new UserError('These shards are from a project. Name it first.');
        if (project) await workbench.openProject(project, { toChange: shards[0].kind !== SIMULATE });
        if (shards[0].kind === SIMULATE) {
          await checkCsvOut(out);
          return writeStudy(workbench, await workbench.runs.simulate(shards[0].request, shards), out);
        }
        await checkOut(out);
        await reportRun(workbench, await workbench.runs.runAnalysis(shards[0].kind, shards[0].request, shards), out);
      }),
    );
}

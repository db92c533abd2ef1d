import type { Command } from 'commander';
import { UserError } from '../../engine/words/userError.ts';
import { SIMULATE } from '../analyses/sharding.ts';
import { simulationRequest } from '../simulation/request.ts';
import { addClusterOptions, runOnCluster, type ClusterFlags } from './cluster.ts';
import { optionsOf, requestOf, workersOption } from './flags.ts';
import { describeCounts } from './importCommand.ts';
import { checkCsvOut, STANDARD_OUTPUT } from './output.ts';
import { tell, withWorkbench } from './session.ts';
import { writeStudy } from './simulationOutput.ts';

type Flags = Record<string, unknown> & ClusterFlags & { workers?: number; asProject?: string };

export function addSimulateCommand(program: Command): void {
  const command = program
    .command('simulate')
    .description('measure how the methods do where the truth is known, or how many animals you need')
    .argument('[project]', 'one whose genotypes to use, in place of simulated ones');
  for (const option of [...optionsOf(simulationRequest.omit({ ownGenotypes: true })), workersOption()])
    command.addOption(option);
  addClusterOptions(command);
  command
    .option('--out <file>', `write the table to a .csv file, or with ${STANDARD_OUTPUT} to standard output`)
    .option(
      '--as-project <file>',
      'run no study, but make one cross, of the largest size and first structure, a new project, with its truth as a validation',
    )
    .action((project: string | undefined, values: Flags) =>
      withWorkbench(values.workers, async (workbench) => {
        const { out, asProject } = values;
        if (asProject && (out ?? values.shard ?? values.slurm))
          throw new UserError('With --as-project no study is run, so there is none to write or share out.');
        await checkCsvOut(out);
        if (project) await workbench.openProject(project, { toChange: false });
        const request = { ...(await requestOf(simulationRequest, values)), ownGenotypes: project !== undefined };
        if (asProject) {
          const { overview, analyses } = await workbench.createSimulation(asProject, request);
          return tell(
            `${asProject} (simulated): ${describeCounts(overview)}`,
            ...workbench.results.describeAnalysis(analyses[0].id),
          );
        }
        if (await runOnCluster(workbench, SIMULATE, request, values, project)) return;
        await writeStudy(workbench, await workbench.runs.simulate(request), out);
      }),
    );
}

#!/usr/bin/env node
import { Command } from 'commander';
import { describeForecast } from '../../engine/words/forecast.ts';
import { describeProblem, problemsOf, UserError } from '../../engine/words/userError.ts';
import { ANALYSIS_KINDS } from '../analyses/registry.ts';
import { moduleRequest } from '../modules/request.ts';
import { VERSION } from '../version.ts';
import { addCheckCommands } from './checkCommand.ts';
import { addClusterOptions, addMergeCommand, runOnCluster, type ClusterFlags } from './cluster.ts';
import { addEdgeCommand } from './edgeCommand.ts';
import { addExportCommand } from './exportCommand.ts';
import { optionsOf, requestOf, workersOption } from './flags.ts';
import { addImportCommand, describeCounts } from './importCommand.ts';
import { addInfoCommand } from './infoCommand.ts';
import { addMediateCommand } from './mediateCommand.ts';
import { addNetworkCommand } from './networkCommand.ts';
import { checkOut, OUT_HELP, refuseToOverwriteInputs, reportRun } from './output.ts';
import { addRerunCommands } from './rerunCommands.ts';
import { print, tell, withWorkbench } from './session.ts';
import { addSharingCommands } from './sharingCommands.ts';
import { addSimulateCommand } from './simulateCommand.ts';
import { addTidyCommands } from './tidyCommands.ts';
import { addValidateCommand } from './validateCommand.ts';

const program = new Command('lodestone')
  .description('Which trait drives which, with genetic markers as anchors.')
  .version(VERSION)
  .hook('preAction', (_, command) => refuseToOverwriteInputs(command));
addImportCommand(program);
addCheckCommands(program);

addInfoCommand(program);

for (const [name, kind] of Object.entries(ANALYSIS_KINDS)) {
  const command = program.command(name).description(kind.description).argument('<project>');
  for (const option of [...optionsOf(kind.request), workersOption()]) command.addOption(option);
  command.option('--out <file>', `also write the results: ${OUT_HELP}`);
  if (kind.forecast) command.option('--dry-run', 'only say what to expect: pairs, time, memory and file size');
  addClusterOptions(command);
  command.action((project: string, values: Record<string, unknown> & ClusterFlags & { workers?: number }) =>
    withWorkbench(values.workers, async (workbench) => {
      await checkOut(values.out);
      await workbench.openProject(project, { toChange: !(values.dryRun ?? values.shard ?? values.slurm) });
      const request = await requestOf(kind.request, values);
      const forecast = values.shard && !values.dryRun ? null : await workbench.runs.forecast(name, request);
      if (forecast?.refusal) throw new UserError(forecast.refusal);
      if (forecast) (values.dryRun ? print : tell)(describeForecast(forecast));
      if (values.dryRun || (await runOnCluster(workbench, name, request, values, project))) return;
      await reportRun(workbench, await workbench.runs.runAnalysis(name, request), values.out);
    }),
  );
}

addEdgeCommand(program);
addNetworkCommand(program);
addMediateCommand(program);

const modules = program
  .command('modules')
  .description("add modules' eigengenes to a project, as traits")
  .argument('<project>');
for (const option of optionsOf(moduleRequest)) modules.addOption(option);
modules.action((project: string, values: Record<string, unknown>) =>
  withWorkbench(undefined, async (workbench) => {
    await workbench.openProject(project);
    print(...(await workbench.data.buildModules(await requestOf(moduleRequest, values))));
  }),
);

addValidateCommand(program);
addSimulateCommand(program);
addMergeCommand(program);
addExportCommand(program);
addRerunCommands(program);
addTidyCommands(program);
addSharingCommands(program);

program
  .command('example')
  .description('create a project from a simulated mouse cross, and orient it')
  .argument('<project>')
  .action((project: string) =>
    withWorkbench(undefined, async (workbench) => {
      const { overview, analyses } = await workbench.createExample(project);
      tell(
        `${project} (simulated): ${describeCounts(overview)}`,
        ...workbench.results.describeAnalysis(analyses[0].id),
      );
    }),
  );

function fail(error: unknown): void {
  // A reader such as `head` that has seen enough is no failure.
  if (error instanceof Error && 'code' in error && error.code === 'EPIPE') return;
  tell(...problemsOf(error).map(describeProblem));
  process.exitCode = 1;
}

process.stdout.on('error', fail);
program.parseAsync().catch(fail);

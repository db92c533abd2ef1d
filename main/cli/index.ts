#!/usr/bin/env node
import { Command } from 'commander';
import { existsSync } from 'node:fs';
import { describeForecast } from '../../engine/words/forecast.ts';
import { describeProblem, problemsOf, UserError } from '../../engine/words/userError.ts';
import { ANALYSIS_KINDS } from '../analyses/registry.ts';
import { moduleRequest } from '../modules/request.ts';
import { VERSION } from '../version.ts';
import { addCheckCommands } from './checkCommand.ts';
import { addClusterOptions, addMergeCommand, runOnCluster, type ClusterFlags } from './cluster.ts';
import { addEdgeCommand } from './edgeCommand.ts';
import { addExportCommand, checkOut, OUT_HELP, workersOption, write } from './exportCommand.ts';
import { optionsOf, requestOf } from './flags.ts';
import { addImportCommand, describeCounts } from './importCommand.ts';
import { addMediateCommand } from './mediateCommand.ts';
import { addNetworkCommand } from './networkCommand.ts';
import { tell, withWorkbench } from './session.ts';
import { addSimulateCommand } from './simulateCommand.ts';
import { addValidateCommand } from './validateCommand.ts';

const program = new Command('lodestone')
  .description('Which trait drives which, with genetic markers as anchors.')
  .version(VERSION);
addImportCommand(program);
addCheckCommands(program);

program
  .command('info')
  .description('say what a project holds')
  .argument('<project>')
  .option('--json', 'as JSON')
  .action((project: string, { json }: { json?: boolean }) =>
    withWorkbench(undefined, async (workbench) => {
      const { overview, files, excluded, analyses, interrupted } = await workbench.openProject(project);
      const notes = [...files.flatMap(({ file, notes }) => notes.map((note) => `${file}: ${note}`)), ...overview.notes];
      const listing = analyses.map(
        ({ id, title, caption, outOfDate }) =>
          `Analysis ${id}: ${title} (${caption})${outOfDate ? ', out of date' : ''}`,
      );
      console.log(
        json
          ? JSON.stringify({ ...overview, excluded, analyses, notes }, null, 2)
          : [
              describeCounts(overview),
              ...notes,
              ...excluded.map(({ sample, reason }) => `Excluded ${sample}: ${reason}`),
              ...listing,
              ...interrupted.map(
                ({ title }) => `Interrupted: ${title}. The same command goes on from where it stopped.`,
              ),
            ].join('\n'),
      );
    }),
  );

for (const [name, kind] of Object.entries(ANALYSIS_KINDS)) {
  const command = program.command(name).description(kind.description).argument('<project>');
  for (const option of [...optionsOf(kind.request), workersOption()]) command.addOption(option);
  command.option('--out <file>', `also write the results: ${OUT_HELP}`);
  if (kind.forecast) command.option('--dry-run', 'only say what to expect: pairs, time, memory and file size');
  addClusterOptions(command);
  command.action((project: string, values: Record<string, unknown> & ClusterFlags & { workers?: number }) =>
    withWorkbench(values.workers, async (workbench) => {
      await checkOut(values.out);
      await workbench.openProject(project);
      const request = await requestOf(kind.request, values);
      const forecast = values.shard && !values.dryRun ? null : await workbench.forecast(name, request);
      if (forecast?.refusal) throw new UserError(forecast.refusal);
      if (forecast) (values.dryRun ? console.log : tell)(describeForecast(forecast));
      if (values.dryRun || (await runOnCluster(workbench, name, request, values, project))) return;
      const id = await workbench.runAnalysis(name, request);
      tell(`Stored as analysis ${id}.`, ...workbench.describeAnalysis(id));
      if (values.out) await write(workbench, id, values.out);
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
    console.log((await workbench.buildModules(await requestOf(moduleRequest, values))).join('\n'));
  }),
);

addValidateCommand(program);
addSimulateCommand(program);
addMergeCommand(program);
addExportCommand(program);

program
  .command('example')
  .description('create a project from a simulated mouse cross, and orient it')
  .argument('<project>')
  .action((project: string) =>
    withWorkbench(undefined, async (workbench) => {
      if (existsSync(project))
        throw new UserError({ file: project, message: 'This file already exists.', remedy: 'Choose another name.' });
      const { overview, analyses } = await workbench.createExample(project);
      tell(`${project} (simulated): ${describeCounts(overview)}`, ...workbench.describeAnalysis(analyses[0].id));
    }),
  );

program.parseAsync().catch((error: unknown) => {
  // A reader such as `head` that has seen enough is no failure.
  if (error instanceof Error && 'code' in error && error.code === 'EPIPE') return;
  tell(...problemsOf(error).map(describeProblem));
  process.exitCode = 1;
});

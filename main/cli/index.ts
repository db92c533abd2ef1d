#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from 'commander';
import { existsSync } from 'node:fs';
import { describeProblem, problemsOf, UserError } from '../../engine/words/userError.ts';
import type { ExportOptions } from '../../preload/contract.ts';
import { ANALYSIS_KINDS } from '../analyses/registry.ts';
import { checked } from '../checked.ts';
import { checkExportPath } from '../export/exportResult.ts';
import { MOST_WORKERS } from '../jobs/pool.ts';
import { moduleRequest } from '../modules/request.ts';
import { exportOptions } from '../requests.ts';
import { VERSION, type Workbench } from '../workbench.ts';
import { addCheckCommands } from './checkCommand.ts';
import { addEdgeCommand } from './edgeCommand.ts';
import {
  addFilterOptions,
  analysisOption,
  filterOf,
  optionsOf,
  parseNumberFlag,
  requestOf,
  type FilterFlags,
} from './flags.ts';
import { addImportCommand, describeCounts } from './importCommand.ts';
import { addMediateCommand } from './mediateCommand.ts';
import { addNetworkCommand } from './networkCommand.ts';
import { openAnalysis, tell, withWorkbench } from './session.ts';

const STANDARD_OUTPUT = '-';
const OUT_HELP = `a .csv or .xlsx file, or ${STANDARD_OUTPUT} for CSV on standard output`;

function workersOption(): Option {
  return new Option('--workers <number>', 'threads to use; results do not depend on it').argParser((text) => {
    const workers = parseNumberFlag(text);
    if (Number.isInteger(workers) && workers >= 1 && workers <= MOST_WORKERS) return workers;
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${MOST_WORKERS}.`);
  });
}

async function write(workbench: Workbench, id: number, out: string, options?: ExportOptions): Promise<void> {
  await workbench.exportAnalysis(id, out === STANDARD_OUTPUT ? process.stdout : out, options);
  if (out !== STANDARD_OUTPUT) tell(`Wrote ${out}`);
}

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
      const { overview, files, excluded, analyses } = await workbench.openProject(project);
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
            ].join('\n'),
      );
    }),
  );

for (const [name, kind] of Object.entries(ANALYSIS_KINDS)) {
  const command = program.command(name).description(kind.description).argument('<project>');
  for (const option of [...optionsOf(kind.request), workersOption()]) command.addOption(option);
  command.option('--out <file>', `also write the results: ${OUT_HELP}`);
  command.action((project: string, values: Record<string, unknown> & { out?: string; workers?: number }) =>
    withWorkbench(values.workers, async (workbench) => {
      if (values.out && values.out !== STANDARD_OUTPUT) await checkExportPath(values.out);
      await workbench.openProject(project);
      const id = await workbench.runAnalysis(name, await requestOf(kind.request, values));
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

const exporting = program
  .command('export')
  .description("write an analysis's results")
  .argument('<project>')
  .addOption(analysisOption());
addFilterOptions(exporting, 'every row; with another filter, the arrows')
  .option('--original-scores', "add the original NEO's LEO.I, LEO.O, BLV and ZEO")
  .option('--logs <number>', 'how many pairs get a log in a workbook (default: 500)', parseNumberFlag)
  .addOption(workersOption())
  .requiredOption('--out <file>', OUT_HELP)
  .action((project: string, values: FilterFlags & { analysis?: number; workers?: number; out: string }) =>
    withWorkbench(values.workers, async (workbench) => {
      const options = checked(exportOptions, { ...values, filter: filterOf(values) });
      await write(workbench, await openAnalysis(workbench, project, values.analysis), values.out, options);
    }),
  );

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

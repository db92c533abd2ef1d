// Renaming, duplicating, deleting and restoring.
import { Option, type Command } from 'commander';
import { counted } from '../../engine/words/numbers.ts';
import { UserError } from '../../engine/words/userError.ts';
import type { Deletable } from '../../preload/contract.ts';
import { analysisOption, parseId } from './flags.ts';
import { openAnalysis, tell, withWorkbench } from './session.ts';

const DELETABLE = ['analysis', 'validation', 'note'] as const;

function itemOf(flags: Partial<Record<Deletable['of'], number>>): Deletable {
  const named = DELETABLE.filter((of) => flags[of] !== undefined);
  if (named.length !== 1) throw new UserError('Name one thing: --analysis N, --validation N or --note N.');
  return { of: named[0], id: flags[named[0]]! };
}

export function addTidyCommands(program: Command): void {
  program
    .command('rename')
    .description('give an analysis another title')
    .argument('<project>')
    .argument('<title>')
    .addOption(analysisOption())
    .action((project: string, title: string, { analysis }: { analysis?: number }) =>
      withWorkbench(undefined, async (workbench) => {
        const id = await openAnalysis(workbench, project, analysis, { toChange: true });
        workbench.records.renameAnalysis(id, title);
        tell(`Renamed analysis ${id}.`);
      }),
    );

  program
    .command('duplicate')
    .description('copy an analysis, with its validations and views')
    .argument('<project>')
    .addOption(analysisOption())
    .action((project: string, { analysis }: { analysis?: number }) =>
      withWorkbench(undefined, async (workbench) => {
        const id = await openAnalysis(workbench, project, analysis, { toChange: true });
        tell(`Analysis ${workbench.records.duplicateAnalysis(id)} is a copy of analysis ${id}.`);
      }),
    );

  const descriptions = { delete: 'put an analysis, validation or note in the bin', restore: 'take one out of the bin' };
  for (const name of ['delete', 'restore'] as const) {
    const command = program.command(name).description(descriptions[name]).argument('<project>');
    for (const of of DELETABLE) command.addOption(new Option(`--${of} <number>`, `which ${of}`).argParser(parseId));
    command.action((project: string, flags: Parameters<typeof itemOf>[0]) =>
      withWorkbench(undefined, async (workbench) => {
        const { of, id } = itemOf(flags);
        await workbench.openProject(project);
        workbench.records[name]({ of, id });
        tell(name === 'delete' ? `Deleted ${of} ${id}. "lodestone restore" undoes this.` : `Restored ${of} ${id}.`);
      }),
    );
  }

  program
    .command('empty-bin')
    .description('remove what was deleted for good, and give its space back')
    .argument('<project>')
    .action((project: string) =>
      withWorkbench(undefined, async (workbench) => {
        await workbench.openProject(project);
        const { deleted } = workbench.records.history();
        workbench.records.emptyBin();
        tell(`Removed ${counted(deleted.length, 'item')} for good.`);
      }),
    );
}

import type { Command } from 'commander';
import { describeCounts } from './importCommand.ts';
import { print, withWorkbench } from './session.ts';

export function addInfoCommand(program: Command): void {
  program
    .command('info')
    .description('say what a project holds')
    .argument('<project>')
    .option('--json', 'as JSON')
    .action((project: string, { json }: { json?: boolean }) =>
      withWorkbench(undefined, async (workbench) => {
        const { overview, files, excluded, analyses, interrupted } = await workbench.openProject(project, {
          toChange: false,
        });
        const notes = [
          ...files.flatMap(({ file, notes }) => notes.map((note) => `${file}: ${note}`)),
          ...overview.notes,
        ];
        if (json) return console.log(JSON.stringify({ ...overview, excluded, analyses, notes }, null, 2));
        print(
          describeCounts(overview),
          ...notes,
          ...excluded.map(({ sample, reason }) => `Excluded ${sample}: ${reason}`),
          ...analyses.map(
            ({ id, title, caption, outOfDate }) =>
              `Analysis ${id}: ${title} (${caption})${outOfDate ? ', out of date' : ''}`,
          ),
          ...interrupted.map(({ title }) => `Interrupted: ${title}. The same command goes on from where it stopped.`),
        );
      }),
    );
}

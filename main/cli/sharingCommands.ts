// Notes, the history, and a copy to send.
import type { Command } from 'commander';
import { formatBytes } from '../../engine/words/forecast.ts';
import { describeSubject, isSameSubject, type NoteSubject } from '../../engine/words/notes.ts';
import { formatMoment } from '../../engine/words/numbers.ts';
import { isProjectName } from '../../engine/words/projectNames.ts';
import { UserError } from '../../engine/words/userError.ts';
import { parseId, parseNames } from './flags.ts';
import { print, tell, withWorkbench } from './session.ts';

interface NoteFlags {
  analysis?: number;
  trait?: string;
  edge?: string[];
  edit?: number;
  by?: string;
}

function subjectOf({ analysis, trait, edge, edit }: NoteFlags): NoteSubject | undefined {
  if ([analysis, trait, edge, edit].filter((flag) => flag !== undefined).length > 1)
    throw new UserError('Give one of --analysis, --trait, --edge and --edit.');
  if (edge && edge.length !== 2) throw new UserError('Name an edge by its two traits, such as --edge Insig1,Fdft1.');
  const traits = trait === undefined ? edge : [trait];
  return analysis === undefined ? traits && { traits } : { analysis };
}

function noteAction(project: string, text: string | undefined, flags: NoteFlags): Promise<void> {
  return withWorkbench(undefined, async (workbench) => {
    const about = subjectOf(flags);
    const { notes } = await workbench.openProject(project, { toChange: text !== undefined });
    if (text === undefined) {
      if (flags.edit !== undefined) throw new UserError("Give the note's new text too.");
      const subject = about && (await workbench.records.spelled(about));
      const shown = notes.filter((note) => !subject || isSameSubject(note.about, subject));
      if (shown.length === 0) tell('There is no such note.');
      for (const { id, about: own, author, written, text: body } of shown)
        print(
          `Note ${id}, on ${describeSubject(own)} (${[author, formatMoment(written)].filter(Boolean).join(', ')}):`,
          `  ${body.replaceAll('\n', '\n  ')}`,
        );
    } else if (flags.edit !== undefined) {
      workbench.records.editNote(flags.edit, text);
      tell(`Changed note ${flags.edit}.`);
    } else {
      if (!about) throw new UserError('Say what the note is on: --analysis N, --trait A or --edge A,B.');
      tell(`Added note ${await workbench.records.addNote(about, text, flags.by ?? '')}.`);
    }
  });
}

export function addSharingCommands(program: Command): void {
  program
    .command('note')
    .description('write a note on an analysis, trait or edge; with no text, list the notes')
    .argument('<project>')
    .argument('[text]')
    .option('--analysis <number>', 'on this analysis', parseId)
    .option('--trait <name>', 'on this trait')
    .option('--edge <A,B>', 'on the edge between these traits', parseNames)
    .option('--by <name>', 'sign it')
    .option('--edit <number>', 'replace the text of this note', parseId)
    .action(noteAction);

  program
    .command('history')
    .description('list what was done to a project, and what is in its bin')
    .argument('<project>')
    .action((project: string) =>
      withWorkbench(undefined, async (workbench) => {
        await workbench.openProject(project, { toChange: false });
        const { entries, deleted } = workbench.records.history();
        for (const { time, action } of entries) print(`${formatMoment(time)}  ${action}`);
        for (const { of, id, title } of deleted) print(`In the bin: ${of} ${id}, “${title}”`);
      }),
    );

  program
    .command('copy')
    .description('write one compact, complete file to send, without what is deleted, unfinished or unused')
    .argument('<project>')
    .argument('<copy>', 'a new .lodestone file')
    .option('--analyses <1,2|none>', 'only these (default: all)', (text) => parseNames(text).map(parseId))
    .option('--without-notes', 'leave out the notes and the history')
    .action((project: string, copy: string, contents: { analyses?: number[]; withoutNotes?: boolean }) =>
      withWorkbench(undefined, async (workbench) => {
        if (!isProjectName(copy))
          throw new UserError({ file: copy, message: 'A copy is a project.', remedy: 'End its name in .lodestone.' });
        await workbench.openProject(project, { toChange: false });
        tell(`Wrote ${copy} (${formatBytes(await workbench.records.sendCopy(copy, contents))}).`);
      }),
    );
}

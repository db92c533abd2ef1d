import { Option, type Command } from 'commander';
import { existsSync } from 'node:fs';
import { fileRole, type FileChoices, type FileRole, type ReadingOptions } from '../../engine/formats/options.ts';
import { CROSS_TYPES } from '../../engine/study/tables.ts';
import { counted } from '../../engine/words/numbers.ts';
import { UserError } from '../../engine/words/userError.ts';
import type { StudyOverview } from '../../preload/contract.ts';
import { checked } from '../checked.ts';
import { importRequest } from '../requests.ts';
import { parseNames } from './flags.ts';
import { tell, withWorkbench } from './session.ts';

type ImportFlags = ReadingOptions &
  Pick<FileChoices, 'samplesIn'> &
  Partial<Record<'genotypes' | 'traits' | 'map' | 'genePositions', string[]>>;

const FILE_HELP: Record<FileRole, string> = {
  genotypes: 'a table of genotype calls or dosages, or an R/qtl csv',
  traits: 'a table of traits and sample attributes',
  'gene-positions': 'a table of gene, chromosome, start and end, and any other names',
  map: 'a table of marker, chromosome and position',
};

export function describeCounts({ cross, samples, markers, traits }: StudyOverview): string {
  return `${counted(samples, 'sample')}, ${counted(markers, 'marker')}, ${counted(traits, 'trait')}; cross: ${cross}`;
}

async function importFiles(project: string, bare: string[], flags: ImportFlags): Promise<void> {
  const { samplesIn, cross, genotypeCodes, missing, onConflict, joinByRow } = flags;
  const named = fileRole.options.flatMap((role) =>
    (flags[role === 'gene-positions' ? 'genePositions' : role] ?? []).map((path) => ({ path, role })),
  );
  const files = [...named, ...bare.map((path) => ({ path }))].map((file) => ({ ...file, samplesIn }));
  if (files.length === 0 && !(cross && existsSync(project)))
    throw new UserError('Name the project and then at least one file to import.');
  const request = checked(importRequest, { files, options: { cross, genotypeCodes, missing, onConflict, joinByRow } });
  await withWorkbench(undefined, async (workbench) => {
    if (existsSync(project)) await workbench.openProject(project);
    const preview = await workbench.previewImport(request);
    const { overview } = await workbench.acceptImport(project);
    for (const { file, contents, notes } of preview.files)
      tell(`${file}: ${contents}`, ...notes.map((note) => `  ${note}`));
    tell(`${project}: ${describeCounts(overview)}`, ...overview.notes.map((note) => `  ${note}`));
  });
}

export function addImportCommand(program: Command): void {
  const command = program
    .command('import')
    .description('create a project from files, or add them to one')
    .argument('<project>')
    .argument('[files...]', 'files to recognise from their content');
  for (const role of fileRole.options) {
    command.option(`--${role} <file>`, `${FILE_HELP[role]}; may be repeated`, (path, earlier: string[] = []) => [
      ...earlier,
      path,
    ]);
  }
  command
    .addOption(new Option('--cross <type>', 'the design (default: judged from the genotypes)').choices(CROSS_TYPES))
    .addOption(
      new Option('--samples-in <axis>', 'which way the tables lie, where that is unclear').choices(['rows', 'columns']),
    )
    .option('--genotype-codes <AA,AB,BB>', 'the genotype codes, or the two of inbred lines', parseNames)
    .option('--missing <codes|none>', 'further codes for a missing value', parseNames)
    .addOption(
      new Option('--on-conflict <choice>', 'where a file disagrees with earlier data').choices([
        'replace',
        'keep-both',
      ]),
    )
    .option('--join-by-row', 'join files that have no ids by the order of their rows')
    .action(importFiles);
}

import { InvalidArgumentError, Option, type Command } from 'commander';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import {
  columnKind,
  fileRole,
  type FileChoices,
  type FileRole,
  type ReadingOptions,
} from '../../engine/formats/options.ts';
import { CROSS_TYPES } from '../../engine/study/tables.ts';
import { counted, formatCount } from '../../engine/words/numbers.ts';
import { UserError } from '../../engine/words/userError.ts';
import type { FilePreview, StudyOverview } from '../../preload/contract.ts';
import { checked, kebabCase } from '../checked.ts';
import { importRequest } from '../requests.ts';
import { describeChecks } from './checkCommand.ts';
import { parseNames } from './flags.ts';
import { tell, withWorkbench } from './session.ts';

const FILE_HELP: Record<FileRole, string> = {
  genotypes: 'genotype calls or dosages',
  traits: 'traits and sample attributes',
  covariates: 'sample attributes only, numeric ones included',
  'gene-positions': 'a table of gene, chromosome, start and end; or GTF, GFF3 or BED',
  map: 'a table of marker, chromosome and position',
};

/** Choices about a table. Each holds for every file, or for one if written FILE=VALUE. */
const TABLE_FLAGS = {
  samplesIn: { values: 'rows|columns', help: 'which way a table lies', read: String },
  headerRow: { values: 'number', help: 'the row that heads it', read: Number },
  idColumn: { values: 'heading', help: 'the column that names its rows', read: String },
  replicates: { values: 'mean|median|sum|first', help: "how to combine one sample's rows", read: String },
  decimal: { values: 'point|comma', help: 'its decimal mark', read: String },
  counts: { values: 'yes|no', help: 'whether it holds raw read counts', read: (text: string) => text === 'yes' },
};

type ImportFlags = ReadingOptions &
  Partial<
    Record<
      keyof typeof TABLE_FLAGS | Exclude<FileRole, 'gene-positions'> | 'genePositions' | 'sheet' | 'column',
      string[]
    >
  > & {
    dryRun?: boolean;
    checks: boolean;
  };

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** NAME=VALUE, where the name is optional and may itself hold an equals sign. */
function split(text: string): [string | undefined, string] {
  const at = text.lastIndexOf('=');
  return [at < 0 ? undefined : text.slice(0, at), text.slice(at + 1)];
}

function oneOf(values: string, named = false): (text: string, earlier?: string[]) => string[] {
  return (text, earlier) => {
    const [name, value] = split(text);
    if (named && !name) throw new InvalidArgumentError(`Write it as HEADING=${values}.`);
    if (values.includes('|') && !values.split('|').includes(value))
      throw new InvalidArgumentError(`Choose from ${values.replaceAll('|', ', ')}.`);
    return repeated(text, earlier);
  };
}

function choicesOf(flags: ImportFlags): FileChoices {
  const [whole, parts] = [{} as Record<string, unknown>, new Map<string, object>()];
  for (const [choice, { read }] of Object.entries(TABLE_FLAGS)) {
    for (const [file, value] of flags[choice as keyof typeof TABLE_FLAGS]?.map(split) ?? []) {
      if (file) parts.set(basename(file), { ...parts.get(basename(file)), [choice]: read(value) });
      else whole[choice] = read(value);
    }
  }
  const columns = Object.fromEntries(flags.column?.map(split) ?? []) as FileChoices['columns'];
  return { ...whole, columns, sheets: flags.sheet, parts: Object.fromEntries(parts) };
}

export function describeCounts({ cross, samples, excludedSamples, markers, traits }: StudyOverview): string {
  const excluded = excludedSamples > 0 ? ` (${formatCount(excludedSamples)} excluded)` : '';
  return `${counted(samples, 'sample')}${excluded}, ${counted(markers, 'marker')}, ${counted(traits, 'trait')}; cross: ${cross}`;
}

function describeFile({ file, format, contents, choices: { samplesIn, idColumn }, notes }: FilePreview): string[] {
  const how = [
    format,
    samplesIn && `samples in ${samplesIn}`,
    samplesIn === 'rows' && idColumn && `named by "${idColumn}"`,
  ]
    .filter(Boolean)
    .join(', ');
  return [`${file} (${how}): ${contents}`, ...notes.map((note) => `  ${note}`)];
}

async function importFiles(project: string, bare: string[], flags: ImportFlags): Promise<void> {
  const named = fileRole.options.flatMap((role) =>
    (flags[role === 'gene-positions' ? 'genePositions' : role] ?? []).map((path) => ({ path, role })),
  );
  const files = [...named, ...bare.map((path) => ({ path }))].map((file) => ({ ...choicesOf(flags), ...file }));
  if (files.length === 0 && !((flags.cross ?? flags.xChromosome) && existsSync(project)))
    throw new UserError('Name the project and then at least one file to import.');
  const request = checked(importRequest, { files, options: flags });
  await withWorkbench(undefined, async (workbench) => {
    if (existsSync(project)) await workbench.openProject(project, { toChange: !flags.dryRun });
    const { files: previews, overview } = await workbench.data.previewImport(request);
    if (!flags.dryRun || !overview) await workbench.data.acceptImport(project);
    tell(...previews.flatMap(describeFile));
    tell(`${project}: ${describeCounts(overview!)}`, ...overview!.notes.map((note) => `  ${note}`));
    if (flags.dryRun) tell('Nothing was stored.');
    else if (flags.checks) tell(...describeChecks(await workbench.data.checks(), 5));
  });
}

export function addImportCommand(program: Command): void {
  const command = program
    .command('import')
    .description('create a project from files, or add them to one')
    .argument('<project>')
    .argument('[files...]', 'files to recognise from their content');
  for (const role of fileRole.options)
    command.option(`--${role} <file>`, `${FILE_HELP[role]}; may be repeated`, repeated);
  for (const [choice, { values, help }] of Object.entries(TABLE_FLAGS))
    command.option(`--${kebabCase(choice)} <${values}>`, `${help}; for one file only, write FILE=...`, oneOf(values));
  const kinds = columnKind.options.join('|');
  command
    .option('--sheet <name>', 'a sheet to import from a workbook; may be repeated', repeated)
    .option('--column <heading=kind>', `what a column is: ${kinds}; may be repeated`, oneOf(kinds, true))
    .addOption(
      new Option('--cross <type>', 'the design (default: as a file states, or judged from the genotypes)').choices(
        CROSS_TYPES,
      ),
    )
    .option('--x-chromosome <number|none>', 'the number under which the map lists X')
    .option('--genotype-codes <AA,AB,BB>', 'the genotype codes, or the two of inbred lines', parseNames)
    .option('--missing <codes|none>', 'further codes for a missing value', parseNames)
    .addOption(
      new Option('--near-matches <choice>', 'whether ids such as X101 and 101 are one sample').choices([
        'accept',
        'reject',
      ]),
    )
    .option('--keep-apart <ids>', 'ids that stay samples of their own when near matches are accepted', parseNames)
    .addOption(
      new Option('--on-conflict <choice>', 'where a file disagrees with earlier data').choices([
        'replace',
        'keep-both',
      ]),
    )
    .option('--join-by-row', 'join files that have no ids by the order of their rows')
    .option('--dry-run', 'say how the files would be read, and store nothing')
    .option('--no-checks', 'do not check the samples afterwards')
    .action(importFiles);
}

// GeneNetwork's genotype files and trait exports.
import { fileStem } from '../study/tables.ts';
import { UserError } from '../words/userError.ts';
import { readLines } from './delimited.ts';
import { pickColumns } from './grid.ts';
import { layOut } from './layout.ts';
import type { Line } from './line.ts';
import type { TableChoices } from './options.ts';
import type { Part } from './part.ts';
import { columnHeaded } from './sampleAxis.ts';
import type { Source } from './source.ts';

export const GENO_DIRECTIVE = /^"?#?@(mat|pat|type)\s*:/im;
export const TRAIT_HEADER = /^("?index"?[,;\t])?"?name"?[,;\t]"?value"?[,;\t]"?(se|n)\b/im;

export async function readGeno(source: Source, choices: TableChoices, opening: string): Promise<Part> {
  const sheet = await readLines(source, /^"?(?:chr|locus)"?([,;\t])/im.exec(opening)?.[1]);
  const directives = sheet.lines.slice(0, 1000).flatMap(({ text }) => [/^(#?)@(\w+)\s*:\s*(.+)/.exec(text) ?? []]);
  // One that is commented out counts only where there is no live one.
  const directive = (name: string): string | undefined =>
    directives
      .filter((parts) => parts[2]?.toLowerCase() === name)
      .sort((a, b) => a[1].length - b[1].length)
      .at(0)?.[3];
  const [type, mother, father] = [directive('type')?.toLowerCase(), directive('mat'), directive('pat')];
  const cross = type === 'riset' ? 'ril-sib' : type === 'intercross' || type === 'f2' ? 'f2' : undefined;
  if (type && !cross) {
    const message = `The cross type "${type}" is not supported.`;
    throw new UserError({ file: source.file, message, remedy: 'Supported types are riset and intercross.' });
  }
  const codes = [mother, directive('het') ?? 'H', father];
  return {
    file: source.file,
    format: 'GeneNetwork genotypes',
    cross,
    grid: layOut({ ...sheet, lines: sheet.lines.filter(({ text }) => !/^[#@]/.test(text)) }, choices),
    rules: {
      role: 'genotypes',
      samplesIn: 'columns',
      missing: [directive('unk') ?? 'U'],
      dosages: mother && father ? new Map(codes.map((code, dosage) => [code!, dosage])) : undefined,
    },
  };
}

export async function readTraitExport(source: Source, choices: TableChoices, opening: string): Promise<Part> {
  const sheet = await readLines(source, /[,;\t]/.exec(TRAIT_HEADER.exec(opening)![0])![0]);
  const isHeader = (line: Line): boolean => TRAIT_HEADER.test(line.cells().join());
  const start = Math.max(0, sheet.lines.findIndex(isHeader));
  const described = (label: string): string | undefined =>
    sheet.lines
      .slice(0, start)
      .map((line) => new RegExp(`^${label}:\\s*(.+)`, 'i').exec(line.cells().join(' ').trim())?.[1])
      .find(Boolean);
  const [id, group, phenotype] = [
    described('(?:Phenotype|Trait|Record) ID'),
    described('Group'),
    described('Phenotype'),
  ];
  const name = !id ? fileStem(source.file) : /^\d+$/.test(id) && group ? `${group}_${id}` : id;
  const grid = layOut(
    { ...sheet, lines: sheet.lines.slice(start) },
    { headerRow: sheet.lines[start].number, ...choices },
  );
  const columns = [columnHeaded(grid, 'Name'), columnHeaded(grid, 'Value')];
  if (columns.includes(-1))
    throw new UserError({
      file: source.file,
      message: 'There are no columns Name and Value.',
      remedy: 'Export it again.',
    });
  return {
    file: source.file,
    format: 'GeneNetwork trait',
    grid: pickColumns(grid, columns, ['Name', name]),
    rules: { role: 'traits', samplesIn: 'rows', idColumn: 'Name', missing: ['x'] },
    notes: phenotype ? [`${name} is ${phenotype.replaceAll('","', ',')}.`] : [],
  };
}

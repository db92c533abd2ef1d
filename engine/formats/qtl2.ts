// R/qtl2: a YAML or JSON control file that names the tables of a cross and says how they are coded.
import { parse } from 'yaml';
import { z } from 'zod';
import { NOT_AA, NOT_BB, type CrossType } from '../study/tables.ts';
import { listed } from '../words/numbers.ts';
import { UserError, type Problem } from '../words/userError.ts';
import { readLines } from './delimited.ts';
import { allColumns, bodyRows, cellProblem, pickColumns, quoted, transpose, type Grid } from './grid.ts';
import { layOut } from './layout.ts';
import { checkLimit, LARGEST_TABLE_BYTES } from './limits.ts';
import { chromosomeColumn, chromosomeName } from './mapTable.ts';
import { isMissing } from './numbers.ts';
import type { FileChoices, Rules } from './options.ts';
import { choicesFor, partsOrProblems, type Part } from './part.ts';
import { columnHeaded } from './sampleAxis.ts';
import { readBytes, type Source } from './source.ts';
import { decodeText } from './text.ts';

const FORMAT = 'R/qtl2';
const LARGEST_CONTROL_BYTES = 1e6;

const CROSSES = new Map<string, CrossType>([
  ['f2', 'f2'],
  ['bc', 'bc'],
  ['riself', 'ril-self'],
  ['risib', 'ril-sib'],
  ['dh', 'haploid'],
  ['haploid', 'haploid'],
  ['ail', 'other'],
]);

const oneOrMore = z.union([z.string().transform((name) => [name]), z.array(z.string())]).default([]);
const codes = z.record(z.string(), z.string());
const covariate = z.union([z.string().transform((file) => ({ file })), codes]).optional();
const controlFile = z.looseObject({
  crosstype: z.string(),
  geno: oneOrMore,
  pheno: oneOrMore,
  covar: oneOrMore,
  phenocovar: oneOrMore,
  gmap: oneOrMore,
  pmap: oneOrMore,
  genotypes: codes.optional(),
  sex: covariate,
  cross_info: covariate,
  x_chr: z.string().optional(),
  sep: z.string().length(1).optional(),
  'na.strings': oneOrMore,
  'comment.char': z.string().default('#'),
});
type Control = z.infer<typeof controlFile>;

async function readControl(source: Source): Promise<Control> {
  const { file } = source;
  const bytes = await readBytes(source, LARGEST_TABLE_BYTES, LARGEST_CONTROL_BYTES + 1);
  checkLimit(file, bytes.length, LARGEST_CONTROL_BYTES, 'bytes of settings');
  let parsed: unknown;
  try {
    // The failsafe schema keeps codes such as N and 01 as text.
    parsed = parse(decodeText(bytes), { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    const reason = (error as Error).message.split('\n')[0].replace(/:$/, '');
    throw new UserError({ file, message: `This is not valid YAML or JSON: ${reason}.`, remedy: 'Correct it.' });
  }
  const result = controlFile.safeParse(parsed);
  if (result.success) return result.data;
  throw new UserError(
    result.error.issues.map(({ path }) => ({
      file,
      message: `The entry "${String(path[0] ?? 'crosstype')}" is missing, or not as R/qtl2 writes it.`,
      remedy: 'Correct it.',
    })),
  );
}

/** The control file numbers its genotypes from 1. With only two in inbred lines, 2 is the other homozygote. */
function dosagesOf({ genotypes }: Control, cross: CrossType): Map<string, number> | undefined {
  if (!genotypes) return undefined;
  const twoHomozygotes =
    cross !== 'f2' && cross !== 'bc' && cross !== 'other' && !Object.values(genotypes).includes('3');
  const dosages = twoHomozygotes ? [NaN, 0, 2] : [NaN, 0, 1, 2, NOT_BB, NOT_AA];
  return new Map(
    Object.entries(genotypes)
      .filter(([, n]) => n in dosages)
      .map(([code, n]) => [code, dosages[Number(n)]]),
  );
}

/** Gives the sex or cross direction its usual heading, and its values the meanings that the control file gives them. */
function decoded(grid: Grid, column: number, name: string, entry: Record<string, string>, problems: Problem[]): Grid {
  const meanings = new Map(Object.entries(entry).filter(([key]) => key !== 'covar' && key !== 'file'));
  const unknown = bodyRows(grid).filter(
    (row) => !meanings.has(grid.cell(row, column)) && !isMissing(grid.cell(row, column)),
  );
  for (const row of meanings.size > 0
    ? new Map(unknown.toReversed().map((row) => [grid.cell(row, column), row])).values()
    : []) {
    const message = `${quoted(grid.cell(row, column))} is not among the control file's codes for ${name}: ${listed([...meanings.keys()])}.`;
    problems.push(cellProblem(grid, row, column, message, 'Correct the one or the other.'));
  }
  const cell = (row: number, at: number): string =>
    (at === column ? meanings.get(grid.cell(row, at)) : undefined) ?? grid.cell(row, at);
  return pickColumns({ ...grid, cell }, allColumns(grid), grid.header.with(column, name));
}

export async function readQtl2(source: Source, choices: FileChoices): Promise<Part[]> {
  const { file } = source;
  const control = await readControl(source);
  const named = (entry: Control['sex']): Partial<Record<string, string>> => entry ?? {};
  const labels = Object.entries({ sex: named(control.sex), cross_direction: named(control.cross_info) });
  const kinds = {
    geno: control.geno,
    pheno: control.pheno,
    covar: [...new Set([...control.covar, ...labels.flatMap(([, entry]) => entry.file ?? [])])],
    gmap: control.gmap,
    pmap: control.pmap,
  };
  const sources = new Map<string, Source | undefined>();
  for (const path of [...Object.values(kinds).flat(), ...control.phenocovar])
    sources.set(path, await source.beside(path));
  const cross = CROSSES.get(control.crosstype.toLowerCase());
  if (!cross) {
    throw new UserError({
      file,
      message: `The cross type "${control.crosstype}" is not supported: markers must have two alleles, from two founders.`,
      remedy: `Supported types are ${listed([...CROSSES.keys()], 10)}.`,
    });
  }

  const missing = control['na.strings'].filter((code) => !isMissing(code));
  const found = new Set<string>();
  const readPart = async (kind: keyof typeof kinds, path: string, own: Source): Promise<Part> => {
    const sheet = await readLines(own, control.sep);
    const comment = control['comment.char'];
    const lines = sheet.lines.filter(({ text }) => !comment || !text.startsWith(comment));
    let grid = layOut({ ...sheet, lines }, { headerRow: lines[0]?.number, ...choicesFor(own, choices) });
    const transposed = /^(true|yes)$/i.test(String(control[`${kind}_transposed`]));
    const part = { file: own.file, format: FORMAT, cross, problems: [] };
    if (kind === 'gmap' || kind === 'pmap') {
      if (chromosomeColumn(grid) < 0 && grid.header.length === 3)
        grid = pickColumns(grid, [0, 1, 2], ['marker', 'chr', 'pos']);
      const x = chromosomeName(control.x_chr ?? '') ?? '';
      const rules: Rules = { role: 'map', unit: kind === 'gmap' ? 'cM' : 'Mb' };
      return { ...part, grid, rules, ...(/^\d+$/.test(x) && { xChromosome: x }) };
    }
    const rules: Rules = {
      samplesIn: transposed ? 'columns' : 'rows',
      idColumn: grid.header[0],
      ...(missing.length > 0 && { missing }),
    };
    if (kind === 'geno')
      return { ...part, grid, rules: { ...rules, role: 'genotypes', dosages: dosagesOf(control, cross) } };
    if (kind === 'pheno') return { ...part, grid, rules: { ...rules, role: 'traits' } };
    if (transposed) grid = transpose(grid);
    for (const [name, entry] of labels) {
      const column = entry.file === path ? Math.min(1, grid.header.length - 1) : columnHeaded(grid, entry.covar);
      if (column > 0) grid = decoded(grid, column, name, entry as Record<string, string>, part.problems);
      if (column > 0) found.add(name);
    }
    return { ...part, grid, rules: { ...rules, samplesIn: 'rows', role: 'covariates' } };
  };

  const [parts, problems] = [[] as Part[], [] as Problem[]];
  for (const [kind, paths] of Object.entries(kinds) as [keyof typeof kinds, string[]][]) {
    for (const path of paths) {
      const own = sources.get(path);
      const remedy = 'Put it there, or correct the name.';
      if (own) parts.push(...(await partsOrProblems(own.file, FORMAT, () => readPart(kind, path, own))));
      else problems.push({ file, message: `Its ${kind} file, "${path}", is not in its folder or one below.`, remedy });
    }
  }
  for (const [name, { covar }] of labels) {
    if (covar !== undefined && !found.has(name))
      problems.push({
        file,
        message: `No covariate file has the column "${covar}".`,
        remedy: 'Add it, or correct the name.',
      });
  }
  if (parts.length + problems.length === 0)
    problems.push({ file, message: 'It names no tables.', remedy: 'Add geno and pheno.' });
  return problems.length > 0 ? [{ file, format: FORMAT, problems }, ...parts] : parts;
}

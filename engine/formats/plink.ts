// PLINK 1: the binary .bed with its .bim and .fam, the .raw table, and phenotype files.
import { range } from '../numerics/lists.ts';
import type { Table } from '../study/tables.ts';
import { counted, formatCount } from '../words/numbers.ts';
import { UserError, type Problem } from '../words/userError.ts';
import { readLines } from './delimited.ts';
import { allColumns, bodyRows, columnCells, pickColumns, quoted, type Grid } from './grid.ts';
import { layOut } from './layout.ts';
import { checkLimit, LARGEST_TABLE_BYTES, MOST_CELLS } from './limits.ts';
import { Line } from './line.ts';
import { isMissing } from './numbers.ts';
import type { Rules, TableChoices } from './options.ts';
import type { Part } from './part.ts';
import { readBytes, type Source } from './source.ts';
import { readTraitColumns } from './traitTable.ts';
import { Complaints, repeatedIn, Variants } from './variants.ts';

const FAM = ['FID', 'IID', 'PAT', 'MAT', 'SEX', 'PHENOTYPE'];
const BIM = ['chr', 'marker', 'cM', 'bp', 'allele 1', 'allele 2'];
const MISSING = ['-9'];
/** Copies of allele 1, by a sample's two bits. */
const DOSAGES = [2, NaN, 1, 0];
const COUNTED = 'Genotypes: copies of allele 1.';

async function withHeader(source: Source, header: string[]): Promise<Grid> {
  const sheet = await readLines(source, ' ');
  const wrong = sheet.lines.find(({ length }) => length !== header.length);
  if (wrong || sheet.lines.length === 0) {
    const message = `Each line should have ${header.length} columns: ${header.join(', ')}.`;
    throw new UserError({ file: source.file, row: wrong?.number, message, remedy: 'Have PLINK write it again.' });
  }
  return layOut({ ...sheet, lines: [new Line(-1, [...header]), ...sheet.lines] }, { headerRow: -1, decimal: 'point' });
}

/** One id a sample, sex in letters, and none of the pedigree columns that say nothing. */
function withOneId(grid: Grid): Grid {
  const names = grid.header.map((name) => name.toUpperCase());
  const [family, individual] = [columnCells(grid, 0), columnCells(grid, 1)];
  const unique = repeatedIn(individual).length === 0;
  const holds = (name: string, test: RegExp): boolean[] =>
    names.includes(name) ? columnCells(grid, names.indexOf(name)).map((cell) => test.test(cell)) : [];
  // Elsewhere than in the pedigree, a sex coded 0 and 1 follows the user's own convention.
  const ownSex = names.includes('PAT') || holds('SEX', /^2$/).includes(true) ? -1 : names.indexOf('SEX');
  // Beside controls (1) and cases (2), 0 is unknown.
  const isStatus = holds('PHENOTYPE', /^(0|1|2|-9|NA)$/).every(Boolean) && holds('PHENOTYPE', /^2$/).includes(true);
  const says = (column: number): boolean => {
    if (column === 0) return new Set(family).size > 1 && new Set(family).size < family.length;
    if (names[column] === 'PAT' || names[column] === 'MAT') return false;
    if (column === ownSex || (names[column] !== 'SEX' && names[column] !== 'PHENOTYPE')) return true;
    return columnCells(grid, column).some((cell) => !isMissing(cell) && cell !== '0' && cell !== '-9');
  };
  const cell = (row: number, column: number): string => {
    const written = grid.cell(row, column);
    if (column === 1 && !unique) return `${family[row - 1]}_${written}`;
    if (isStatus && names[column] === 'PHENOTYPE' && written === '0') return '';
    return names[column] === 'SEX' && column !== ownSex && /^(0|1|2|-9)$/.test(written)
      ? (['', 'M', 'F'][Number(written)] ?? '')
      : written;
  };
  const columns = [1, ...allColumns(grid).filter((column) => column !== 1 && says(column))];
  return pickColumns(
    { ...grid, cell },
    columns,
    columns.map((column) => grid.header[column].replace(/^#/, '')),
  );
}

const RULES: Rules = { samplesIn: 'rows', idColumn: 'IID', missing: MISSING };

export async function readBed(source: Source, { replicates }: TableChoices): Promise<Part> {
  const { file } = source;
  const names = ['.bim', '.fam'].map((ending) => file.replace(/(\.bed)?(\.gz)?$/i, ending));
  const [bimFile, famFile] = await Promise.all(names.map((name) => source.beside(name)));
  if (!bimFile || !famFile)
    throw new UserError({
      file,
      message: `A PLINK .bed needs ${names.join(' and ')}.`,
      remedy: 'Put them in its folder.',
    });
  const [bim, fam] = [await withHeader(bimFile, BIM), withOneId(await withHeader(famFile, FAM))];
  const [ids, markers] = [columnCells(fam, 0), bodyRows(bim)];
  checkLimit(file, ids.length * markers.length, MOST_CELLS, 'genotypes');
  const bytes = await readBytes(source, LARGEST_TABLE_BYTES);
  const perMarker = Math.ceil(ids.length / 4);
  if (bytes.length !== 3 + perMarker * markers.length) {
    throw new UserError({
      file,
      message: `It has ${counted(bytes.length, 'byte')}, but ${counted(ids.length, 'sample')} and ${counted(markers.length, 'marker')} need ${formatCount(3 + perMarker * markers.length)}.`,
      remedy: 'Check that the .bed, .bim and .fam belong together and were copied whole.',
    });
  }
  const variants = new Variants(file, ids, Boolean(replicates));
  const complaints = new Complaints(bim.file);
  const genetic = markers.some((row) => Number(bim.cell(row, 2)) !== 0);
  for (const row of markers) {
    const start = 3 + (row - 1) * perMarker;
    for (let sample = 0; sample < ids.length; sample++)
      variants.dosages[sample] = DOSAGES[(bytes[start + (sample >> 2)] >> (2 * (sample & 3))) & 3];
    const [chromosome, name, cM, bp, one, two] = range(0, BIM.length).map((column) => bim.cell(row, column));
    if (!Number.isFinite(Number(cM) + Number(bp)))
      complaints.add(bim.rowNumbers[row], 3, `${quoted(`${cM} ${bp}`)} are not two positions.`, 'Correct them.');
    variants.add({ name, chromosome, bp: Number(bp), cM: genetic ? Number(cM) : undefined, alleles: [two, one] });
  }
  complaints.throwIfAny();
  const problems: Problem[] = [];
  const samples = {
    grid: fam,
    ids,
    numbered: false,
    rows: bodyRows(fam),
    annotationRows: [],
    columns: allColumns(fam).slice(1),
  };
  return {
    file,
    format: 'PLINK',
    problems,
    tables: [...variants.tables([COUNTED]), ...readTraitColumns(samples, RULES, problems)],
  };
}

/** A .bim alone is a map, as for a .raw. */
export async function readBim(source: Source): Promise<Part> {
  const grid = await withHeader(source, BIM);
  const columns = columnCells(grid, 2).some((cell) => Number(cell) !== 0) ? [1, 0, 2, 3] : [1, 0, 3];
  return {
    file: source.file,
    format: 'PLINK',
    grid: pickColumns(grid, columns),
    rules: { role: 'map', idColumn: 'marker' },
  };
}

export async function readFam(source: Source): Promise<Part> {
  const grid = withOneId(await withHeader(source, FAM));
  return { file: source.file, format: 'PLINK', grid, rules: { ...RULES, role: 'traits' } };
}

/** A .raw, whose marker columns end in the allele that they count; or else phenotypes or covariates. */
export async function readPlinkTable(source: Source, choices: TableChoices): Promise<Part> {
  const { file } = source;
  const whole = layOut(await readLines(source), choices);
  if (whole.header.length < 3)
    throw new UserError({
      file,
      message: 'The table has no data.',
      remedy: 'It needs FID, IID and at least one more column.',
    });
  const grid = withOneId(whole);
  const isRaw = whole.header.length > FAM.length && FAM.every((name, i) => whole.header[i].toUpperCase() === name);
  if (!isRaw)
    return {
      file,
      format: 'PLINK',
      grid,
      rules: { ...RULES, role: /\.cov|covar/i.test(file) ? 'covariates' : 'traits' },
    };

  const alleles = new Map<string, string>();
  const columns = allColumns(grid).filter((column) => !grid.header[column].endsWith('_HET'));
  const header = columns.map((column) => {
    const [, name = grid.header[column], allele] = /^(.+)_([^_(]+)(\(.*\))?$/.exec(grid.header[column]) ?? [];
    if (allele && allele !== '0') alleles.set(name, allele.toUpperCase());
    return name;
  });
  const counting = (table: Table): Table =>
    table.kind === 'genotypes'
      ? { ...table, alleles: table.names.map((name) => ['', alleles.get(name) ?? '']), notes: [COUNTED] }
      : table;
  return {
    file,
    format: 'PLINK',
    grid: pickColumns(grid, columns, header),
    rules: { ...RULES, role: 'genotypes', columns: grid.header.includes('PHENOTYPE') ? { PHENOTYPE: 'trait' } : {} },
    amend: (tables) => tables.map(counting),
  };
}

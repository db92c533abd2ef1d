import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { splitLines } from '../../../engine/formats/delimited.ts';
import { layOut } from '../../../engine/formats/layout.ts';
import { readTables } from '../../../engine/formats/readTables.ts';
import { decodeText, textPieces } from '../../../engine/formats/text.ts';
import { assembleStudy } from '../../../engine/study/assemble.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { transposed } from '../../support/files.ts';
import { Cross } from '../../support/simulated.ts';

const csv = (rows, delimiter = ',') =>
  typeof rows === 'string' ? rows : Papa.unparse(rows, { delimiter, newline: '\n' });

/** The study that these files make, as plain values. */
function read(files, options = {}, choices = {}) {
  const grids = Object.entries(files).map(([file, rows]) => ({
    file,
    format: '',
    grid: layOut(splitLines(file, textPieces(file, Buffer.from(csv(rows)))), choices),
    choices,
  }));
  const readings = readTables(grids, [], options);
  const problems = readings.flatMap((reading) => reading.problems);
  if (problems.length > 0) throw new UserError(problems);
  const study = assembleStudy(
    readings.flatMap(({ tables }) => tables),
    'f2',
  );
  const bySample = (values) => Object.fromEntries(study.samples.map((id, i) => [id.toLowerCase(), values[i]]));
  return {
    markers: Object.fromEntries(
      study.markers.map(({ name, place }, i) => [name, { place, dosages: bySample(study.dosages(i)) }]),
    ),
    traits: Object.fromEntries(study.traits.map((name, i) => [name, bySample(study.traitValues(i))])),
    attributes: Object.fromEntries(study.attributes.map(({ name, labels }) => [name, bySample(labels)])),
  };
}

const cross = new Cross(1, 30, 2, 20).add('weight').add('HDL (mg/dl)').add('2310009E13').lose('weight', 0.2);
cross.attributes.sex = cross.ids.map((_, i) => 'FM'[i % 2]);
cross.markers[1].dosages[3] = NaN;
const tables = cross.tables();
const clean = read(tables);
const eachTable = (change) => Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, change(rows)]));
const inBody = (rows, change) =>
  rows.map((row, i) => row.map((cell, j) => (i > 0 && j > 0 ? change(cell, i, j) : cell)));

test('clean files are read cell for cell', () => {
  expect(Object.values(clean.traits.weight)).toEqual([...cross.traits.weight]);
  expect(Object.values(clean.markers.sim1_002.dosages)).toEqual([...cross.markers[1].dosages]);
  expect(clean.markers.sim2_003.place).toEqual({ chromosome: '2', cM: 40, Mb: null });
  expect(Object.values(clean.attributes.sex)).toEqual(cross.attributes.sex);
});

describe('the same study comes from files saved with', () => {
  test.each<[string, (rows: string[][]) => unknown]>([
    ['tabs', (rows) => csv(rows, '\t')],
    ['bars', (rows) => csv(rows, '|')],
    [
      'runs of spaces',
      (rows) =>
        rows
          .map((row) => `  ${row.map((cell) => (cell.includes(' ') ? `"${cell}"` : cell || 'NA')).join('   ')} `)
          .join('\n'),
    ],
    [
      'semicolons and decimal commas',
      (rows) =>
        csv(
          inBody(rows, (cell) => cell.replace('.', ',')),
          ';',
        ),
    ],
    ['quoted decimal commas', (rows) => inBody(rows, (cell) => cell.replace('.', ','))],
    ['Windows line ends', (rows) => csv(rows).replaceAll('\n', '\r\n')],
    ['old Mac line ends', (rows) => csv(rows).replaceAll('\n', '\r')],
    ['padded, quoted cells', (rows) => rows.map((row) => row.map((cell) => `"${cell} "`).join(', ')).join('\n')],
    ['blank rows', (rows) => `\n${csv(rows).replaceAll('\n', '\n,,\n')}\n\n`],
    ['trailing separators', (rows) => rows.map((row) => [...row, '', ''])],
    ['an empty first column', (rows) => rows.map((row) => ['', ...row])],
    ['a title', (rows) => `Liver study, spring\n\n${csv(rows)}`],
    ['a title padded by a spreadsheet', (rows) => [rows[0].map((_, i) => (i ? '' : 'Liver study')), ...rows]],
    [
      'comments and a footnote',
      (rows) => `# made in the lab\n# on Monday\n${csv(rows)}\nMeasured by the core facility`,
    ],
    ['samples in columns', transposed],
    ['rows reversed', (rows) => [rows[0], ...rows.slice(1).reverse()]],
    ['the id last', (rows) => rows.map(([id, ...rest]) => [...rest, id])],
    ["R's row numbers", (rows) => rows.map((row, i) => [i ? String(i) : '', ...row])],
    ["R's row names", (rows) => csv([rows[0].slice(1), ...rows.slice(1)])],
    ['other words for missing', (rows) => inBody(rows, (cell, i) => cell || ['NA', '-', '.', 'nan', '#N/A'][i % 5])],
    ['sexes spelt out', (rows) => inBody(rows, (cell) => ({ F: 'female', M: 'Male' })[cell] ?? cell)],
    ['a true minus sign', (rows) => inBody(rows, (cell) => cell.replace(/^-/, '−'))],
  ])('%s', (_, change) => expect(read(eachTable(change))).toEqual(clean));

  test('ids in another letter case', () => {
    expect(read({ ...tables, traits: tables.traits.map(([id, ...rest]) => [id.toUpperCase(), ...rest]) })).toEqual(
      clean,
    );
  });

  test.each([
    ['A', 'H', 'B'],
    ['a', 'h', 'b'],
    ['AA', 'BA', 'BB'],
    ['B', 'H', 'D'],
    ['0/0', '1|0', '1/1'],
    ['1', '2', '3'],
    ['-1', '0', '1'],
    ['0.0', '1.0', '2.0'],
    ['C/C', 'C/T', 'T/T'],
    ['AA', 'Aa', 'aa'],
  ])('genotypes coded %s, %s, %s', (...codes) =>
    expect(read({ ...tables, genotypes: inBody(tables.genotypes, (cell) => codes[cell] ?? '') })).toEqual(clean),
  );

  test("each marker's own nucleotides", () => {
    const genotypes = inBody(
      tables.genotypes,
      (cell, _, j) => (j % 2 ? ['AA', 'AG', 'GG'] : ['CC', 'TC', 'TT'])[cell] ?? 'NN',
    );
    expect(read({ ...tables, genotypes })).toEqual(clean);
  });

  test('the map inside the genotype table', () => {
    const genotypes = transposed(tables.genotypes).map(([, ...calls], i) => [...tables.map[i], ...calls]);
    expect(read({ genotypes, traits: tables.traits })).toEqual(clean);
  });

  test.each([(rows) => rows, transposed])("R/qtl's layout, either way round", (turn) => {
    const [, chromosomes, positions] = transposed(tables.map.slice(1));
    const blanks = tables.traits[0].map(() => '');
    const [header, ...body] = tables.traits.map((row, i) => [...row, ...tables.genotypes[i].slice(1)]);
    expect(read({ cross: turn([header, [...blanks, ...chromosomes], [...blanks, ...positions], ...body]) })).toEqual(
      clean,
    );
  });
});

test.each(['utf8', 'utf16le', 'utf16be', 'win1252'])('%s text keeps an accent on its last line', (encoding) => {
  const text = `id,value\n${'m1,0.25\n'.repeat(40_000)}Müller,2\n`;
  for (const addBOM of [true, false]) expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text);
});

test('ids stay text, numbered groups are attributes, and repeated names are all kept', () => {
  const { traits, attributes } = read({ t: 'id,batch,Aldoa,Aldoa\n007,1,1.5,3\n7,2,2.5,4' });
  expect(traits).toEqual({ Aldoa: { '007': 1.5, '7': 2.5 }, 'Aldoa (2)': { '007': 3, '7': 4 } });
  expect(attributes).toEqual({ batch: { '007': '1', '7': '2' } });
});

test('remarks and measurements in a genotype table are not markers', () => {
  const genotypes = tables.genotypes.map((row, i) => [
    ...row,
    ...(i ? ['checked', String(20 + i)] : ['remark', 'length']),
  ]);
  const { markers, traits, attributes } = read({ genotypes, map: tables.map });
  expect([markers, traits.length.m0, attributes.remark.m0]).toEqual([clean.markers, 21, 'checked']);
});

test("numeric ids beat R's row numbers, whatever their heading", () => {
  const numeric = (rows) => rows.map((row, i) => (i ? row.with(0, String(1 + Number(row[0].slice(1)))) : row));
  const [header, ...body] = numeric(tables.traits);
  const traits = [['', 'Tier', ...header.slice(1)], ...body.toReversed().map((row, i) => [String(i + 1), ...row])];
  const genotypes = numeric(tables.genotypes);
  expect(read({ genotypes, traits })).toEqual(read({ genotypes, traits: [header, ...body] }));
});

test('any heading for sex is one attribute, and genes with odd names stay traits', () => {
  const { attributes, traits } = read({
    a: 'id,Gender,Ids,Cage\nm1,f,1,2.5\nm2,m,2,3.5',
    b: 'id,Sex (M/F),Ids\nm3,F,3\nm4,M,4',
  });
  expect([attributes.sex, Object.keys(traits)]).toEqual([{ m1: 'F', m2: 'M', m3: 'F', m4: 'M' }, ['Cage', 'Ids']]);
});

test('probe ids show that traits are rows, even under a corner that says ID', () => {
  expect(read({ t: 'ID,F2_1,F2_2,F2_3\n141_at,1,2,3\n142_at,4,5,6\n143_at,7,8,9' }).traits['142_at']).toEqual({
    f2_1: 4,
    f2_2: 5,
    f2_3: 6,
  });
});

test('a map without positions is still a map', () => {
  const map = tables.map.map((row, i) => (i ? row.with(2, '') : row));
  expect(read({ ...tables, map }).markers.sim2_003.place).toEqual({ chromosome: '2', cM: null, Mb: null });
});

test('annotation columns beside the samples are not samples', () => {
  const { traits } = read({ t: 'gene,symbol,length,notes,s1,s2,s3\ng1,Fasn,900,a b,1,2,3\ng2,Scd1,800,c d,4,5,6' });
  expect(traits.g2).toEqual({ s1: 4, s2: 5, s3: 6 });
});

describe('bad input names its cell', () => {
  const withCell = (rows, row, column, cell) =>
    rows.map((cells, i) => (i === row - 1 ? cells.with(column - 1, cell) : cells));
  test.each([
    [
      'a censored value',
      { traits: withCell(tables.traits, 5, 4, '<0.1') },
      /^traits, row 5, column 4: "HDL \(mg\/dl\)" of sample "m3" is "<0.1".*Write a plain number/,
    ],
    ['hexadecimal', { traits: withCell(tables.traits, 5, 4, '0x1A') }, /row 5, column 4/],
    ['an overflow', { traits: withCell(tables.traits, 5, 4, '1e999') }, /row 5, column 4/],
    ['a value in a transposed table', { traits: transposed(withCell(tables.traits, 5, 4, '12*')) }, /row 4, column 5/],
    ['a value below a title', { traits: `Title\n\n${csv(withCell(tables.traits, 5, 4, '12*'))}` }, /row 7, column 4/],
    ['a likely code for missing', { traits: withCell(tables.traits, 5, 4, '-999') }, /row 5, column 4.*--missing=-999/],
    [
      'an unknown genotype',
      { genotypes: withCell(tables.genotypes, 9, 3, 'Q') },
      /^genotypes, row 9, column 3: "Q" is not a genotype/,
    ],
    ['a dosage out of range', { genotypes: withCell(tables.genotypes, 9, 3, '3') }, /row 9, column 3/],
    [
      'a repeated sample',
      { traits: withCell(tables.traits, 9, 1, 'M2') },
      /row 9, column 1: Sample "M2" is also in row 4/,
    ],
    ['a blank id', { traits: withCell(tables.traits, 9, 1, '') }, /row 9, column 1.*no sample id/],
    ['a repeated marker', { genotypes: withCell(tables.genotypes, 1, 3, 'sim1_001') }, /row 1, column 3.*twice/],
    [
      'a spreadsheet error for a chromosome',
      { map: withCell(tables.map, 4, 2, '#REF!') },
      /^map, row 4, column 2.*not a chromosome/,
    ],
    ['a position in words', { map: withCell(tables.map, 4, 3, 'far') }, /^map, row 4, column 3/],
    [
      'a short row',
      { traits: `${csv(tables.traits)}\nm99,F,1` },
      /row 32, column 4: This row has 3 cells, but the header has 5/,
    ],
    ['an unclosed quote', { traits: csv(tables.traits).replace('m5,', '"m5,') }, /row 7.*quotation mark/],
    [
      'a trait that is mostly ND',
      { traits: inBody(tables.traits, (cell, i, j) => (j === 3 && i > 10 ? 'ND' : cell)) },
      /row 12, column 4.*"ND"/,
    ],
    [
      'a rare 0 beside 1 and 2',
      { genotypes: inBody(tables.genotypes, (_, i, j) => String(i === 2 ? 0 : 1 + ((i + j) % 2))) },
      /row 3, column 2.*--missing=0/,
    ],
    ['an empty file', { traits: '\n\n' }, /empty/],
    [
      'commas that could be thousands',
      { traits: 'id\tweight\nm1\t1,234\nm2\t2,500' },
      /row 2, column 2.*decimals or thousands/,
    ],
  ])('%s', (_, changed, message) => expect(() => read({ ...tables, ...changed })).toThrow(message));

  test('all problems come at once', () => {
    const files = {
      ...tables,
      traits: withCell(tables.traits, 5, 4, 'n.d.'),
      genotypes: withCell(tables.genotypes, 9, 3, 'Q'),
    };
    expect(() => read(files)).toThrow(/genotypes, row 9[^]*traits, row 5/);
  });

  test('named codes settle it', () => {
    const traits = withCell(tables.traits, 5, 4, '-999');
    expect(read({ traits }, { missing: ['-999'] }).traits['HDL (mg/dl)'].m3).toBeNaN();
    expect(read({ traits }, { missing: [] }).traits['HDL (mg/dl)'].m3).toBe(-999);
    const genotypes = inBody(tables.genotypes, (cell) => ['wt', 'het', 'mut'][cell] ?? '');
    expect(read({ ...tables, genotypes }, { genotypeCodes: ['wt', 'het', 'mut'] })).toEqual(clean);
  });

  test('a table that could lie either way is not guessed at', () => {
    const files = { t: ',north,south\nalpha,1.5,2\nbeta,3,4' };
    expect(() => read(files)).toThrow(/rows or the columns.*--samples-in/);
    expect(read(files, {}, { samplesIn: 'columns' }).traits.alpha).toEqual({ north: 1.5, south: 2 });
  });
});

test('damaged files give a reading or a plain message, never a crash', async () => {
  const damage = fc.array(
    fc.tuple(fc.nat(), fc.nat(400), fc.constantFrom('', ',', '\n', '"', '\t', '#', ';', ' ', 'chr', '\n,1,1\n')),
    { maxLength: 5 },
  );
  await fc.assert(
    fc.property(fc.constantFrom('genotypes', 'map', 'traits'), damage, fc.nat(3000), (name, edits, length) => {
      const text = edits.reduce(
        (text, [at, cut, added]) =>
          text.slice(0, at % (text.length + 1)) + added + text.slice((at % (text.length + 1)) + cut),
        csv(tables[name]).slice(0, length),
      );
      try {
        read({ ...tables, [name]: text });
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
        expect(error.message).not.toMatch(/Something unexpected/);
      }
    }),
    { numRuns: 1000 },
  );
});

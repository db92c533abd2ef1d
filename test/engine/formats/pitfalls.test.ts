// Faults that users have reported in other programs' input. Each comment says where.
import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { range } from '../../../engine/numerics/lists.ts';
import { createSharedMemory, Workspace } from '../../../engine/numerics/workspace.ts';
import { prepareCohort } from '../../../engine/study/cohort.ts';
import { besideControl, qtl2Files, smallStudy, workbook } from '../../support/formats.ts';
import { stage } from '../../support/importing.ts';
import { Cross } from '../../support/simulated.ts';

const cross = new Cross(1, 40, 3, 20).add('weight').add('fat');
const { genotypes, map, traits } = cross.tables();
const recoded = (codes) => genotypes.map((row, i) => row.map((cell, j) => (i && j ? codes(Number(cell), i, j) : cell)));
const withColumns = (names, cells) => traits.map((row, i) => [...row, ...(i ? cells(i - 1).map(String) : names)]);
const prepare = ({ study }, options = {}) =>
  prepareCohort(new Workspace(createSharedMemory()), study, {
    traits: [...study.traits.keys()],
    where: [],
    adjust: [],
    transform: 'none',
    ...options,
  });

// kbroman/qtl#67
test('a tab-separated .csv with labels in row 2 and the parents as rows is read, and called too small', async () => {
  const rows = [
    ['my cross', 'spring', 'size', 'a', 'b', 'c', 'd'],
    ['id', 'weight', ...range(1, 6).map((i) => `snp${i}`)],
  ];
  const animals = Object.entries({ B6: 'AAAAA', DBA: 'BBBBB', m1: 'AHHBA', m2: 'HHBAH', m3: 'BAHHH' });
  const files = {
    'cross.csv': [...rows, ...animals.map(([id, calls], i) => [id, 20.5 + i, ...calls])]
      .map((row) => row.join('\t'))
      .join('\n'),
  };
  const read = await stage(files, { headerRow: 2, columns: { B6: 'ignore', DBA: 'ignore' } });
  expect([read.marker('snp1'), read.trait('weight')]).toEqual([
    { m1: 0, m2: 1, m3: 2 },
    { m1: 22.5, m2: 23.5, m3: 24.5 },
  ]);
  expect(read.preview.files[0].corner[0].slice(0, 3)).toEqual(['id', 'weight', 'snp1']);
  expect(read.notes).toMatch(/Only 3 samples .* too few/);
});

// rqtl/qtl2#153
test.each([
  [{ A: 1, H: 2, B: 3 }, 'H'],
  [{ A: 1, B: 2 }, '-'],
])('inbred lines coded %o keep both homozygotes', async (codes, first) => {
  const geno = recoded((dosage, i, j) => (i + j === 2 ? first : dosage ? 'B' : 'A'));
  const control = JSON.stringify({ crosstype: 'riself', geno: 'geno.csv', genotypes: codes });
  const read = await stage({ 'lines.json': control, 'geno.csv': geno });
  expect(Object.values(read.marker('sim1_002'))).toEqual([
    ...cross.markers[1].dosages.map((dosage) => (dosage ? 2 : 0)),
  ]);
  expect(read.notes.includes('1 call is heterozygous in these inbred lines')).toBe(first === 'H');
});

// rqtl/qtl2#130
test('a map with row numbers is joined by its markers, and one that matches none shows examples', async () => {
  const { study } = await stage({ genotypes, map: map.map((row, i) => [i ? String(i) : 'n', ...row]) });
  expect(study.markers[1]).toEqual({ name: 'sim1_002', place: { chromosome: '1', cM: 20, Mb: null } });
  await expect(stage({ genotypes, map: map.map((row, i) => (i ? row.with(0, `D${i}`) : row)) })).rejects.toThrow(
    /None of its markers \(D1, D2, D3.*genotypes \(sim1_001/,
  );
});

// rqtl/qtl2#158
test('a missing map, a wrong cross direction and a bad trait are reported in one pass', async () => {
  const files = qtl2Files(smallStudy(3), {
    gmap: 'lost.csv',
    cross_info: { covar: 'gonad', AxB: 0, BxA: 1 },
    sex: undefined,
  });
  const refusal = stage(besideControl({ ...files, 'pheno.csv': files['pheno.csv'].replace('gone', '12*') }));
  await expect(refusal).rejects.toThrow(
    /"lost.csv", is not in its folder[^]*"12\*"[^]*not among the control file's codes for cross_direction/,
  );
});

// rqtl/qtl2#214
test('sex is never assumed: a likely column is taken and named, and without one X is left out', async () => {
  const onX = map.map((row) => (row[1] === '3' ? row.with(1, 'X') : row));
  const labelled = withColumns(['Geschlecht'], (i) => ['fm'[i % 2]]);
  const read = await stage({ genotypes, map: onX, traits: labelled });
  expect([read.attribute('sex').m1, read.notes]).toEqual(['M', expect.stringContaining('Took "Geschlecht" for sex')]);
  const without = await stage({ genotypes, map: onX, traits: labelled }, { columns: { Geschlecht: 'group' } });
  expect(without.study.attributes.map(({ name }) => name)).toEqual(['Geschlecht']);
  expect(prepare(without).markerNotes).toEqual([
    expect.stringMatching(/markers on X cannot count.*every sample's sex/),
  ]);
});

// kbroman/qtl#88
test('four-way codes are refused by name, and a declared type alters no call', async () => {
  const fourWay = recoded((_, i, j) => String(1 + ((i + j) % 4)));
  await expect(stage({ genotypes: fourWay }, { role: 'genotypes' })).rejects.toThrow(
    /four-way cross, which is not supported/,
  );
  await expect(stage({ genotypes: fourWay })).rejects.toThrow(/four-way cross/);
  await expect(stage(besideControl(qtl2Files(smallStudy(1), { crosstype: 'do' })))).rejects.toThrow(
    /cross type "do" is not supported/,
  );
  const declared = await stage({ genotypes }, {}, { cross: 'bc' });
  expect([declared.overview.cross, Object.values(declared.marker('sim3_001'))]).toEqual([
    'bc',
    [...cross.marker('sim3_001')],
  ]);
});

// kbroman/qtl#57
test.each(['f2', 'bc', 'ril-self', 'ril-sib', 'haploid'])(
  'semicolons are read the same in a cross of type %s',
  async (type) => {
    const read = await stage(
      { 'cross.csv': 'id;bw;m1;m2\n;;1;1\n;;0;2,5\na;1,5;A;B\nb;2,5;B;A\n' },
      {},
      { cross: type },
    );
    expect([read.trait('bw'), read.marker('m2'), read.study.markers[1].place.cM]).toEqual([
      { a: 1.5, b: 2.5 },
      { a: 2, b: 0 },
      2.5,
    ]);
  },
);

// kbroman/qtl#64
test('text in the third trait is reported with its trait, sample and cell', async () => {
  await expect(stage({ 't.csv': withColumns(['hdl'], (i) => [i === 4 ? '12*' : i]) })).rejects.toThrow(
    't.csv, row 6, column 4: "hdl" of sample "m4" is "12*"',
  );
});

// andreyshabalin/MatrixEQTL#33
test('an indicator for every batch is accepted, and the redundant one is named', async () => {
  const covariates = [
    ['id', 'Batch1', 'Batch2', 'Batch3'],
    ...cross.ids.map((id, i) => [id, ...[0, 1, 2].map((k) => String(+(i % 3 === k)))]),
  ];
  const { adjustedFor, notes } = prepare(await stage({ genotypes, traits, covariates }), {
    adjust: ['Batch1', 'Batch2', 'Batch3'],
  });
  expect([adjustedFor, notes]).toEqual([['Batch1', 'Batch2'], [expect.stringContaining('Not adjusted for Batch3')]]);
});

// andreyshabalin/MatrixEQTL#29
test('covariates for other samples are joined by id, and the unmatched on each side are listed', async () => {
  const covariates = [
    ['id', 'age'],
    ...[...cross.ids.slice(1), 'spare'].reverse().map((id) => [id, id.slice(1).replace('pare', '9')]),
  ];
  const read = await stage({ genotypes, traits, covariates });
  expect([read.attribute('age').m7, read.preview.files[2].matching.unmatched]).toEqual(['7', ['spare']]);
  expect(prepare(read, { adjust: ['age'] }).notes).toEqual(['Left out 1 sample with no age: m0.']);
});

// broadinstitute/gatk-sv#683
test("R's X before an id is proposed as a match, and joined only on the user's word", async () => {
  const renamed = (rows, prefix) => rows.map((row, i) => (i ? row.with(0, `${prefix}${100 + i}`) : row));
  const files = { genotypes: renamed(genotypes, ''), traits: renamed(traits, 'X') };
  await expect(stage(files)).rejects.toThrow(/40 sample ids nearly match.*X101 = 101.*--near-matches accept/);
  const read = await stage(files, {}, { nearMatches: 'accept', keepApart: ['X102'] });
  expect([read.trait('weight')[101], read.trait('weight')[102], read.overview.samples]).toEqual([
    cross.traits.weight[0],
    NaN,
    41,
  ]);
  await expect(stage(files, {}, { nearMatches: 'reject' })).rejects.toThrow(/None of its sample ids/);
});

// satijalab/seurat#1238
test('two rows named Aldoa are both kept', async () => {
  const read = await stage({ t: 'gene,s1,s2\nAldoa,1.5,2\nAldoa,3,4' });
  expect([read.trait('Aldoa'), read.trait('Aldoa (2)')]).toEqual([
    { s1: 1.5, s2: 2 },
    { s1: 3, s2: 4 },
  ]);
});

// jasp-stats/jasp-issues#3608
test('decimal commas are never thousands, and a point that could be either is asked about', async () => {
  const read = await stage({ t: 'id;a;b\nm1;0,435;2,87' });
  expect([read.trait('a').m1, read.trait('b').m1]).toEqual([0.435, 2.87]);
  const unclear = { t: 'id;cells\nm1;985\nm2;1.140' };
  await expect(stage(unclear)).rejects.toThrow(/row 3, column 2.*decimals or thousands.*--decimal/);
  expect((await stage(unclear, { decimal: 'comma' })).trait('cells').m2).toBe(1140);
  expect((await stage(unclear, { decimal: 'point' })).trait('cells').m2).toBe(1.14);
  await expect(stage({ t: 'id;cells\nm1;0,5\nm2;1.140' })).rejects.toThrow(/decimals or thousands/);
});

// mortazavilab/PyWGCNA#31 and smorabit/hdWGCNA#111
test('a gene that is constant, or constant in one sex, is named and the others keep their values', async () => {
  const read = await stage({
    genotypes,
    traits: withColumns(['sex', 'Const', 'Ddx3y'], (i) => ['FM'[i % 2], 1.5, (i % 2) * i]),
  });
  expect(prepare(read).notes.at(-1)).toMatch(/Could not test 1 trait.*: Const/);
  const { notes, cohort } = prepare(read, { where: [{ attribute: 'sex', labels: ['F'] }] });
  expect([notes.at(-1), [...cohort.traits.usable]]).toEqual([expect.stringMatching(/: Const and Ddx3y/), [0, 0, 1, 1]]);
});

// exceljs/exceljs#895 and #991
test('ids that look like numbers or dates stay as written', async () => {
  const read = await stage({ t: 'id,litter,2310009E13\n007,10-11-2012,1.5\n2310009E13,11-10-2012,2.5' });
  expect([read.attribute('litter'), read.study.traits]).toEqual([
    { '007': '10-11-2012', '2310009E13': '11-10-2012' },
    ['2310009E13'],
  ]);
});

// exceljs/exceljs#1437
test('a workbook whose XML has a namespace prefix is read', async () => {
  const read = await stage({
    'b.xlsx': workbook(
      {
        A: [
          ['id', 'weight'],
          ['m1', 1.5],
        ],
      },
      { prefix: 'x:' },
    ),
  });
  expect(read.trait('weight')).toEqual({ m1: 1.5 });
});

// exceljs/exceljs#2316 and #1431
test("another program's 30,000 Greek and Chinese names survive exactly, and rich text shifts none of them", async () => {
  const names = range(0, 30_000).map((i) => `βγ-基因${i}`);
  const book = new ExcelJS.Workbook();
  const italic = { richText: [{ text: 'Ins', font: { italic: true } }, { text: 'ig1' }] };
  book
    .addWorksheet('Liver')
    .addRows([
      ['gene', 'm1', 'm2'],
      [italic, -1, { formula: 'B2+1', result: 0 }],
      ...names.map((name, i) => [name, i + 0.5, 1]),
    ]);
  const read = await stage({ 'b.xlsx': new Uint8Array(await book.xlsx.writeBuffer()) });
  expect(read.study.traits).toEqual(['Insig1', ...names].sort());
  expect([read.trait('Insig1'), read.trait(names[29_999]).m1]).toEqual([{ m1: -1, m2: 0 }, 29_999.5]);
});

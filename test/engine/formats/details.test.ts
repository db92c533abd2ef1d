import * as fc from 'fast-check';
import { truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { splitLines } from '../../../engine/formats/delimited.ts';
import { parseNumber } from '../../../engine/formats/numbers.ts';
import { textPieces } from '../../../engine/formats/text.ts';
import { range } from '../../../engine/numerics/lists.ts';
import { mangledNames } from '../../../engine/study/mangledNames.ts';
import { proposeMatches } from '../../../engine/study/nearMatches.ts';
import { Folder, transposed } from '../../support/files.ts';
import { besideControl, FORMATS, qtl2Files, smallStudy, workbook, zip } from '../../support/formats.ts';
import { stage, stagePaths } from '../../support/importing.ts';
import { Cross } from '../../support/simulated.ts';

test('any decimal is read as JavaScript reads it, with a point or a comma', async () => {
  await fc.assert(
    fc.property(fc.stringMatching(/^-?\d{0,10}\.?\d{1,10}$/), (cell) => {
      expect([parseNumber(cell, '.'), parseNumber(cell.replace('.', ','), ',')]).toEqual([Number(cell), Number(cell)]);
    }),
    { numRuns: 3000 },
  );
  expect(['', '-', '.', '-.', '1.2.3', '1-2'].map((cell) => parseNumber(cell, '.'))).toEqual(Array(6).fill(NaN));
});

test.each(['\n', '\r\n', '\r'])('a large file keeps its cells and row numbers wherever its pieces end (%j)', (end) => {
  for (const shift of range(0, 3)) {
    const rows = [
      `id,${'n'.repeat(shift + 1)}`,
      ...range(0, 130_000).map((i) => (i % 2 ? `é${i},"a${end}b"` : `${end}ü${i},xy`)),
    ];
    const { lines } = splitLines('t', textPieces('t', Buffer.from(rows.join(end) + end + rows.slice(1).join(end))));
    const wrong = lines
      .slice(1)
      .findIndex((line, k) => line.cells().join() !== (k % 2 ? `é${k % 130_000},a\nb` : `ü${k % 130_000},xy`));
    expect([wrong, lines.length, lines.at(-1).number]).toEqual([-1, 260_001, 390_001]);
  }
});

describe('a workbook', () => {
  const book = (rows, options = {}) => ({ 'b.xlsx': workbook({ Data: rows }, options) });

  test('with several sheets asks which, and passes over empty ones', async () => {
    const sheets = {
      Liver: [
        ['id', 'a'],
        ['m1', 1.5],
      ],
      Empty: [],
      Fat: [
        ['id', 'b'],
        ['m1', 2.5],
      ],
    };
    await expect(stage({ 'b.xlsx': workbook(sheets) })).rejects.toThrow(/several sheets: "Liver" and "Fat".*--sheet/);
    expect((await stage({ 'b.xlsx': workbook(sheets) }, { sheets: ['fat'] })).study.traits).toEqual(['b']);
    expect((await stage({ 'b.xlsx': workbook({ Empty: [], Liver: sheets.Liver }) })).study.traits).toEqual(['a']);
  });

  test('shows dates and padded ids as Excel does, and flags a gene that became a date', async () => {
    const date = { xml: 's="1"><v>43345</v>' };
    const read = await stage(
      book([
        ['id', 'Fasn', date, 'Scd1'],
        [{ xml: 's="2"><v>7</v>' }, { xml: 's="3"><v>2.5</v>' }, 1, { xml: 't="inlineStr"><is><t>3</t></is>' }],
      ]),
    );
    expect([read.trait('Fasn'), read.trait('Scd1')]).toEqual([{ '007': 2.5 }, { '007': 3 }]);
    expect(read.notes).toMatch(/1 trait name looks like what Excel makes.*2018-09-02/);
  });

  test('fills in cells merged down replicate rows, below a merged title and above a note', async () => {
    const rows = [
      ['Liver weights'],
      ['id', 'sex', 'weight'],
      ['m1', 'F', 1],
      [null, null, 2, null, 'odd'],
      ['m2', 'M', 4],
      [],
      ['Weighed on Monday'],
    ];
    const after = '<mergeCells><mergeCell ref="A1:C1"/><mergeCell ref="A3:A4"/><mergeCell ref="B3:B4"/></mergeCells>';
    const read = await stage(book(rows, { after }), { replicates: 'mean' });
    expect([read.trait('weight'), read.attribute('sex')]).toEqual([
      { m1: 1.5, m2: 4 },
      { m1: 'F', m2: 'M' },
    ]);
  });

  test.each([
    ['t="e"><v>#DIV/0!</v>', /row 3, column 2.*"#DIV\/0!", which is not a number/],
    ['><f>B2*2</f>', /row 3, column 2: This formula has no stored result/],
  ])('names the cell %s', (xml, message) =>
    expect(
      stage(
        book([
          ['id', 'a'],
          ['m1', 1.5],
          ['m2', { xml }],
        ]),
      ),
    ).rejects.toThrow(message),
  );
});

describe('replicates', () => {
  const files = { t: 'id,date,sex,weight\nm1,Mon,F,1\nM1,Tue,F,2\nm2,Mon,M,5\nm1,Wed,F,9\nm2,Tue,M,' };
  test('are asked about', () => expect(stage(files)).rejects.toThrow(/Sample "M1" is also in row 2.*--replicates/));

  test.each(Object.entries({ mean: 4, median: 2, sum: 12, first: 1 }))(
    'are combined by %s',
    async (replicates, value) => {
      const read = await stage(files, { replicates });
      expect([read.trait('weight'), read.study.attributes]).toEqual([
        { m1: value, m2: 5 },
        [{ name: 'sex', labels: ['F', 'M'] }],
      ]);
    },
  );

  test('of genotypes fill each other in, and are missing where they disagree', async () => {
    const read = await stage({ g: 'id,rs1,rs2,rs3\nm1,A,H,-\nm1,A,B,B\nm2,B,H,A' }, { replicates: 'mean' });
    expect(['rs1', 'rs2', 'rs3'].map((name) => read.marker(name).m1)).toEqual([0, NaN, 2]);
  });
});

describe('near matches', () => {
  const table = (samples, more = {}) => [{ kind: 'traits', samples, numbered: false, ...more }];
  const pairs = (own, known) => proposeMatches(table(own), table(known)).map(({ id, known }) => `${id}=${known}`);
  test.each([
    [['X33.16', 'b'], ['33-16', 'b'], ['X33.16=33-16']],
    [
      ['m007', 'F2.1'],
      ['M7', 'F2_01'],
      ['m007=M7', 'F2.1=F2_01'],
    ],
    [
      ['F2_1_liver', 'F2_2_liver.bam'],
      ['F2_2', 'F2_1'],
      ['F2_1_liver=F2_1', 'F2_2_liver.bam=F2_2'],
    ],
    [
      ['101', '102'],
      ['mouse101', 'mouse102'],
      ['101=mouse101', '102=mouse102'],
    ],
    [['BXD73a', 'BXD1'], ['BXD73b', 'BXD73', 'BXD1'], []],
    [['007', '07'], ['7'], []],
    [['1-11'], ['11-1', '111'], []],
    [['F1', 'F2', 'F3'], ['M1', 'M2', 'M3'], []],
  ])('of %j among %j', (own, known, expected) => expect(pairs(own, known)).toEqual(expected));

  test("GEO's titles link its accessions to the lab's own ids", async () => {
    const study = smallStudy(3);
    const { files } = FORMATS['GEO series'](study);
    const { files: plain } = FORMATS['plain tables']({ ...study, ids: study.ids.map((_, i) => `liver ${i}`) });
    const read = await stage({ ...files, calls: plain['calls.csv'] }, {}, { nearMatches: 'accept' });
    expect([read.overview.samples, read.trait('βgal')['liver 5']]).toEqual([23, study.traits[1].values[5]]);
  });
});

test('names that Excel changed are flagged, and real ones are not', () => {
  const genes = ['Sept2', 'March1', '2310009E13', 'Dec1', 'Oct4', '33-16', 'A', 'B', 'C'];
  expect(mangledNames([...genes, '2-Sep', '1-Mar (2)', '43345', '2.31E+19'])).toEqual([
    '2-Sep',
    '1-Mar (2)',
    '43345',
    '2.31E+19',
  ]);
  expect(mangledNames(['497097', '43345', '100503874'])).toEqual([]);
});

describe('tables', () => {
  const cross = new Cross(1, 60, 20, 40).add('weight');
  const { genotypes, map, traits } = cross.tables();

  test('may mix many traits with their markers', async () => {
    const mixed = genotypes.map((row, i) => [
      ...row.map((cell, j) => (i && j ? 'AHB'[cell] : cell)),
      ...range(0, 200).map((k) => (i ? `${i}.${k}1` : `T${k}`)),
    ]);
    expect((await stage({ mixed })).overview).toMatchObject({ markers: 60, traits: 200 });
  });

  test('may name their markers in any leading column', async () => {
    const placed = transposed(genotypes).map(([, ...calls], i) => [map[i][1], map[i][2], map[i][0], ...calls]);
    expect(Object.values((await stage({ placed, traits })).marker('sim2_001'))).toEqual([...cross.marker('sim2_001')]);
  });

  test("from featureCounts give each gene's place, and no annotation is a sample", async () => {
    const read = await stage({
      t: '# Program:featureCounts\nGeneid\tChr\tStart\tEnd\tStrand\tGC\tLength\ta.bam\tb.bam\tc\td\te\tf\tg\th\ng1\tchr2;chr2\t10000;20000\t11000;30000\t+;+\t0.4\t900\t1\t2\t3\t4\t5\t6\t7\t8\n__no_feature\t\t\t\t\t\t\t9\t9\t9\t9\t9\t9\t9\t9',
    });
    expect([read.study.samples.length, read.study.traits, read.study.genes[0].place]).toEqual([
      8,
      ['g1'],
      { chromosome: '2', cM: null, Mb: 0.02 },
    ]);
  });

  test('that call X 20 are asked about, if its males show it', async () => {
    expect((await stage({ genotypes, map })).notes).toMatch(/Chromosome 20 is taken for an autosome/);
    const withMales = genotypes.map((row, i) => row.map((cell, j) => (i % 2 && j > 57 && cell === '1' ? '2' : cell)));
    await expect(stage({ genotypes: withMales, map })).rejects.toThrow(/may be X.*--x-chromosome 20/);
    const last = async (xChromosome) =>
      (await stage({ genotypes: withMales, map }, {}, { xChromosome })).study.markers.at(-1).place.chromosome;
    expect([await last('20'), await last('none')]).toEqual(['X', '20']);
  });

  test('refuse a choice that names no column', () =>
    expect(stage({ traits }, { idColumn: 'Mouse' })).rejects.toThrow('No file has a column "Mouse"'));
});

test('VCF dosages, haploid calls, unnamed sites and sites with three alleles', async () => {
  const lines = [
    '#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT a b',
    '1 10 . A G . . . GT:DS 0/1:0.8 1/1:.',
    '1 20 tri A G,T . . . GT 0/2 1/1',
    'X 30 hap A G . . . GT 1 0/1',
  ];
  const read = await stage({ 'v.vcf': `${lines.join('\n').replaceAll(' ', '\t')}\n` });
  expect([read.marker('1:10'), read.marker('hap'), read.overview.markers]).toEqual([
    { a: 0.8, b: 2 },
    { a: 2, b: 1 },
    2,
  ]);
  expect(read.notes).toMatch(/Left out 1 site with more than two alleles/);
});

test('PLINK samples are told apart by family where they must be', async () => {
  const read = await stage({ p: 'FID IID size\nf1 1 2.5\nf2 1 -9\nf2 2 3.5' });
  expect(read.trait('size')).toEqual({ f1_1: 2.5, f2_1: NaN, f2_2: 3.5 });
});

describe('a refusal names its cause:', () => {
  const { files: plink } = FORMATS['PLINK bed'](smallStudy(1));
  test.each<[string, Record<string, string | Uint8Array>, RegExp]>([
    ['an old workbook', { 'a.xls': Buffer.from('d0cf11e0a1b11ae1', 'hex') }, /old .xls workbook.*Save it as .xlsx/],
    ['a .bed alone', { 'set.bed': plink['set.bed'] }, /needs set.bim and set.fam/],
    [
      'a .bed of another size',
      { ...plink, 'set.bed': plink['set.bed'].slice(0, -1) },
      /bytes, but 23 samples and 15 markers need 93/,
    ],
    [
      'an RNA-seq series',
      { s: '!Series_title\t"A"\n!series_matrix_table_begin\n"ID_REF"\t"GSM1"\n!series_matrix_table_end\n' },
      /supplementary files/,
    ],
    [
      'a polyploid',
      { v: '#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\ta\n1\t1\t.\tA\tG\t.\t.\t.\tGT\t0/0/1/1\n' },
      /row 2, column 10.*Polyploids/,
    ],
    [
      'a control file that reaches outside its folder',
      { '~private.csv': 'id,a\nm1,2', 'set/c.yaml': 'crosstype: f2\npheno: ../private.csv' },
      /not in its folder or one below/,
    ],
    [
      'YAML that expands without end',
      besideControl({
        control: `crosstype: f2\na0: &a0 [x, x]\n${range(1, 40)
          .map((i) => `a${i}: &a${i} [*a${i - 1}, *a${i - 1}]`)
          .join('\n')}`,
      }),
      /not valid YAML/,
    ],
    ['YAML nested very deeply', besideControl({ control: `crosstype: ${'['.repeat(50_000)}` }), /not valid YAML/],
    ['an archive in an archive', { 'a.zip': zip({ 'b.zip': zip(qtl2Files(smallStudy(1))) }) }, /inside another/],
    [
      'too many files in an archive',
      { 'a.zip': zip(Object.fromEntries(range(0, 1001).map((i) => [`${i}.csv`, 'a']))) },
      /more than 1,000 files/,
    ],
    ['too many files', Object.fromEntries(range(0, 1001).map((i) => [`${i}.csv`, 'a'])), /one import may have 1,000/],
    [
      'a line without end',
      { 'v.gz': gzipSync(Buffer.concat([Buffer.from('##fileformat=VCF'), Buffer.alloc(6e7, 'a')])) },
      /50,000,000 characters on one line/,
    ],
  ])('%s', (_, files, message) => expect(stage(files)).rejects.toThrow(message));

  test('a file past the limit, from its size alone', async () => {
    const folder = new Folder();
    onTestFinished(() => folder.remove());
    const path = folder.write('huge.csv', 'id,a\n'.repeat(300_000));
    truncateSync(path, 1.1e9);
    await expect(stagePaths([path])).rejects.toThrow(/more than 1 GB when unpacked/);
  });

  test('an archive past the limit, from its list of files alone', async () => {
    const archive = Buffer.from(zip(Object.fromEntries(range(0, 6).map((i) => [`${i}.csv`, 'id,a\nm1,2']))));
    for (let at = 0; (at = archive.indexOf('PK\x01\x02', at + 1, 'latin1')) >= 0;) archive.writeUInt32LE(4e9, at + 24);
    await expect(stage({ 'a.zip': archive })).rejects.toThrow(/more than 20 GB when unpacked/);
  });
});

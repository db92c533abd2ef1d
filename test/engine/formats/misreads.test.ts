// Files that could pass for something else: each is read rightly, or refused by its cause.
import { expect, test } from 'vitest';
import { range } from '../../../engine/numerics/lists.ts';
import { workbook } from '../../support/formats.ts';
import { stage } from '../../support/importing.ts';

const ids = range(1, 13).map((i) => `m${i}`);
const genotypes = (own = ids) => [
  ['id', ...range(0, 6).map((j) => `rs${j}`)],
  ...own.map((id, i) => [id, ...range(0, 6).map((j) => 'AHB'[(i * j + i + j) % 3])]),
];
const rows = (header, rowOf) => [header, ...ids.map(rowOf)].filter(Boolean);
const genes = (count, valueOf, samples = ids) => [
  ['gene', ...samples],
  ...range(0, count).map((g) => [`G${g}`, ...samples.map((_, i) => valueOf(g, i))]),
];
const reads = (g, i) => (1 + (g % 40)) ** 2 * (i + 1);

test.each([
  [
    'two columns of ids that disagree',
    {
      'g.csv': genotypes(range(1, 13)),
      't.csv': rows(['Sample No', 'Mouse ID', 'bw'], (_, i) => [i + 1, 12 - i, 20.5 + i]),
    },
    /could each be the sample ids.*--id-column/,
  ],
  [
    'tables side by side',
    { 't.csv': rows(['id', 'bw', 'id', 'hdl'], (id, i) => [id, 20.5, ids[11 - i], 1.5]) },
    /side by side/,
  ],
  ['a second header', { 't.csv': 'id,bw,hdl\nm1,20.5,1.5\nm2,21,1.2\nID,hdl,bw\nm3,1.1,22' }, /row 4.*second header/],
  [
    'no header',
    { 'g.csv': genotypes(), 't.txt': '1 m1 20.1 3.3\n2 m2 21.2 3.5\n3 m3 22.3 3.1' },
    /sample "m1", not a header/,
  ],
  ["one sample's HTSeq counts", { 'm1.txt': 'ENSMUSG01\t115\nENSMUSG02\t103\n__no_feature\t9' }, /one sample's/],
  [
    "one sample's Salmon output",
    { 'quant.sf': 'Name\tLength\tEffectiveLength\tTPM\tNumReads\nT1\t9\t8\t1.5\t3' },
    /one sample's/,
  ],
  [
    'sex in two codings',
    { 'a.csv': 'id,sex,bw\nm1,F,20\nm2,M,25', 'b.csv': 'id,sex,bw\nm3,1,21\nm4,2,26' },
    /letters and in numbers/,
  ],
])('%s is refused', async (_, files, message) => {
  await expect(stage(files)).rejects.toThrow(message);
});

test('a mistyped sheet is named', async () => {
  const sheet = [
    ['id', 'bw'],
    ['m1', 20.5],
    ['m2', 21.5],
  ];
  await expect(
    stage({ 'a.xlsx': workbook({ Liver: sheet, Fat: sheet }) }, { sheets: ['Liver', 'Fta'] }),
  ).rejects.toThrow(/"Fta"/);
});

test('a column that only orders the rows is not taken for numeric ids', async () => {
  const traits = rows(['Order', 'EarNotch', 'bw'], (_, i) => [i + 1, 12 - i, 20.5 + i]);
  expect((await stage({ 'g.csv': genotypes(range(1, 13)), 't.csv': traits })).trait('bw')[12]).toBe(20.5);
});

test("outside PLINK's pedigree, sex 0 is a sex; beside cases and controls, phenotype 0 is unknown", async () => {
  const read = await stage({ 'p.txt': 'FID IID PHENOTYPE bw SEX\n1 a 1 20.1 0\n2 b 2 21.2 1\n3 c 0 22.3 0' });
  expect([read.attribute('sex'), read.trait('PHENOTYPE')]).toEqual([
    { a: '0', b: '1', c: '0' },
    { a: 1, b: 2, c: NaN },
  ]);
});

test('scores from 0 to 2 are traits', async () => {
  const scores = ['steatosis', 'fibrosis', 'inflammation', 'ballooning', 'necrosis'];
  const table = rows(['id', ...scores], (id, i) => [id, ...scores.map((_, j) => (i + j) % 3)]);
  expect((await stage({ 'g.csv': genotypes(), 'liver.csv': table })).study.traits).toEqual(scores.sort());
});

test.each([
  'Gene stable ID,Gene name,Chromosome/scaffold name,Gene start (bp),Gene end (bp)',
  'gene_id,symbol,seqnames,start,end',
  'geneid,symbol,chr,s1,s2',
])('genes are placed from %s', async (header) => {
  const { study, notes } = await stage({
    't.csv': rows(['id', 'Apoe', 'Lep'], (id, i) => [id, i + 0.5, 1.5]),
    'genes.csv': `${header}\nENSMUSG1,Apoe,7,19000000,21000000`,
  });
  expect(study.genes[0].place).toMatchObject({ chromosome: '7', Mb: 20 });
  expect(notes).toContain('Of 2 traits, 1 has a gene position');
});

test.each([
  ['hearts.csv', 120, (g, i) => 500 + ((g * i) % 97), false],
  ['blood_counts.csv', 24, (g, i) => 50 * (g + 1) + i, false],
  ['liver.csv', 120, reads, true],
  ['salmon.merged.gene_counts.tsv', 500, (g, i) => reads(g, i) + (g % 3 ? 0.5 : 0), true],
])('%s with %d traits: counts are told from other whole numbers', async (file, count, valueOf, counts) => {
  const { notes } = await stage({ 'g.csv': genotypes(), [file]: genes(count, valueOf) });
  expect(notes.includes('Raw read counts')).toBe(counts);
});

test('test results are no samples, and totals are no genes', async () => {
  const table = genes(120, reads, [...ids, 'baseMean', 'log2FoldChange', 'pvalue', 'padj']);
  const { study } = await stage({ 'g.csv': genotypes(), 'e.csv': [...table, ['Total', ...table[1].slice(1)]] });
  expect([study.samples, study.traits.length]).toEqual([ids, 120]);
});

test("featureCounts' table is counts however few its samples, and their paths lead to the ids", async () => {
  const table = genes(
    120,
    reads,
    ids.slice(0, 4).map((id) => `/runs/${id}/${id}.sorted.bam`),
  ).map(([name, ...values], g) =>
    g === 0
      ? ['Geneid', 'Chr', 'Start', 'End', 'Strand', 'Length', ...values]
      : [name, 1, 1e6 * g, 1e6 * g + 9, '+', 9, ...values],
  );
  const { trait } = await stage({ 'g.csv': genotypes(), 'e.txt': table }, {}, { nearMatches: 'accept' });
  expect(trait('G1').m3).toBe(12);
});

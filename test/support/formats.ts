// Writes one small simulated study in each format, from the formats' specifications.
import { strToU8, zipSync } from 'fflate';
import Papa from 'papaparse';
import { gzipSync } from 'node:zlib';
import { stringify } from 'yaml';
import { inBlocks, range } from '../../engine/numerics/lists.ts';
import { transposed } from './files.ts';
import { Cross } from './simulated.ts';

export function smallStudy(seed, n = 23) {
  const cross = new Cross(seed, n, 3, 20);
  const { random } = cross;
  const lost = (value) => (random.below(15) === 0 ? NaN : value);
  const pairs = ['AG', 'CT', 'AC', 'GT'];
  return {
    ids: range(0, n).map((i) => ['00', 'Ä-', '33-', 'B6_'][seed % 4] + (i + 1)),
    sex: range(0, n).map((i) => 'FM'[i % 2]),
    markers: cross.markers.map(({ chromosome, cM, dosages }, i) => ({
      name: `rs${100 + i}`,
      chromosome,
      cM: cM + 0.5,
      bp: 2e6 * cM + 1000 + random.below(1000),
      alleles: pairs[random.below(4)],
      // Both homozygotes are always there, as letters alone cannot otherwise say which is which.
      dosages: [0, 2, ...dosages.slice(2).map(lost)],
    })),
    traits: ['Aldoa', 'βgal', '2310009E13'].map((name, i) => ({
      name,
      chromosome: String(i + 1),
      start: 1e6 * (i + 1) + random.below(1000),
      values: range(0, n).map(() => lost(Number((10 ** (3 * i - 2) * (5 + random.normal())).toPrecision(6)))),
    })),
  };
}

const text = (rows, delimiter = '\t') => `${Papa.unparse(rows, { delimiter, newline: '\n' })}\n`;
const cell = (value, missing = '') => (Number.isNaN(value) ? missing : String(value));
const names = (list) => list.map(({ name }) => name);
const calls = ({ dosages }, codes, missing) => dosages.map((dosage) => codes[dosage] ?? missing);
const traitRows = ({ ids, traits }, corner = 'id', missing = '') => [
  [corner, ...names(traits)],
  ...ids.map((id, i) => [id, ...traits.map(({ values }) => cell(values[i], missing))]),
];
const genotypeRows = ({ ids, markers }, codes, missing) =>
  transposed([['id', ...ids], ...markers.map((marker) => [marker.name, ...calls(marker, codes, missing)])]);

function rqtlRows(study, phenotypes) {
  const blanks = phenotypes[0].map(() => '');
  const [header, ...body] = genotypeRows(study, 'AHB', '-').map((row, i) => [...phenotypes[i], ...row.slice(1)]);
  const row = (key) => [...blanks, ...study.markers.map((marker) => String(marker[key]))];
  return [header, row('chromosome'), row('cM'), ...body];
}

export function zip(files) {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === 'string' ? strToU8(content) : content,
  ]);
  return zipSync(Object.fromEntries(entries), { mtime: '2020-01-01' });
}

const escaped = (words) => words.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** A cell is a number, a string, null, or `{ xml }` for the attributes and content of its own c element. */
export function workbook(sheets, { prefix = '', after = '', strings: given = [] } = {}) {
  const strings = [...given];
  const cellXml = (value, column, row) => {
    const reference = `${column < 26 ? '' : String.fromCharCode(64 + column / 26)}${String.fromCharCode(65 + (column % 26))}${row + 1}`;
    if (value === null || value === '') return '';
    if (typeof value === 'object') return `<c r="${reference}" ${value.xml}</c>`;
    if (typeof value === 'number') return `<c r="${reference}"><v>${value}</v></c>`;
    return `<c r="${reference}" t="s"><v>${strings.push(`<t>${escaped(value)}</t>`) - 1}</v></c>`;
  };
  const list = Object.entries<unknown[][]>(sheets);
  const parts = {
    ...Object.fromEntries(
      list.map(([, rows], i) => [
        `xl/worksheets/sheet${i}.xml`,
        `<worksheet><sheetData>${rows.map((cells, row) => `<row r="${row + 1}">${cells.map((value, column) => cellXml(value, column, row)).join('')}</row>`).join('')}</sheetData>${after}</worksheet>`,
      ]),
    ),
    'xl/workbook.xml': `<workbook><sheets>${list.map(([name], i) => `<sheet name="${name}" r:id="s${i}"/>`).join('')}</sheets></workbook>`,
    'xl/sharedStrings.xml': `<sst>${strings.map((runs) => `<si>${runs}</si>`).join('')}</sst>`,
    'xl/styles.xml':
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/><numFmt numFmtId="165" formatCode="0.0&quot; days&quot;"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>',
  };
  const links = [
    ...list.map((_, i) => `<Relationship Id="s${i}" Type="x/worksheet" Target="worksheets/sheet${i}.xml"/>`),
    ...['sharedStrings', 'styles'].map(
      (type) => `<Relationship Id="${type}" Type="x/${type}" Target="/xl/${type}.xml"/>`,
    ),
  ];
  return zip({
    ...Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, xml.replace(/<(\/?)/g, `<$1${prefix}`)])),
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}</Relationships>`,
  });
}

export function qtl2Files(study, control = {}, write: (control: object) => string = stringify) {
  const map = (position) =>
    text(
      [['marker', 'chr', 'pos'], ...study.markers.map((marker) => [marker.name, marker.chromosome, position(marker)])],
      ',',
    );
  return {
    control: write({
      crosstype: 'f2',
      geno: 'geno.csv',
      geno_transposed: true,
      pheno: ['pheno.csv'],
      covar: 'covar.csv',
      gmap: 'maps/gmap.csv',
      pmap: 'maps/pmap.csv',
      genotypes: { N: 1, '01': 2, Y: 3 },
      sex: { covar: 'gonad', 0: 'female', 1: 'male' },
      'na.strings': ['-', 'gone'],
      ...control,
    }),
    'geno.csv':
      `# "simulated, for a test\n${text(transposed(genotypeRows(study, ['N', '01', 'Y'], '-')), ',')}`.replace('"', ''),
    'pheno.csv': text(traitRows(study, 'id', 'gone'), ','),
    'covar.csv': text([['id', 'gonad'], ...study.ids.map((id, i) => [id, study.sex[i] === 'M' ? 1 : 0])], ','),
    'maps/gmap.csv': map(({ cM }) => cM),
    'maps/pmap.csv': map(({ bp }) => bp / 1e6),
  };
}

export function besideControl({ control, ...tables }, name = 'cross.yaml') {
  return {
    [name]: control,
    ...Object.fromEntries(Object.entries(tables).map(([file, content]) => [`~${file}`, content])),
  };
}

const pedigree = (study, i) => ['lab', study.ids[i], 0, 0, study.sex[i] === 'M' ? 1 : 2, -9];

export function vcf({ ids, markers }) {
  const site = ({ chromosome, bp, name, alleles, ...marker }, i) => [
    ...[`chr${chromosome}`, bp, name, ...alleles, '.', 'PASS', 'DP=9', 'GT:DP'],
    ...calls(marker, i % 2 ? ['0/0', '1/0', '1/1'] : ['0|0', '0|1', '1|1'], ['./.', '.', '0/.'][i % 3]).map(
      (call) => `${call}:7`,
    ),
  ];
  return `##fileformat=VCFv4.2\n${text([['#CHROM', 'POS', 'ID', 'REF', 'ALT', 'QUAL', 'FILTER', 'INFO', 'FORMAT', ...ids], ...markers.map(site)])}`;
}

const withTraits = (study, files) => ({ ...files, 'traits.csv': text(traitRows(study), ',') });

/** Each gives files, and what they hold besides traits. The first file is the format's own. */
export const FORMATS = {
  'plain tables': (study) => ({
    has: ['genotypes'],
    files: withTraits(study, { 'calls.csv': text(genotypeRows(study, '012', 'NA'), ',') }),
  }),
  'R/qtl csv': (study) => ({
    has: ['genotypes', 'cM'],
    files: { 'cross.csv': text(rqtlRows(study, traitRows(study)), ',') },
  }),
  'R/qtl csvr': (study) => ({
    has: ['genotypes', 'cM'],
    files: { 'cross.csv': text(transposed(rqtlRows(study, traitRows(study))), ',') },
  }),
  'R/qtl csvs': (study) => ({
    has: ['genotypes', 'cM'],
    files: withTraits(study, {
      'gen.csv': text(
        rqtlRows(
          study,
          traitRows(study).map(([id]) => [id]),
        ),
        ',',
      ),
    }),
  }),
  'R/qtl2 yaml': (study) => ({ has: ['genotypes', 'cM', 'Mb', 'sex'], files: besideControl(qtl2Files(study)) }),
  'R/qtl2 json': (study) => ({
    has: ['genotypes', 'cM', 'Mb', 'sex'],
    files: besideControl(qtl2Files(study, {}, JSON.stringify), 'cross.json'),
  }),
  'R/qtl2 zip': (study) => {
    const { control, ...tables } = qtl2Files(study);
    const inFolder = Object.entries({ 'cross.yaml': control, 'analyse.R': 'library(qtl2)', ...tables }).map(
      ([name, content]) => [`set/${name}`, content],
    );
    return {
      has: ['genotypes', 'cM', 'Mb', 'sex'],
      files: { 'cross.zip': zip({ ...Object.fromEntries(inFolder), '__MACOSX/set/._cross.yaml': '\0' }) },
    };
  },
  workbook: (study) => ({
    has: ['genotypes'],
    choices: { sheets: ['Calls', 'Weights'] },
    files: {
      'book.xlsx': workbook({
        Calls: transposed(genotypeRows(study, ['AA', 'AB', 'BB'], '')),
        Notes: [['Simulated']],
        Weights: [
          ['A title'],
          [],
          ...traitRows(study).map((row, i) => row.map((value, j) => (i && j && value ? Number(value) : value))),
        ],
      }),
    },
  }),
  GeneNetwork: (study) => ({
    has: ['genotypes', 'cM', 'Mb'],
    files: {
      'set.geno': `# Simulated, with a comma\n@type:intercross\n#@type:riset\n@mat:N\n@pat:B6\n@het:x1\n@unk:D\n${text([
        ['Chr', 'Locus', 'cM', 'Mb', ...study.ids],
        ...study.markers.map((marker) => [
          marker.chromosome,
          marker.name,
          marker.cM,
          marker.bp / 1e6,
          ...calls(marker, ['N', 'x1', 'B6'], 'D'),
        ]),
      ])}`,
      'traits.csv': text(traitRows(study), ','),
    },
  }),
  'GeneNetwork traits': (study) => ({
    has: [],
    files: Object.fromEntries(
      study.traits.map(({ name, values }, i) => [
        `export${i}.csv`,
        `Phenotype ID: ${name}\nPhenotype: "Size", in mm\n\n${text([['Name', 'Value', 'SE', 'N'], ...study.ids.map((id, row) => [id, cell(values[row], 'x'), 'x', 3])], ',')}`,
      ]),
    ),
  }),
  MatrixEQTL: (study) => ({
    has: ['genotypes', 'Mb', 'sex', 'genes'],
    files: {
      'SNP.txt': text(transposed(genotypeRows(study, '012', 'NA'))),
      'GE.txt': text(transposed(traitRows(study, 'geneid', 'NA'))),
      'Covariates.txt': text([
        ['id', ...study.ids],
        ['gender', ...study.sex],
        ['age', ...study.ids.map((_, i) => 30 + i)],
      ]),
      'snpsloc.txt': text([
        ['snpid', 'chr', 'pos'],
        ...study.markers.map(({ name, chromosome, bp }) => [name, `chr${chromosome}`, bp]),
      ]),
      'geneloc.txt': text([
        ['geneid', 'chr', 'left', 'right'],
        ...study.traits.map(({ name, chromosome, start }) => [name, chromosome, start, start + 2000]),
      ]),
    },
  }),
  'PLINK bed': (study) => ({
    has: ['genotypes', 'cM', 'Mb', 'sex'],
    files: {
      'set.bed': Uint8Array.from([
        ...[0x6c, 0x1b, 1],
        ...study.markers.flatMap((marker) =>
          inBlocks<number>(calls(marker, [3, 2, 0], 1), 4).map((four) =>
            four.reduce((byte, bits, i) => byte | (bits << (2 * i)), 0),
          ),
        ),
      ]),
      '~set.bim': text(
        study.markers.map(({ chromosome, name, cM, bp, alleles }) => [
          chromosome,
          name,
          cM,
          bp,
          alleles[1],
          alleles[0],
        ]),
      ),
      'set.fam': text(
        study.ids.map((_, i) => pedigree(study, i)),
        ' ',
      ),
      'pheno.txt': text(
        traitRows(study, 'IID', '-9').map((row, i) => [i ? 'lab' : 'FID', ...row]),
        ' ',
      ),
    },
  }),
  'PLINK raw': (study) => ({
    has: ['genotypes', 'sex'],
    files: withTraits(study, {
      'set.raw': text(
        [
          [
            'FID',
            'IID',
            'PAT',
            'MAT',
            'SEX',
            'PHENOTYPE',
            ...study.markers.flatMap(({ name, alleles }) => [`${name}_${alleles[1]}`, `${name}_HET`]),
          ],
          ...study.ids.map((_, i) => [
            ...pedigree(study, i),
            ...study.markers.flatMap(({ dosages }) => [cell(dosages[i], 'NA'), cell(dosages[i] % 2, 'NA')]),
          ]),
        ],
        ' ',
      ),
    }),
  }),
  VCF: (study) => ({ has: ['genotypes', 'Mb'], files: withTraits(study, { 'set.vcf': vcf(study) }) }),
  'block-gzipped VCF': (study) => ({
    has: ['genotypes', 'Mb'],
    files: withTraits(study, {
      'set.vcf.gz': Buffer.concat(
        inBlocks([...Buffer.from(vcf(study))], 333).map((block) => gzipSync(Buffer.from(block))),
      ),
    }),
  }),
  HapMap: (study) => ({
    has: ['genotypes', 'Mb'],
    files: {
      'set.hmp.txt': text([
        [
          'rs#',
          'alleles',
          'chrom',
          'pos',
          'strand',
          'assembly#',
          'center',
          'protLSID',
          'assayLSID',
          'panel',
          'QCcode',
          ...study.ids,
        ],
        ...study.markers.map(({ name, alleles: [a, b], chromosome, bp, dosages }, i) => [
          ...[name, `${a}/${b}`, chromosome, bp, '+', 'v1', 'NA', 'NA', 'NA', 'NA', 'NA'],
          ...(i % 2
            ? calls({ dosages }, [a + a, b + a, b + b], 'NN')
            : calls({ dosages }, [a, { AG: 'R', CT: 'Y', AC: 'M', GT: 'K' }[a + b], b], 'N')),
        ]),
      ]),
      'traits.txt': text(traitRows(study, '<Trait>', '-999').map((row) => [...row, ''])),
    },
  }),
  'GEO series': (study) => ({
    has: ['sex'],
    files: {
      'GSE1_series_matrix.txt': `!Series_title\t"Simulated"\n\n${text([
        ['!Sample_title', ...study.ids.map((_, i) => `liver ${i}`)],
        ['!Sample_geo_accession', ...study.ids],
        ['!Sample_characteristics_ch1', ...study.sex.map((sex) => `Sex: ${sex === 'M' ? 'male' : 'female'}`)],
        ['!series_matrix_table_begin'],
        ...transposed(traitRows(study, 'ID_REF', 'null')),
        ['!series_matrix_table_end'],
      ])}`,
    },
  }),
  'GEO data set': (study) => ({
    has: ['sex'],
    files: {
      'GDS1.soft': `^DATABASE = Geo\n${['female', 'male']
        .map(
          (sex) =>
            `^SUBSET = ${sex}\n!subset_description = ${sex}\n!subset_sample_id = ${study.ids.filter((_, i) => study.sex[i] === sex[0].toUpperCase())}\n!subset_type = gender\n`,
        )
        .join('')}#ID_REF = Probe\n!dataset_table_begin\n${text(
        transposed(traitRows(study, 'ID_REF', 'null')).map(([id, ...values], i) => [
          id,
          i ? `Gene${i}` : 'IDENTIFIER',
          ...values,
        ]),
      )}!dataset_table_end\n`,
    },
  }),
  GTF: (study) => ({
    has: ['genes'],
    files: withTraits(study, {
      'genes.gtf': `#!genome-build simulated\n${study.traits
        .flatMap(({ name, chromosome, start }, i) =>
          [0, 1500].map(
            (offset) =>
              `${chromosome}\tsim\texon\t${start + offset}\t${start + offset + 500}\t.\t+\t.\tgene_id "G${i}"; gene_name "${name}";\n`,
          ),
        )
        .join('')}`,
    }),
  }),
  GFF3: (study) => ({
    has: ['genes'],
    files: withTraits(study, {
      'genes.gff3': `##gff-version 3\n${study.traits
        .map(
          ({ name, chromosome, start }, i) =>
            `chr${chromosome}\tsim\tgene\t${start}\t${start + 2000}\t.\t-\t.\tID=G${i};Name=${name}\n`,
        )
        .join('')}##FASTA\n>1\nACGT\n`,
    }),
  }),
  BED: (study) => ({
    has: ['genes'],
    files: withTraits(study, {
      'genes.bed': `track name=genes\n${text(study.traits.map(({ name, chromosome, start }) => [`chr${chromosome}`, start, start + 2000, name, 0, '+']))}`,
    }),
  }),
};

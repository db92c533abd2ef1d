import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export function data(...path: string[]) {
  if (!process.env.LODESTONE_DATA) throw new Error('Run these with: npm run test:data -- FOLDER');
  return join(process.env.LODESTONE_DATA, ...path);
}

export function femaleLiver() {
  return ['genotypes.csv', 'markers.csv', 'liver_female.csv.gz'].map((name) => data('bxh', name));
}

/** The anchors of Table 1 in Aten et al. (2008). */
export const PAPER_ANCHORS = [
  { trait: 'Insig1', marker: 'rs3705921' },
  { trait: 'Insig1', marker: 'rs3670293' },
  { trait: 'Dhcr7', marker: 'rs3675054' },
];

/** The genes of the paper's Table 2. */
export const TABLE_2 =
  'Fdft1 Dhcr7 Scd1 Sc4mol 0610030G03Rik Fads2 Adipor2 Fasn Eaf2 Stard4 Fads1 Dlat Rdh11 B430110G05Rik Aqp8 Slc23a1 Slc25a1 Acac Acas2 Gale Mod1 Qdpr 6030440G05Rik'.split(
    ' ',
  );

export function rowsOf(path) {
  const bytes = readFileSync(path);
  return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes)
    .toString()
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
}

export const yeast = () =>
  ['genotypes.csv.gz', 'expression.csv.gz', 'genes.csv'].map((name) => data(`yeast/yeast_${name}`));

export const knockedOut = () => [
  ...new Set(
    rowsOf(data('yeast/knockouts.csv'))
      .slice(1)
      .map(([regulator]) => regulator),
  ),
];

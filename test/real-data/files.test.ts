import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readProject } from '../../main/project/connection.ts';
import { currentData, loadStudy } from '../../main/project/data.ts';
import { bench } from '../support/workbench.ts';
import { data } from './data.ts';

const { sets } = JSON.parse(readFileSync(data('files', 'manifest.json'), 'utf8'));
const DOSAGES = { A: 0, H: 1, B: 2, BB: 0, CB: 1, CC: 2, SB: 1, SS: 2 };

test.each([
  ['rqtl_csv_listeria', ['listeria.csv']],
  ['rqtl_csvr_listeria', ['listeria_rot.csv']],
  ['rqtl_csvs_listeria', ['listeria_gen.csv', 'listeria_phe.csv']],
  ['rqtl_csv_sug', ['sug.csv']],
  ['derived_semicolon_sug', ['sug_semicolon.csv']],
  ['qtl2_yaml_iron', ['iron_geno.csv', 'iron_pheno.csv', 'iron_covar.csv', 'iron_gmap.csv', 'iron_pmap.csv']],
  ['matrixeqtl', ['SNP.txt', 'GE.txt', 'snpsloc.txt']],
])('%s is read as its manifest says', async (name, files) => {
  const { expected } = sets.find((set) => set.name === name);
  const { importFiles, project } = bench();
  const { overview } = await importFiles(files.map((file) => data('files', name, file)));
  const partlyKnown = expected.call_counts.C ?? 0;
  expect(overview).toMatchObject({
    samples: expected.samples,
    markers: expected.markers,
    traits: expected.traits,
    missingGenotypes: expected.missing_genotypes + partlyKnown,
  });
  if (expected.cross_type === 'f2') expect(overview.cross).toBe('f2');

  const study = loadStudy(project, readProject(project, currentData));
  const sampleAt = (sample) => study.samples.indexOf(sample.replace('row ', ''));
  for (const { sample, trait, value } of expected.trait_spots)
    expect(study.traitValues(study.traits.indexOf(trait))[sampleAt(sample)]).toBe(value);
  for (const { sample, marker, call } of expected.genotype_spots) {
    expect(study.dosages(study.markers.findIndex(({ name }) => name === marker))[sampleAt(sample)]).toBe(
      DOSAGES[call] ?? Number(call),
    );
  }
  if (expected.chromosomes)
    expect(new Set(study.markers.map(({ place }) => place.chromosome)).size).toBe(expected.chromosomes);
});

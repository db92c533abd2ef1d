import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { range } from '../../engine/numerics/lists.ts';
import { NOT_AA } from '../../engine/study/tables.ts';
import { stagePaths } from '../support/importing.ts';
import { data } from './data.ts';

const { sets } = JSON.parse(readFileSync(data('files', 'manifest.json'), 'utf8'));
const setNamed = (name) => {
  const { expected, files } = sets.find((set) => set.name === name);
  return { expected, paths: files.map(({ file }) => data('files', name, file)) };
};

const RQTL = { A: 0, H: 1, B: 2, C: NOT_AA, '-': NaN };
const SUG = { BB: 0, CB: 1, CC: 2, '-': NaN };
const NUMBERS = { 0: 0, 1: 1, 2: 2 };
/** The cross type that each set should be given, and its calls' dosages. */
const READINGS = {
  rqtl_csv_listeria: ['f2', RQTL],
  rqtl_csvr_listeria: ['f2', RQTL],
  rqtl_csvs_listeria: ['f2', RQTL],
  rqtl_csv_sug: ['f2', SUG],
  derived_semicolon_sug: ['f2', SUG],
  qtl2_yaml_iron: ['f2', { SS: 0, SB: 1, BB: 2, '-': NaN }],
  qtl2_zip_grav2: ['ril-self', { L: 0, C: 2, '-': NaN }],
  gn_geno_bxd: ['ril-sib', { B6: 0, H: 1, D: 2, U: NaN }],
  matrixeqtl: ['other', NUMBERS],
  plink_arabidopsis: ['other', NUMBERS],
  vcf_maize: ['other', { '0/0': 0, '0/1': 1, '1/0': 1, '1/1': 2, './.': NaN, './0': NaN, '0/.': NaN }],
  hapmap_maize: ['other'],
  counts_gse60450: [],
  geo_series_matrix: [],
};

test('every set of the manifest is tested here', () =>
  expect([...Object.keys(READINGS), 'gn_trait_export', 'xlsx_nectar'].sort()).toEqual(
    sets.map(({ name }) => name).sort(),
  ));

test.each(Object.entries<[string?, Record<string, number>?]>(READINGS as never))(
  '%s is read as its manifest says',
  async (name, [cross, dosages]) => {
    const { expected, paths } = setNamed(name);
    const { study, overview, trait, marker, attribute, preview } = await stagePaths(paths);
    const traits = range(0, study.traits.length);
    const inTraitFiles = preview.files
      .find(({ contents }) => /\d traits?/.test(contents))
      ?.contents.replaceAll(',', '');
    const traitSamples = parseInt(inTraitFiles ?? '0');
    const calls = study.markers.flatMap((_, i) => [...study.calls(i)].filter((_, sample) => study.genotyped[sample]));
    const count = (list, wanted) => list.filter((value) => Object.is(value, wanted)).length;
    const places = study.markers.map(({ place }) => place);
    const last = study.markers.at(-1);
    const found = {
      samples: study.genotyped.filter(Boolean).length || overview.samples,
      markers: overview.markers,
      traits: overview.traits,
      missing_genotypes: count(calls, NaN),
      missing_trait_values:
        traitSamples * traits.length -
        traits.reduce((sum, i) => sum + study.rawValues(i).filter(Number.isFinite).length, 0),
      trait_samples: traitSamples,
      samples_in_both:
        traitSamples -
        (preview.files.find(({ contents }) => /\d traits?/.test(contents))?.matching?.unmatched.length ?? 0),
      chromosomes: new Set(places.map((place) => place?.chromosome)).size,
      x_markers: places.filter((place) => place?.chromosome === 'X').length,
      map_markers: places.filter(Boolean).length,
      last_marker: last && { name: last.name, chr: last.place.chromosome, cM: last.place.cM },
      covariates: study.attributes.map((own) => own.name),
      non_trait_columns: study.attributes.map((own) => own.name),
    };
    const stated = {
      ...expected,
      missing_genotypes: expected.missing_genotypes_including_half_calls ?? expected.missing_genotypes,
      covariates: expected.covariates?.map((own) => own.replace('gender', 'sex')),
    };
    expect(found).toMatchObject(
      Object.fromEntries(Object.keys(found).flatMap((key) => (stated[key] === undefined ? [] : [[key, stated[key]]]))),
    );
    if (cross) expect(overview.cross).toBe(cross);

    const id = (sample) => sample.replace('row ', '');
    for (const spot of expected.trait_spots ?? []) expect(trait(spot.trait)[id(spot.sample)]).toBe(spot.value);
    if (expected.sex) expect(count(Object.values(attribute('sex')), 'M')).toBe(expected.sex.m);
    for (const [dosage, codes] of Map.groupBy(Object.keys(dosages ?? {}), (code) => dosages[code]))
      expect(count(calls, dosage)).toBe(codes.reduce((sum, code) => sum + (expected.call_counts[code] ?? 0), 0));
    for (const spot of expected.genotype_spots ?? []) {
      // In HapMap the later letter of the alleles column counts.
      const alleles = dosages ? '' : readFileSync(paths[0], 'utf8').split(`\n${spot.marker}\t`)[1].slice(0, 3);
      const later = alleles.split('/').sort()[1];
      expect(marker(spot.marker)[id(spot.sample)]).toBe(dosages?.[spot.call] ?? count([...spot.call], later));
    }
  },
);

test("PLINK's .bed and .raw agree", async () => {
  const [bed, raw] = await Promise.all(
    ['bed', 'raw'].map((ending) => stagePaths([data('files/plink_arabidopsis', `chr1.${ending}`)])),
  );
  for (const { name } of bed.study.markers) expect(raw.marker(name)).toEqual(bed.marker(name));
});

test('too few samples, raw counts and GEO characteristics are each made known', async () => {
  expect((await stagePaths(setNamed('matrixeqtl').paths)).notes).toMatch(/Only 16 samples.*too few/);
  const counts = setNamed('counts_gse60450');
  const { study, notes } = await stagePaths(counts.paths);
  const raw = study.traits.map((_, i) => study.rawValues(i));
  expect(notes).toMatch(/Not samples: Length[^]*Raw read counts/);
  expect(raw.reduce((sum, values) => sum + values[0], 0)).toBe(counts.expected.first_sample_total);
  expect(raw.filter((values, i) => !values.some(Boolean) && !study.isExpressed(i)).length).toBe(
    counts.expected.all_zero_genes,
  );
  const { attribute } = await stagePaths(setNamed('geo_series_matrix').paths);
  expect(['title', 'sex', 'strain'].map((name) => attribute(name).GSM8708195)).toEqual(['AD-Veh-rep1', 'M', '5xFAD']);
});

test("GeneNetwork's two trait layouts give one trait each", async () => {
  const { expected, paths } = setNamed('gn_trait_export');
  const { trait, study } = await stagePaths(paths);
  expect(study.traits).toEqual(['BXD_12844', 'BXD_17559']);
  for (const [file, { samples, trait_spots }] of Object.entries<{ samples; trait_spots }>(expected.per_file)) {
    const values = trait(file.replace('.csv', ''));
    expect(Object.values(values).filter(Number.isFinite)).toHaveLength(samples);
    for (const { sample, value } of trait_spots) expect(values[sample]).toBe(value);
  }
});

describe("a paper's raw workbook", () => {
  const { expected, paths } = setNamed('xlsx_nectar');
  test('asks which sheet', () =>
    expect(stagePaths(paths)).rejects.toThrow(/"OriRawData" and "Final_Cleaned".*--sheet/));

  test.each(Object.entries<{ data_rows; distinct_Ind; named_columns; cell_spots }>(expected.sheets))(
    '%s asks about ids and replicates, and is then read',
    async (sheet, own) => {
      const asked = `${own.data_rows.toLocaleString('en')} rows name ${own.distinct_Ind} samples.*--replicates.*"Ind" \\(--id-column`;
      await expect(stagePaths(paths, { sheets: [sheet] })).rejects.toThrow(new RegExp(asked));
      const { trait, overview } = await stagePaths(
        paths,
        { sheets: [sheet], replicates: 'first' },
        { missing: ['33.5?', '23.5.', '3.8?', '17.5?'] },
      );
      expect(overview.samples).toBe(own.distinct_Ind);
      // The first two rows are plants 31 and 88.
      for (const [cell, value] of Object.entries<number>(own.cell_spots))
        expect(trait(own.named_columns[cell.charCodeAt(0) - 65])[cell[1] === '2' ? 31 : 88]).toBeCloseTo(value, 9);
    },
  );
});

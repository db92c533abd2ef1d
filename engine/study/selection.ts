import { compareText, range } from '../numerics/lists.ts';
import { counted, listed } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';
import { sexLabel } from '../formats/attributes.ts';
import { heading, SEX_HEADING } from '../formats/headings.ts';
import { NameIndex, traitIndex } from './names.ts';
import { distinctLabels, SEX_NAME, type Attribute, type Study } from './study.ts';
import { nameKey } from './tables.ts';

/** Keeps the samples whose attribute has one of these labels. */
export interface SampleFilter {
  attribute: string;
  labels: string[];
}

export const FEWEST_SAMPLES = 5;
/** In place of a user's reason, which is never blank, for a sample that a replication must not use again. */
export const ALREADY_USED = '';

function attributeMatches({ attributes }: Study, name: string): number[] {
  return new NameIndex(attributes.map((attribute) => attribute.name)).matches(
    SEX_HEADING.test(heading(name)) ? 'sex' : name,
  );
}

function attributeNamed(study: Study, name: string): Attribute {
  const [index] = attributeMatches(study, name);
  if (index !== undefined) return study.attributes[index];
  const known = study.attributes.map((attribute) => attribute.name);
  throw new UserError({
    message: `The samples have no attribute named "${name}".`,
    remedy: known.length > 0 ? `They have: ${listed(known, 12)}.` : 'Import a table that has it as a column.',
  });
}

/** Samples of unknown label pass here, to be left out with a note. */
function passes(study: Study, filter: SampleFilter): (sample: number) => boolean {
  const { name, labels } = attributeNamed(study, filter.attribute);
  const known = distinctLabels(labels);
  const wanted = filter.labels.map((label) => nameKey(SEX_NAME.test(name) ? sexLabel(label) : label));
  const unknown = filter.labels.find((_, i) => !known.some((label) => nameKey(label) === wanted[i]));
  if (unknown !== undefined) {
    throw new UserError({
      message: `No sample has ${name} = ${unknown}.`,
      remedy: `Its values are ${listed(known, 12)}.`,
    });
  }
  return (sample) => labels[sample] === null || wanted.includes(nameKey(labels[sample]));
}

/** Sample attributes act as groups, unless they are amounts; those and traits act as numbers. */
export interface Covariates {
  groups: Attribute[];
  numbers: { name: string; values: Float64Array }[];
  traits: number[];
}

export function findCovariates(study: Study, names: string[]): Covariates {
  const isAttribute = (name: string): boolean => attributeMatches(study, name).length > 0;
  const attributes = names.filter(isAttribute).map((name) => attributeNamed(study, name));
  const traits = traitIndex(study).findAll(
    names.filter((name) => !isAttribute(name)),
    'sample attribute or trait',
  );
  const amounts = attributes
    .filter(({ numeric }) => numeric)
    .map(({ name, labels }) => ({ name, values: Float64Array.from(labels, (label) => Number(label ?? NaN)) }));
  return {
    groups: attributes.filter(({ numeric }) => !numeric),
    numbers: [...amounts, ...traits.map((trait) => ({ name: study.traits[trait], values: study.traitValues(trait) }))],
    traits,
  };
}

/** Orders samples by their genotypes, so that permutations owe nothing to row order, even in a file without ids. */
function sortByGenotypeInPlace(study: Study, samples: number[]): void {
  const spread = Math.ceil(study.markers.length / 64);
  const fingerprint = range(0, Math.ceil(study.markers.length / spread)).map((i) => study.dosages(i * spread));
  const known = (dosage: number): number => (Number.isNaN(dosage) ? -9 : dosage);
  samples.sort((a, b) => {
    const differing = fingerprint.find((dosages) => known(dosages[a]) !== known(dosages[b]));
    if (differing) return known(differing[a]) - known(differing[b]);
    return compareText(nameKey(study.samples[a]), nameKey(study.samples[b]));
  });
}

/** The samples of an analysis: not excluded, genotyped, in the subset, with any of its traits and every numeric covariate. */
export function selectSamples(
  study: Study,
  traits: number[],
  where: SampleFilter[],
  numbers: Covariates['numbers'],
): { samples: number[]; notes: string[] } {
  const measured = study.measured(traits);
  const filters = where.map((filter) => passes(study, filter));
  let samples = range(0, study.samples.length).filter((sample) => measured[sample] && filters.every((f) => f(sample)));

  const notes: string[] = [];
  const require = (has: (sample: number) => boolean, what: string): void => {
    const lacking = samples.filter((sample) => !has(sample)).map((sample) => study.samples[sample]);
    if (lacking.length === 0) return;
    notes.push(`Left out ${counted(lacking.length, 'sample')} with no ${what}: ${listed(lacking.sort())}.`);
    samples = samples.filter(has);
  };
  const excluded = samples.filter((sample) => study.excluded[sample]).map((sample) => study.samples[sample]);
  if (excluded.length > 0)
    notes.push(`Left out ${counted(excluded.length, 'excluded sample')}: ${listed(excluded.sort())}.`);
  const spent = samples.filter((sample) => study.excluded[sample] === ALREADY_USED).length;
  if (spent > 0) notes.push(`Left out ${counted(spent, 'sample')} that the first analysis used.`);
  samples = samples.filter((sample) => study.excluded[sample] === null);
  require((sample) => study.genotyped[sample], 'genotypes');
  for (const { name, labels } of where.map(({ attribute }) => attributeNamed(study, attribute)))
    require((sample) => labels[sample] !== null, name);
  for (const { name, values } of numbers) require((sample) => !Number.isNaN(values[sample]), name);
  if (samples.length < FEWEST_SAMPLES) {
    throw new UserError({
      message:
        `Only ${counted(samples.length, 'sample')} can be used, and at least ${FEWEST_SAMPLES} are needed. ${notes.join(' ')}`.trim(),
      remedy: 'Check that the genotype and trait files use the same sample ids, or choose a larger subset.',
    });
  }
  sortByGenotypeInPlace(study, samples);
  return { samples, notes };
}

/** Splits positions in `samples` into those that share all these attributes. An unknown label is a group of its own. */
export function groupSamples(samples: number[], attributes: Attribute[]): number[][] {
  const key = (position: number): string => JSON.stringify(attributes.map(({ labels }) => labels[samples[position]]));
  return [...Map.groupBy(range(0, samples.length), key).values()];
}

/** A column of the study, for these samples only. */
export function valuesAt(column: Float64Array, samples: number[]): Float64Array {
  const values = new Float64Array(samples.length);
  for (let i = 0; i < samples.length; i++) values[i] = column[samples[i]];
  return values;
}

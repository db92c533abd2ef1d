import { paddedLength, type Workspace } from '../numerics/workspace.ts';
import { counted, listed } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';
import { createCovariateBasis, type CovariateBasis } from './adjustment.ts';
import { FILE_ATTRIBUTE } from './assemble.ts';
import { findHiddenFactors } from './hiddenFactors.ts';
import { createMarkerMatrix, xAttributes, type MarkerMatrix } from './markerMatrix.ts';
import { roughen } from './roughColumns.ts';
import {
  FEWEST_SAMPLES,
  findCovariates,
  groupSamples,
  selectSamples,
  valuesAt,
  type Covariates,
  type SampleFilter,
} from './selection.ts';
import { distinctLabels, findAttribute, SEX_NAME, type Study } from './study.ts';
import { createTraitMatrix, type TraitMatrix } from './traitMatrix.ts';
import { transformed, type Transform } from './transforms.ts';

export interface CohortOptions {
  /** Indices into the study's traits. */
  traits: number[];
  where: SampleFilter[];
  /** Covariates by name; `sex-if-both` adjusts for sex when both sexes are present. */
  adjust: string[] | 'sex-if-both';
  /** Covariates that may change a locus's effect. They are adjusted for too. */
  interact?: string[];
  /** How many principal components of the project's traits to adjust for too. */
  hiddenFactors?: number;
  transform: Transform;
}

/** The numbers that one analysis works on. All of it lives in shared memory, so it passes between threads for free. */
export interface Cohort {
  covariates: CovariateBasis;
  markers: MarkerMatrix;
  traits: TraitMatrix;
  /** Where the traits' rough columns start. */
  rough: number;
  /** Samples are exchangeable only within these groups: same sex, cross direction and grouping covariates. */
  strata: number[][];
}

export interface PreparedCohort {
  cohort: Cohort;
  /** The study's samples, in the cohort's order. */
  samples: number[];
  adjustedFor: string[];
  interactions: Float64Array[];
  notes: string[];
  /** Which markers cannot be anchors. */
  markerNotes: string[];
}

function covariateColumns(
  samples: number[],
  { groups, numbers }: Covariates,
  transform: Transform,
): { name: string; values: Float64Array }[] {
  const indicators = groups.flatMap((attribute) =>
    groupSamples(samples, [attribute])
      .slice(1)
      .map((members) => {
        const values = new Float64Array(samples.length);
        for (const member of members) values[member] = 1;
        return { name: attribute.name, values };
      }),
  );
  // A skewed covariate left as it is would not come out of traits that were made normal.
  return [
    ...indicators,
    ...numbers.map(({ name, values }) => ({ name, values: transformed(valuesAt(values, samples), transform) })),
  ];
}

export function covariateNames({ adjust, interact = [] }: Pick<CohortOptions, 'adjust' | 'interact'>): string[] {
  return [...new Set([...(adjust === 'sex-if-both' ? [] : adjust), ...interact])];
}

/** Chooses samples, transforms traits, fills in genotypes and regresses covariates out of both. */
export function prepareCohort(workspace: Workspace, study: Study, options: CohortOptions): PreparedCohort {
  const chosen = findCovariates(study, covariateNames(options));
  const { samples, notes } = selectSamples(study, options.traits, options.where, chosen.numbers);

  const sex = findAttribute(study, SEX_NAME);
  if (sex && !chosen.groups.includes(sex) && distinctLabels(samples.map((sample) => sex.labels[sample])).length > 1) {
    if (options.adjust === 'sex-if-both') chosen.groups.push(sex);
    else notes.push('Both sexes are analysed together without adjusting for sex, which can itself correlate traits.');
  }
  const files = study.attributes.find(({ name }) => name === FILE_ATTRIBUTE);
  if (
    files &&
    !chosen.groups.includes(files) &&
    distinctLabels(samples.map((sample) => files.labels[sample])).length > 1
  ) {
    notes.push(`The traits come from several files. If those are batches, adjust for "${FILE_ATTRIBUTE}".`);
  }
  for (const { name, labels } of chosen.groups) {
    const unknown = samples.filter((sample) => labels[sample] === null).length;
    if (unknown > 0) notes.push(`Treated ${counted(unknown, 'sample')} of unknown ${name} as a group of their own.`);
  }

  const columns = covariateColumns(samples, chosen, options.transform);
  if (samples.length - columns.length < FEWEST_SAMPLES) {
    throw new UserError({
      message: `The covariates have ${columns.length + 1} groups or terms, too many for ${samples.length} samples.`,
      remedy: 'Adjust for fewer of them.',
    });
  }
  const stride = paddedLength(samples.length);
  const basis = (): ReturnType<typeof createCovariateBasis> =>
    createCovariateBasis(
      workspace,
      samples.length,
      stride,
      columns.map(({ values }) => values),
    );
  const named = [...chosen.groups, ...chosen.numbers].map(({ name }) => name);
  if (options.hiddenFactors) {
    const { factors, note } = findHiddenFactors(workspace, study, samples, basis().covariates, options.hiddenFactors);
    const name = counted(factors.length, 'hidden factor');
    columns.push(...factors.map((values) => ({ name, values })));
    named.push(name);
    notes.push(note);
  }
  const { covariates, redundant } = basis();
  const adjustedFor = named.filter((name) =>
    columns.some((column, i) => column.name === name && !redundant.includes(i)),
  );
  const idle = named.filter((name) => !adjustedFor.includes(name));
  if (idle.length > 0) notes.push(`Not adjusted for ${listed(idle)}: constant here, or a repeat of other covariates.`);

  const { markers, notes: markerNotes } = createMarkerMatrix(workspace, study, samples, covariates);
  const storage = workspace.permanent(options.traits.length * stride);
  const traits = createTraitMatrix(workspace, covariates, storage, options.traits.length, (trait) =>
    transformed(valuesAt(study.traitValues(options.traits[trait]), samples), options.transform),
  );
  const unusable = options.traits.filter((_, trait) => !traits.usable[trait]).map((trait) => study.traits[trait]);
  if (unusable.length > 0) {
    notes.push(
      `Could not test ${counted(unusable.length, 'trait')} (constant, explained by covariates, or too rarely measured): ${listed(unusable)}.`,
    );
  }

  const interactions = covariateColumns(samples, findCovariates(study, options.interact ?? []), options.transform).map(
    ({ values }) => values,
  );
  const strata = groupSamples(samples, [...chosen.groups, ...(xAttributes(study, samples) ?? [])]);
  return {
    cohort: {
      covariates,
      markers,
      traits,
      rough: roughen(workspace, traits.columns, traits.count, stride, 'permanent'),
      strata,
    },
    samples,
    adjustedFor,
    interactions,
    notes,
    markerNotes,
  };
}

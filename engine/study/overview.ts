import { counted, listed } from '../words/numbers.ts';
import { distinctLabels, type Study } from './study.ts';
import type { CrossType } from './tables.ts';

export interface StudyOverview {
  samples: number;
  /** Samples with both genotypes and traits. */
  usableSamples: number;
  markers: number;
  traits: number;
  missingGenotypes: number;
  cross: CrossType;
  /** Each attribute with its labels, or with null where there are too many to be groups. */
  attributes: { name: string; labels: string[] | null }[];
  notes: string[];
}

const MOST_GROUPS = 60;
const SMALL_STUDY = 50;

export function describeStudy(study: Study): StudyOverview {
  const { samples, markers, traits, genotyped } = study;
  let missingGenotypes = 0;
  for (let marker = 0; marker < markers.length; marker++) {
    const dosages = study.dosages(marker);
    for (let sample = 0; sample < samples.length; sample++)
      if (genotyped[sample] && Number.isNaN(dosages[sample])) missingGenotypes++;
  }
  const measured = study.measured(traits.map((_, trait) => trait));
  const usableSamples = samples.filter((_, sample) => genotyped[sample] && measured[sample]).length;

  const notes: string[] = [];
  if (markers.length > 0 && traits.length > 0) {
    const untyped = samples.filter((_, sample) => measured[sample] && !genotyped[sample]);
    const unmeasured = samples.filter((_, sample) => genotyped[sample] && !measured[sample]);
    if (untyped.length > 0)
      notes.push(
        `${counted(untyped.length, 'sample has', 'samples have')} traits but no genotypes: ${listed(untyped)}.`,
      );
    if (unmeasured.length > 0)
      notes.push(
        `${counted(unmeasured.length, 'sample has', 'samples have')} genotypes but no traits: ${listed(unmeasured)}.`,
      );
    if (usableSamples < SMALL_STUDY)
      notes.push(`Only ${counted(usableSamples, 'sample')} with both genotypes and traits: too few to orient much.`);
  }
  const unmapped = markers.filter(({ place }) => !place).map(({ name }) => name);
  if (unmapped.length > 0) {
    notes.push(
      unmapped.length === markers.length
        ? 'There is no marker map, so loci are told apart by correlation, and markers on X cannot be recognised.'
        : `${counted(unmapped.length, 'marker is', 'markers are')} not on the map: ${listed(unmapped)}.`,
    );
  }
  const attributes = study.attributes.map(({ name, labels }) => {
    const distinct = distinctLabels(labels);
    return { name, labels: distinct.length <= MOST_GROUPS ? distinct : null };
  });
  return {
    samples: samples.length,
    usableSamples,
    markers: markers.length,
    traits: traits.length,
    missingGenotypes,
    cross: study.cross,
    attributes,
    notes,
  };
}

// What a locus does to a trait, in the trait's own units.
import { byGenotype, type ByGenotype } from '../edge/points.ts';
import { groupSamples } from '../study/selection.ts';
import { findAttribute, SEX_NAME, type Study } from '../study/study.ts';
import { chromosomeAt, type Genome } from './genome.ts';

export interface LocusEffect {
  marker: string;
  /** One for each sex, if the samples have both. */
  groups: { sex: string | null; samples: string[]; genotypes: number[]; trait: ByGenotype }[];
}

export function markerNearest(genome: Genome, position: number): number {
  const { start, end } = chromosomeAt(genome, position);
  const distance = (other: number): number =>
    genome.marker[other] < 0 ? Infinity : Math.abs(genome.at[other] - genome.at[position]);
  let nearest = position;
  for (let other = start; other < end; other++) if (distance(other) < distance(nearest)) nearest = other;
  return genome.marker[nearest];
}

/** Of these samples, those that have both the trait and a call at the marker. */
export function locusEffect(study: Study, samples: number[], trait: number, marker: number): LocusEffect {
  const [values, dosages] = [study.traitValues(trait), study.dosages(marker)];
  const known = samples.filter((sample) => !Number.isNaN(values[sample] + dosages[sample]));
  const sex = findAttribute(study, SEX_NAME);
  const sexes = groupSamples(known, sex ? [sex] : []).map((places) => places.map((place) => known[place]));
  const groups = sexes.map((own) => {
    const genotypes = own.map((sample) => Math.round(dosages[sample]));
    return {
      sex: sexes.length > 1 ? (sex!.labels[own[0]] ?? 'unknown') : null,
      samples: own.map((sample) => study.samples[sample]),
      genotypes,
      trait: byGenotype(
        own.map((sample) => values[sample]),
        genotypes,
      ),
    };
  });
  return {
    marker: study.markers[marker].name,
    groups: groups.sort((a, b) => String(a.sex).localeCompare(String(b.sex))),
  };
}

// The data that several checks share: some of the markers, and some of each set of traits, ready for products.
import { median, range, spreadSample } from '../../numerics/lists.ts';
import { sampleProducts } from '../../numerics/principalComponents.ts';
import { paddedLength, type Workspace } from '../../numerics/workspace.ts';
import { listed } from '../../words/numbers.ts';
import { createCovariateBasis, type CovariateBasis } from '../adjustment.ts';
import { fillExpectedDosagesInPlace } from '../expectedDosage.ts';
import { sexChromosome } from '../markerMatrix.ts';
import { valuesAt } from '../selection.ts';
import type { Study, TraitSet } from '../study.ts';
import { fileStem } from '../tables.ts';
import { type TraitMatrix, normalScoreMatrix } from '../traitMatrix.ts';

const MOST_MARKERS = 1500;
const MOST_TRAITS = 6000;
const MOST_IN_PRODUCTS = 2000;
/** Fewer say little of a sample as a whole. */
export const FEWEST_TRAITS = 20;

export function autosomalMarkers(study: Study): number[] {
  const others = new Set([sexChromosome(study), 'Y', 'XY', 'MT']);
  return range(0, study.markers.length).filter((marker) => !others.has(study.markers[marker].place?.chromosome ?? ''));
}

/** Autosomal markers spread over the genome, across the genotyped samples. */
export interface MarkerPanel {
  samples: number[];
  chromosomes: (string | undefined)[];
  /** NaN where missing; and the same with expected dosages there. */
  typed: Float64Array[];
  filled: Float64Array[];
}

export function markerPanel(study: Study): MarkerPanel {
  const samples = range(0, study.samples.length).filter((sample) => study.genotyped[sample]);
  const markers = spreadSample(autosomalMarkers(study), MOST_MARKERS);
  const chromosomes = markers.map((marker) => study.markers[marker].place?.chromosome);
  const typed = markers.map((marker) => valuesAt(study.dosages(marker), samples));
  const filled = typed.map((dosages) => dosages.slice());
  for (const members of Map.groupBy(markers.keys(), (i) => chromosomes[i] ?? i).values())
    fillExpectedDosagesInPlace(members.map((i) => filled[i]));
  return { samples, chromosomes, typed, filled };
}

/** One set's traits as normal scores, across the samples that have them. */
export interface TraitPanel {
  title: string;
  samples: number[];
  covariates: CovariateBasis;
  matrix: TraitMatrix;
  /** The columns of `matrix` that vary. */
  usable: number[];
  /** Between each two samples, the mean product of their standardised values; and how many traits it is over. */
  products: Float64Array;
  inProducts: number;
}

export function setTitle({ files }: TraitSet): string {
  return listed(files.map(fileStem), 3);
}

export function samplesOf(study: Study, { traits }: TraitSet): number[] {
  return study.measured(traits).flatMap((measured, sample) => (measured ? [sample] : []));
}

/** Only the search for loci needs more traits than the products do. */
export function traitPanel(workspace: Workspace, study: Study, set: TraitSet, forLoci: boolean): TraitPanel {
  const samples = samplesOf(study, set);
  const traits = spreadSample(
    set.traits.filter((trait) => study.isExpressed(trait) !== false),
    forLoci ? MOST_TRAITS : MOST_IN_PRODUCTS,
  );
  const stride = paddedLength(samples.length);
  const { covariates } = createCovariateBasis(workspace, samples.length, stride, []);
  const { storage, matrix, usable } = normalScoreMatrix(workspace, covariates, study, traits, samples);
  const some = spreadSample(usable, MOST_IN_PRODUCTS);
  const { values } = sampleProducts(workspace, samples.length, some.length, (i) =>
    storage.values.subarray(some[i] * stride),
  );
  const products = values.map((sum) => (sum * samples.length) / some.length);
  return { title: setTitle(set), samples, covariates, matrix, usable, products, inProducts: some.length };
}

/** The median, and the standard deviation that the median absolute deviation implies. */
export function robustSpread(values: ArrayLike<number>): { centre: number; sd: number } {
  const centre = median(values);
  return { centre, sd: 1.4826 * median(Float64Array.from(values).map((value) => Math.abs(value - centre))) };
}

import { range } from '../numerics/lists.ts';
import { Random } from '../numerics/random.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { wordsPerSampleSet } from '../study/adjustment.ts';
import type { Cohort } from '../study/cohort.ts';
import { adjustedValues, createTraitMatrix } from '../study/traitMatrix.ts';
import { normalScores } from '../study/transforms.ts';
import { MarkerScan } from './markerScan.ts';

export const THRESHOLD_PERMUTATIONS = 1000;

/** How many traits to scan at once: enough for an efficient product, few enough that the products take 160 MB at most. */
export function scanBlockSize({ markers }: Cohort): number {
  return Math.max(6, Math.min(96, 3 * Math.floor(2e7 / 3 / markers.count)));
}

/** The genome-wide best Fisher's Z for each of `count` made-up traits. */
function bestZ(
  workspace: Workspace,
  cohort: Cohort,
  count: number,
  valuesOf: (index: number) => Float64Array,
): number[] {
  return workspace.withScratch(() => {
    const storage = workspace.scratch(count * cohort.covariates.stride);
    const traits = createTraitMatrix(workspace, cohort.covariates, storage, count, valuesOf);
    const scan = new MarkerScan(workspace, { ...cohort, traits });
    const maxima: number[] = [];
    scan.each(range(0, count), () => maxima.push(scan.bestZ()));
    return maxima;
  });
}

/**
 * The best Z under each of these permutations of normal scores. Fisher's Z has nearly the same null distribution at any
 * n, so one threshold serves every trait of roughly normal shape, however many values it lacks.
 */
export function permutedNormalMaxima(
  workspace: Workspace,
  cohort: Cohort,
  seed: number,
  permutations: number[],
): number[] {
  const scores = normalScores(Float64Array.from(range(0, cohort.covariates.sampleCount)));
  return bestZ(workspace, cohort, permutations.length, (i) =>
    new Random(seed, 'threshold', permutations[i]).shuffleInPlace(scores.slice()),
  );
}

/** The same for one trait's own values, moved only among the samples that have it. */
export function permutedTraitMaxima(
  workspace: Workspace,
  cohort: Cohort,
  seed: number,
  permutations: number[],
  trait: number,
): number[] {
  const values = adjustedValues(workspace, cohort.covariates, cohort.traits, trait);
  return bestZ(workspace, cohort, permutations.length, (i) => {
    const from = shuffleWithinPresent(cohort, trait, seed, permutations[i]);
    return values.map((_, sample) => values[from[sample]]);
  });
}

/** A permutation that moves only the samples that have the trait, and only within their strata. */
export function shuffleWithinPresent(
  { strata, traits, covariates }: Cohort,
  trait: number,
  seed: number,
  index: number,
): Int32Array {
  const firstWord = trait * wordsPerSampleSet(covariates.sampleCount);
  const present = strata.map((stratum) =>
    stratum.filter((sample) => ((traits.absent[firstWord + (sample >> 5)] >> (sample & 31)) & 1) === 0),
  );
  return new Random(seed, 'threshold', index).permutationWithin(present, covariates.sampleCount);
}

/** The Z that a share `alpha` of the permutations' maxima exceed. */
export function thresholdOf(maxima: number[], alpha: number): number {
  return Float64Array.from(maxima).sort()[Math.ceil((1 - alpha) * maxima.length) - 1];
}

/** Whether a trait is so skewed or heavy-tailed that it needs a threshold from its own values. */
export function farFromNormal(workspace: Workspace, { covariates, traits }: Cohort, trait: number): boolean {
  let [cubes, fourths] = [0, 0];
  for (const value of workspace.view(traits.columns + trait * covariates.stride, covariates.sampleCount)) {
    cubes += value * value * value;
    fourths += value * value * value * value;
  }
  const skewness = Math.sqrt(traits.n[trait]) * cubes;
  const excessKurtosis = traits.n[trait] * fourths - 3;
  return Math.abs(skewness) > 1.5 || excessKurtosis > 4;
}

import type { Correlations } from '../numerics/correlations.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { Adjustment, wordsPerSampleSet } from './adjustment.ts';
import type { Cohort } from './cohort.ts';

/** Correlations among many traits, then markers, numbered in that order, on the samples that have every trait. */
export function jointCorrelations(
  workspace: Workspace,
  cohort: Cohort,
  traits: number[],
  markers: number[],
): Correlations & { n: number; adjustedN: number } {
  const { stride, sampleCount } = cohort.covariates;
  const words = wordsPerSampleSet(sampleCount);
  const absent = new Int32Array(words).map((_, word) =>
    traits.reduce((bits, trait) => bits | cohort.traits.absent[trait * words + word], 0),
  );
  const adjustment = new Adjustment(workspace, cohort.covariates);
  adjustment.useSamples(absent, 0, 0);
  const columns = [
    ...traits.map((trait) => cohort.traits.columns + trait * stride),
    ...markers.map((marker) => cohort.markers.columns + marker * stride),
  ];
  const adjusted = workspace.scratch(columns.length * stride).at;
  columns.forEach((column, i) => adjustment.adjust(adjusted + i * stride, column));
  return {
    n: adjustment.n,
    adjustedN: adjustment.adjustedN,
    r: (i, j) => workspace.kernel.dot(adjusted + i * stride, adjusted + j * stride, stride),
  };
}

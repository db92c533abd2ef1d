// What an orienting will come to, judged from a few hundred of its traits before anything large is built.
import { inBlocks, mean, range, spreadSample } from '../numerics/lists.ts';
import { paddedLength, type Workspace } from '../numerics/workspace.ts';
import { MarkerScan } from '../qtl/markerScan.ts';
import { THRESHOLD_PERMUTATIONS } from '../qtl/threshold.ts';
import { prepareCohort, type CohortOptions } from '../study/cohort.ts';
import { countChanges, isWorthWalking } from '../study/markerWalk.ts';
import { roughSizes } from '../study/roughColumns.ts';
import { valuesAt } from '../study/selection.ts';
import type { Study } from '../study/study.ts';
import { pairBlocks, pairCount, type Scope } from './scope.ts';

const SAMPLED = { traits: 300, scanned: 120, markers: 400 };
/** Nearly genome-wide significant among the sampled markers. */
const ANCHORED_Z = 3.6;

export interface Workload {
  samples: number;
  /** The intercept is one. */
  covariates: number;
  markers: number;
  /** The samples that a scan visits at each marker: all, or those that change. */
  visited: number;
  traits: number;
  /** All the project's traits, if confidence is wanted; else 0. */
  background: number;
  possiblePairs: number;
  /** The share of pairs that are stored, of those that correlate enough; and the share of traits with gaps. */
  storedShare: number;
  incompleteShare: number;
  /** Sizes of correlations between sampled traits, rising. */
  sizes: Float32Array;
}

function samplesVisited(study: Study, markers: number[], samples: number[]): number {
  const dosagesOf = (marker: number): Float64Array => valuesAt(study.dosages(Math.max(0, marker)), samples);
  const changes = mean(markers.map((marker) => Math.min(...countChanges(dosagesOf(marker - 1), dosagesOf(marker)))));
  const { length } = study.markers;
  return isWorthWalking(changes * length, length, samples.length) ? changes : samples.length;
}

/** `everyPair` says that pairs are stored whether or not they have an anchor. */
export function sampleWorkload(
  workspace: Workspace,
  study: Study,
  scope: Scope,
  options: CohortOptions,
  { everyPair, withConfidence }: { everyPair: boolean; withConfidence: boolean },
): Workload {
  const [sources, targets] = [scope.sources, scope.listed ? scope.sources : scope.targets].map((own) =>
    spreadSample(own, SAMPLED.traits),
  );
  const sampled = [...new Set([...sources, ...targets])].sort((a, b) => a - b);
  const markers = spreadSample(range(0, study.markers.length), SAMPLED.markers);
  const thinned = {
    ...study,
    markers: markers.map((marker) => study.markers[marker]),
    dosages: (i: number) => study.dosages(markers[i]),
  };
  const { cohort, samples } = prepareCohort(workspace, thinned, {
    ...options,
    traits: sampled.map((trait) => scope.traits[trait]),
  });
  const { sampleCount } = cohort.covariates;
  const { n, usable } = cohort.traits;

  const [rows, columns] = [sources, targets].map((own) => own.map((trait) => sampled.indexOf(trait)));
  const { row } = roughSizes(workspace, cohort, rows, columns);
  const sizes = new Float32Array(rows.length * columns.length);
  let end = 0;
  rows.forEach((a, i) =>
    row(i).values.forEach((size, j) => {
      // Scaled up for the samples that either lacks, as if those fell at random.
      if (a !== columns[j]) sizes[end++] = (size * sampleCount) / Math.sqrt(n[a] * n[columns[j]]) || 0;
    }),
  );

  const scan = new MarkerScan(workspace, cohort);
  const anchoredShare = (traits: number[]): number => {
    const some = spreadSample(traits, SAMPLED.scanned);
    let anchored = 0;
    for (const block of inBlocks(
      some.filter((trait) => usable[trait]),
      60,
    ))
      scan.each(block, () => (anchored += Number(scan.bestZ() > ANCHORED_Z)));
    return anchored / some.length;
  };
  return {
    samples: sampleCount,
    covariates: cohort.covariates.rank,
    markers: study.markers.length,
    visited: samplesVisited(study, markers, samples),
    traits: scope.traits.length,
    background: withConfidence ? study.traits.length : 0,
    possiblePairs: pairBlocks(scope).reduce((sum, block) => sum + pairCount(block), 0),
    storedShare: everyPair ? 1 : 1 - (1 - anchoredShare(rows)) * (1 - anchoredShare(columns)),
    incompleteShare: n.filter((own) => own < sampleCount).length / n.length,
    sizes: sizes.slice(0, end).sort(),
  };
}

export function expectedPairs({ possiblePairs, storedShare, sizes }: Workload, minCor: number | null): number {
  const first = minCor === null ? 0 : sizes.findIndex((size) => size >= minCor);
  return first < 0 ? 0 : possiblePairs * storedShare * (1 - first / sizes.length);
}

/** Seconds of one core for each unit of work, as the benchmark's machine takes them. */
const COST = {
  value: 1.5e-7,
  multiplyAdd: 1.2e-10,
  roughMultiplyAdd: 3e-11,
  scannedCell: 2e-8,
  pair: 7e-6,
  pairSample: 8e-9,
  start: 0.7,
};
const BYTES = { program: 1.1e8, worker: 9e7, storedPair: 125 };
/** About this many made-up traits are scanned for the threshold and the counts by chance. */
const SCANS_BESIDES = THRESHOLD_PERMUTATIONS + 6000;

export function costsOf(
  workload: Workload,
  pairs: number,
  workers: number,
): { seconds: number; matrixBytes: number; memoryBytes: number; fileBytes: number } {
  const { samples, covariates, markers, visited, traits, background, possiblePairs, incompleteShare } = workload;
  const stride = paddedLength(samples);
  const allTraits = traits + (background > traits ? background : 0);
  const gaps = 1 + (2 + covariates) * incompleteShare;
  const alone = COST.start + COST.value * samples * (allTraits + markers / 4);
  const scans =
    (traits + Math.min(SCANS_BESIDES, 100 * traits + THRESHOLD_PERMUTATIONS)) *
    markers *
    (COST.multiplyAdd * (visited + stride * (gaps - 1)) + COST.scannedCell);
  // The search for neighbours reuses the screen's products, where that is of every pair.
  const unsurveyed = Math.max(0, background - (2 * possiblePairs >= traits * (traits - 1) ? traits : 0));
  const sifting = COST.roughMultiplyAdd * stride * (possiblePairs * gaps + Math.min(traits, 2 * pairs) * unsurveyed);
  const scoring = pairs * (COST.pair + COST.pairSample * stride * gaps);
  const matrixBytes = 8 * stride * (markers + 1.25 * allTraits) + workers * 8 * 200 * markers;
  return {
    seconds: alone + (scans + sifting + scoring) / workers,
    matrixBytes,
    memoryBytes:
      BYTES.program + workers * BYTES.worker + matrixBytes + samples * (8 * Math.max(traits, background) + markers),
    fileBytes: pairs * BYTES.storedPair,
  };
}

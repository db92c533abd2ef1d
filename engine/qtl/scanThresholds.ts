// Permutation thresholds for LOD scores and for hotspots (Chaibub Neto et al. 2012).
import { inBlocks, range } from '../numerics/lists.ts';
import { Random } from '../numerics/random.ts';
import type { Workspace } from '../numerics/workspace.ts';
import type { Cohort } from '../study/cohort.ts';
import { movedTraits } from '../study/traitMatrix.ts';
import type { Genome } from './genome.ts';
import { lodOfShare, scanGenome } from './genomeScan.ts';
import { findPeaks, type Peak } from './peaks.ts';
import { shuffleWithinPresent } from './threshold.ts';

export const TRAITS_A_SCAN = 192;

/** As R's default quantile: interpolated between neighbouring values. */
export function quantile(values: number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const rank = share * (sorted.length - 1);
  return sorted[Math.floor(rank)] + (rank % 1) * (sorted[Math.ceil(rank)] - sorted[Math.floor(rank)]);
}

/** The genome-wide highest LOD under each numbered shuffle of a trait, among the samples that have it. */
export function permutedMaxima(
  workspace: Workspace,
  cohort: Cohort,
  genome: Genome,
  seed: number,
  shuffles: { index: number; trait: number }[],
): number[] {
  const copies = shuffles.map(({ index, trait }) => ({
    trait,
    from: shuffleWithinPresent(cohort, trait, seed, index),
  }));
  const maxima = shuffles.map(() => 0);
  scanGenome(
    workspace,
    genome,
    movedTraits(workspace, cohort, copies),
    range(0, copies.length),
    (copy, _, __, n, highest) => {
      maxima[copy] = Math.max(maxima[copy], lodOfShare(highest, n));
    },
  );
  return maxima;
}

/** At each position, the LODs of the traits that map there, highest first. */
export function lodsByPosition(peaks: Peak[], positions: number): Float64Array[] {
  const lists = range(0, positions).map((): number[] => []);
  for (const { kept, keptLods } of peaks) kept.forEach((position, i) => lists[position].push(keptLods[i]));
  return lists.map((lods) => Float64Array.from(lods).sort().reverse());
}

/**
 * Under one shuffle of whole samples, which keeps the traits' correlations: for each hotspot size s from 1, the
 * genome-wide maximum of the s-th highest LOD at a position. Its length is the largest hotspot.
 */
export function permutedHotspot(
  workspace: Workspace,
  cohort: Cohort,
  genome: Genome,
  seed: number,
  index: number,
  traits: number[],
  threshold: number,
): number[] {
  const from = new Random(seed, 'hotspots', index).permutationWithin(cohort.strata, cohort.covariates.sampleCount);
  const peaks = inBlocks(traits, TRAITS_A_SCAN).flatMap((block) =>
    workspace.withScratch(() =>
      findPeaks(
        workspace,
        genome,
        movedTraits(
          workspace,
          cohort,
          block.map((trait) => ({ trait, from })),
        ),
        range(0, block.length),
        threshold,
      ),
    ),
  );
  const highest: number[] = [];
  for (const lods of lodsByPosition(peaks, genome.at.length))
    lods.forEach((lod, rank) => (highest[rank] = Math.max(highest[rank] ?? 0, lod)));
  return highest;
}

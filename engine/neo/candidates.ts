// The markers that could anchor each trait. They are found once a trait; each pair then shares them out.
import { recordLoci } from '../confidence/loci.ts';
import { inBlocks, range } from '../numerics/lists.ts';
import { fisherZ } from '../numerics/tails.ts';
import { shared, type Workspace } from '../numerics/workspace.ts';
import { MarkerScan } from '../qtl/markerScan.ts';
import {
  farFromNormal,
  permutedTraitMaxima,
  scanBlockSize,
  THRESHOLD_PERMUTATIONS,
  thresholdOf,
} from '../qtl/threshold.ts';
import { MOST_ANCHORS } from './anchors.ts';
import type { Orienting } from './pairOrienter.ts';
import { forwardMarkers, greedyMarkers } from './stepwise.ts';

/** A short list of markers for each trait, in shared memory. */
export interface MarkerLists {
  counts: Uint8Array;
  markers: Int32Array;
}

export const LIST_WIDTH = MOST_ANCHORS + 4;
/** Significant loci beyond the cap are kept in reserve, since a pair may give some to the other trait. */
const SPARE_LOCI = 2;

export interface Candidates {
  manual: MarkerLists;
  significant: MarkerLists;
  standIns: MarkerLists;
  greedy: MarkerLists;
  forward: MarkerLists;
  /** The Fisher's Z from which a marker is genome-wide significant for each trait. */
  thresholds: Float64Array;
  /** The Z of each trait's best marker, significant or not. */
  peaks: Float64Array;
}

export function createCandidates(traitCount: number): Candidates {
  const lists = (): MarkerLists => ({
    counts: shared(Uint8Array, traitCount),
    markers: shared(Int32Array, traitCount * LIST_WIDTH),
  });
  const [thresholds, peaks] = [0, 1].map(() => shared(Float64Array, traitCount));
  return {
    manual: lists(),
    significant: lists(),
    standIns: lists(),
    greedy: lists(),
    forward: lists(),
    thresholds,
    peaks,
  };
}

export function listOf({ counts, markers }: MarkerLists, trait: number): number[] {
  const list: number[] = [];
  for (let i = 0; i < counts[trait]; i++) list.push(markers[trait * LIST_WIDTH + i]);
  return list;
}

export function setList(lists: MarkerLists, trait: number, markers: number[]): void {
  lists.counts[trait] = markers.length;
  lists.markers.set(markers, trait * LIST_WIDTH);
}

/** For each scan: the strongest marker, then the strongest on another locus given those before, while each is significant. */
function significantMarkers(scans: MarkerScan[], thresholds: Float64Array, most: number): number[][] {
  const chosen = new Map(scans.map((scan) => [scan, [] as number[]]));
  for (let [going, round] = [scans, 1]; going.length > 0; round++) {
    going = going.filter((scan) => {
      const marker = scan.best();
      if (marker < 0 || !(fisherZ(Math.abs(scan.r(marker)), scan.n) > thresholds[scan.trait])) return false;
      chosen.get(scan)!.push(marker);
      scan.ruleOutLocus(marker);
      return round < most;
    });
    MarkerScan.holdTogether(
      going,
      going.map((scan) => chosen.get(scan)!.at(-1)!),
    );
  }
  for (const [scan, markers] of chosen) if (markers.length > 0) scan.restart();
  return [...chosen.values()];
}

/**
 * Fills in the candidates of these traits, whose thresholds and manual anchors are already set.
 * Given a seed, a trait far from normal must also pass a threshold from permutations of its own values.
 */
export function findCandidates(
  workspace: Workspace,
  { cohort, rules, candidates, background }: Orienting,
  traits: number[],
  seed?: number,
): void {
  const { thresholds } = candidates;
  const mostLoci = Math.min(rules.maxAnchors, MOST_ANCHORS) + SPARE_LOCI;
  // One more than the other trait of any pair can rule out.
  const standInCount = 1 + candidates.manual.counts.reduce((most, count) => Math.max(most, count), mostLoci);
  const usable = traits.filter((trait) => cohort.traits.usable[trait]);
  const together = Math.min(usable.length, Math.ceil(scanBlockSize(cohort) / 4));
  const scans = range(0, together).map(() => new MarkerScan(workspace, cohort));
  const finish = (scan: MarkerScan, significant: number[]): void => {
    const { trait } = scan;
    candidates.peaks[trait] = scan.bestZ();
    // This spares confidence a scan of its own.
    if (background) recordLoci(workspace, background, scan, background.numbers[trait]);
    if (seed !== undefined && significant.length > 0 && farFromNormal(workspace, cohort, trait)) {
      const maxima = inBlocks(range(0, THRESHOLD_PERMUTATIONS), scanBlockSize(cohort)).flatMap((permutations) =>
        permutedTraitMaxima(workspace, cohort, seed, permutations, trait),
      );
      thresholds[trait] = Math.max(thresholds[trait], thresholdOf(maxima, rules.alpha));
      [significant] = significantMarkers([scan], thresholds, mostLoci);
    }
    setList(candidates.significant, trait, significant);
    if (rules.method === 'significant') {
      setList(candidates.standIns, trait, scan.locusPeaks(standInCount));
      return;
    }
    if (rules.method !== 'forward')
      setList(candidates.greedy, trait, greedyMarkers(workspace, cohort, scan, rules.greedyK));
    if (rules.method !== 'greedy') setList(candidates.forward, trait, forwardMarkers(scan, rules.forwardK));
  };
  for (const block of inBlocks(usable, scanBlockSize(cohort))) {
    MarkerScan.inGroups(scans, block, (group) =>
      significantMarkers(group, thresholds, mostLoci).forEach((significant, i) => finish(group[i], significant)),
    );
  }
}

// Each trait's strongest loci, significant or not. Confidence finds its own, so that no choice of anchors can inflate it.
import { inBlocks } from '../numerics/lists.ts';
import { fisherZ } from '../numerics/tails.ts';
import { shared, type Workspace } from '../numerics/workspace.ts';
import { MarkerScan } from '../qtl/markerScan.ts';
import { scanBlockSize } from '../qtl/threshold.ts';
import { Associations } from './associations.ts';
import type { Background } from './background.ts';

export const MOST_LOCI = 3;
/** Below these a locus weighs nothing in any comparison. At the trait's own gene, less is needed to be believed. */
const LEAST_Z = { anywhere: 3.3, local: 2.8 };
/** Genome-wide significant in most crosses. It is fixed, so that no setting moves a confidence. */
const ANCHORING_Z = 3.9;

/** A trait's first locus is its main one: at its gene if it has one there, else the strongest. */
export interface Loci {
  /** One more than a trait's number of loci, or 0 until they are found. */
  found: Int32Array;
  markers: Int32Array;
  r: Float64Array;
  local: Uint8Array;
  /** 1 for a trait that has a local or a significant locus. */
  anchored: Uint8Array;
}

export function createLoci(traitCount: number): Loci {
  return {
    found: shared(Int32Array, traitCount),
    markers: shared(Int32Array, traitCount * MOST_LOCI),
    r: shared(Float64Array, traitCount * MOST_LOCI),
    local: shared(Uint8Array, traitCount * MOST_LOCI),
    anchored: shared(Uint8Array, traitCount),
  };
}

/** From a scan that is turned to this trait, with nothing held fixed. */
export function recordLoci(workspace: Workspace, background: Background, scan: MarkerScan, trait: number): void {
  const associations = new Associations(workspace, background);
  const { chromosome } = background.cohort.markers;
  const passes = (marker: number, least: number): boolean => fisherZ(Math.abs(scan.r(marker)), scan.n) >= least;
  const gene = background.geneMarkers[trait];
  const near = gene < 0 ? -1 : scan.bestOn(chromosome[gene]);
  const local = near >= 0 && passes(near, LEAST_Z.local) && associations.isLocal(near, trait) ? [near] : [];
  const peaks = scan.locusPeaks(MOST_LOCI).filter((marker, rank) => rank === 0 || passes(marker, LEAST_Z.anywhere));
  const markers = [...new Set([...local, ...peaks])].slice(0, MOST_LOCI);
  const { loci } = background;
  markers.forEach((marker, i) => {
    loci.markers[trait * MOST_LOCI + i] = marker;
    loci.r[trait * MOST_LOCI + i] = associations.ofMarker(marker, trait);
    loci.local[trait * MOST_LOCI + i] = Number(marker === local[0]);
  });
  loci.anchored[trait] = Number(local.length > 0 || peaks.some((marker) => passes(marker, ANCHORING_Z)));
  Atomics.store(loci.found, trait, markers.length + 1);
}

export function findLoci(workspace: Workspace, background: Background, traits: Iterable<number>): void {
  const missing = [...new Set(traits)].filter((trait) => Atomics.load(background.loci.found, trait) === 0);
  if (missing.length === 0) return;
  workspace.withScratch(() => {
    const scan = new MarkerScan(workspace, background.cohort);
    for (const block of inBlocks(missing, scanBlockSize(background.cohort)))
      scan.each(block, (trait) => recordLoci(workspace, background, scan, trait));
  });
}

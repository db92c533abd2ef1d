// Scores arrows again in other samples.
import type { Anchor } from '../neo/anchors.ts';
import { PairOrienter, type Orienting } from '../neo/pairOrienter.ts';
import { orientShuffled, type Shuffle } from '../neo/shuffled.ts';
import type { Workspace } from '../numerics/workspace.ts';
import type { Marker } from '../study/study.ts';
import { nameKey } from '../study/tables.ts';
import { BARS } from '../words/verdicts.ts';

/** Arrows as [source, target, ...], and each one's two sets of anchors unless they are to be chosen afresh. */
export interface Rescoring {
  pairs: number[];
  anchors?: Anchor[][][];
}

/** A place among the four statuses. */
export function replicationStatus(oca: number, reverseOca: number): number {
  if (oca >= BARS.oca) return 0;
  return reverseOca >= BARS.oca ? 1 : Number.isNaN(oca) ? 3 : 2;
}

/** Each arrow's OCA, and then its reverse's. */
export function rescore(workspace: Workspace, orienting: Orienting, { pairs, anchors }: Rescoring): Float64Array {
  const orienter = new PairOrienter(workspace, orienting);
  const scores = new Float64Array(pairs.length);
  for (let at = 0; at < pairs.length; at += 2) {
    // In the order of an analysis of its own, so that ties between the two traits fall the same way.
    const flipped = Number(pairs[at] > pairs[at + 1]);
    orienter.open(pairs[at + flipped], pairs[at + 1 - flipped]);
    orienter.orient(flipped ? anchors?.[at / 2].toReversed() : anchors?.[at / 2]);
    scores[at] = orienter.scorer.from[flipped].oca;
    scores[at + 1] = orienter.scorer.from[1 - flipped].oca;
  }
  return scores;
}

export function countReplicatedByChance(
  workspace: Workspace,
  orienting: Orienting,
  seed: number,
  shuffles: Shuffle[],
): number {
  let count = 0;
  orientShuffled(
    workspace,
    orienting,
    seed,
    shuffles,
    ({ scorer }) => (count += Number(scorer.from[0].oca >= BARS.oca)),
  );
  return count;
}

/** Another panel's marker this near tags the same locus in a cross. */
const NEAR = { cM: 5, Mb: 5 };

/** Finds a marker in another study: by name, else the nearest on the map. -1 if there is none. */
export function markerFinder(markers: Marker[]): (wanted: Marker) => number {
  const byName = new Map(markers.map(({ name }, marker) => [nameKey(name), marker]));
  const byChromosome = Map.groupBy(markers.keys(), (marker) => markers[marker].place?.chromosome);
  return ({ name, place }) => {
    const named = byName.get(nameKey(name));
    if (named !== undefined || !place) return named ?? -1;
    let [nearest, least] = [-1, 1];
    for (const marker of byChromosome.get(place.chromosome) ?? []) {
      const other = markers[marker].place!;
      const unit = place.cM !== null && other.cM !== null ? 'cM' : 'Mb';
      const distance = Math.abs((place[unit] ?? NaN) - (other[unit] ?? NaN)) / NEAR[unit];
      if (distance < least) [nearest, least] = [marker, distance];
    }
    return nearest;
  };
}

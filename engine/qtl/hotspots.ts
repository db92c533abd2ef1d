import { range } from '../numerics/lists.ts';
import type { Genome } from './genome.ts';
import { quantile } from './scanThresholds.ts';

const FEWEST_TRAITS = 3;
const MOST_HOTSPOTS = 40;

export interface HotspotThresholds {
  permutations: number;
  /** The count that chance exceeds in 5% of genomes; and for each size from 1, the LOD that that many traits must pass. */
  size: number;
  sliding: number[];
}

export interface Hotspot {
  chr: string;
  pos: number;
  traits: number;
  /** Whether it passes the size threshold, and the most traits that pass the sliding one. Null when not tested. */
  large: boolean | null;
  strongTraits: number | null;
}

export function hotspotThresholds(permuted: number[][], lodThreshold: number, alpha: number): HotspotThresholds {
  const size = quantile(
    permuted.map(({ length }) => length),
    1 - alpha,
  );
  const sliding = range(0, Math.floor(size) + 1).map((rank) =>
    quantile(
      permuted.map((highest) => highest[rank] ?? lodThreshold),
      1 - alpha,
    ),
  );
  return { permutations: permuted.length, size, sliding };
}

/** The summits of the count of traits along the genome, largest first. A summit owns the slopes down to a third of it. */
export function findHotspots(genome: Genome, lods: Float64Array[], thresholds: HotspotThresholds | null): Hotspot[] {
  const taken = new Uint8Array(lods.length);
  const hotspots: Hotspot[] = [];
  for (const summit of range(0, lods.length).sort((a, b) => lods[b].length - lods[a].length)) {
    const traits = lods[summit].length;
    if (traits < FEWEST_TRAITS || hotspots.length === MOST_HOTSPOTS) break;
    const { name, start, end } = genome.chromosomes.find((chromosome) => summit < chromosome.end)!;
    let [low, high] = [summit, summit];
    while (low > start && !taken[low] && lods[low - 1].length > traits / 3) low--;
    while (high < end - 1 && !taken[high] && lods[high + 1].length > traits / 3) high++;
    const onAnotherSlope = taken[low] || taken[high];
    taken.fill(1, low, high + 1);
    if (onAnotherSlope) continue;
    const strongTraits =
      thresholds && lods[summit].findLastIndex((lod, rank) => lod > (thresholds.sliding[rank] ?? 0)) + 1;
    hotspots.push({
      chr: name,
      pos: genome.at[summit],
      traits,
      large: thresholds && traits > thresholds.size,
      strongTraits,
    });
  }
  return hotspots;
}

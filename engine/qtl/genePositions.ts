import type { Gene, Marker } from '../study/study.ts';
import type { Genome } from './genome.ts';
import type { Peak } from './peaks.ts';

/** A gene's place in the scan's own unit. */
export interface GeneLocus {
  chr: string;
  pos: number;
}

/** Where the scan is in cM and a gene in Mb, its position is interpolated between markers that have both. */
export function geneLoci(genome: Genome, markers: Marker[], genes: Gene[]): (GeneLocus | null)[] {
  const both = markers.flatMap(({ place }) =>
    place && place.cM !== null && place.Mb !== null ? [{ chr: place.chromosome, cM: place.cM, Mb: place.Mb }] : [],
  );
  const landmarks = Map.groupBy(
    both.sort((a, b) => a.Mb - b.Mb),
    ({ chr }) => chr,
  );
  return genes.map(({ place }) => {
    if (!place || genome.unit === 'markers') return null;
    const { chromosome: chr, Mb, [genome.unit]: stated } = place;
    if (stated !== null) return { chr, pos: stated };
    const own = landmarks.get(chr);
    if (Mb === null || !own) return null;
    const next = own.findIndex((marker) => marker.Mb > Mb);
    if (next <= 0) return { chr, pos: own.at(next)!.cM };
    const [before, after] = [own[next - 1], own[next]];
    return { chr, pos: before.cM + ((Mb - before.Mb) / (after.Mb - before.Mb)) * (after.cM - before.cM) };
  });
}

/**
 * A peak is local if its gene lies within the significant top of it. A scan at the markers alone can have a top one
 * marker wide, so there the whole interval counts. Null where the gene's place is unknown.
 */
export function isLocal(genome: Genome, peak: Peak, chr: string, gene: GeneLocus | null): boolean | null {
  if (!gene) return null;
  const [first, last] = genome.inferred ? [peak.kept[0], peak.kept.at(-1)!] : [peak.lower, peak.upper];
  return gene.chr === chr && gene.pos >= genome.at[first] && gene.pos <= genome.at[last];
}

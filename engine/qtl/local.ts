import type { Workspace } from '../numerics/workspace.ts';
import type { Cohort } from '../study/cohort.ts';
import { markerCorrelation } from '../study/markerMatrix.ts';
import type { GenePlace, Marker } from '../study/study.ts';

/** `same-chromosome` is all that can be said when the map has no physical positions. */
export type Locality = 'local' | 'same-chromosome' | 'distant' | 'unknown';

/** About 18 cM in an F2. Linkage, unlike a distance in Mb, means the same in yeast and in mice. */
const LOCAL_CORRELATION = 0.7;

/** The marker nearest each gene, in Mb if both have that, else in cM; or -1 where it cannot be told. */
export function geneMarkers(markers: Marker[], genes: (GenePlace | null)[]): number[] {
  const byChromosome = Map.groupBy(markers.keys(), (marker) => markers[marker].place?.chromosome);
  const nearestIn = (unit: 'Mb' | 'cM', gene: GenePlace): number => {
    let [nearest, least] = [-1, Infinity];
    for (const marker of byChromosome.get(gene.chromosome) ?? []) {
      const distance = Math.abs((markers[marker].place![unit] ?? NaN) - (gene[unit] ?? NaN));
      if (distance < least) [nearest, least] = [marker, distance];
    }
    return nearest;
  };
  return genes.map((gene) => {
    const nearest = gene ? nearestIn('Mb', gene) : -1;
    return gene && nearest < 0 ? nearestIn('cM', gene) : nearest;
  });
}

export function areClose(workspace: Workspace, { markers, covariates }: Cohort, a: number, b: number): boolean {
  return (
    markers.chromosome[a] === markers.chromosome[b] &&
    Math.abs(markerCorrelation(workspace, markers, covariates.stride, a, b)) >= LOCAL_CORRELATION
  );
}

/** Whether a marker lies at a trait's own gene: that is, whether it is closely linked to the marker nearest the gene. */
export function locality(
  workspace: Workspace,
  cohort: Cohort,
  markers: Marker[],
  marker: number,
  gene: GenePlace | null,
): Locality {
  const { place } = markers[marker];
  if (!gene || !place) return 'unknown';
  if (gene.chromosome !== place.chromosome) return 'distant';
  const [nearest] = geneMarkers(markers, [gene]);
  if (nearest < 0) return 'same-chromosome';
  return areClose(workspace, cohort, marker, nearest) ? 'local' : 'distant';
}

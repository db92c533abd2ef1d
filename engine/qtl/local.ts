import type { Workspace } from '../numerics/workspace.ts';
import type { Cohort } from '../study/cohort.ts';
import { markerCorrelation } from '../study/markerMatrix.ts';
import type { GenePlace, Marker } from '../study/study.ts';

/** `same-chromosome` is all that can be said when the map has no physical positions. */
export type Locality = 'local' | 'same-chromosome' | 'distant' | 'unknown';

/** About 18 cM in an F2. Linkage, unlike a distance in Mb, means the same in yeast and in mice. */
const LOCAL_CORRELATION = 0.7;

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
  let nearest = -1;
  let least = Infinity;
  markers.forEach((other, index) => {
    const distance =
      other.place?.chromosome === gene.chromosome ? Math.abs((other.place.Mb ?? NaN) - (gene.Mb ?? NaN)) : NaN;
    if (distance < least) [nearest, least] = [index, distance];
  });
  if (nearest < 0) return 'same-chromosome';
  return Math.abs(markerCorrelation(workspace, cohort.markers, cohort.covariates.stride, marker, nearest)) >=
    LOCAL_CORRELATION
    ? 'local'
    : 'distant';
}

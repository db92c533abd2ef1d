import { inBlocks, range } from '../numerics/lists.ts';
import { lodOfCorrelation } from '../numerics/tails.ts';
import type { Workspace } from '../numerics/workspace.ts';
import type { Cohort } from '../study/cohort.ts';
import type { Marker } from '../study/study.ts';
import { MarkerScan } from './markerScan.ts';

/** More points than a screen has pixels only slow the drawing. */
const MOST_POINTS = 2500;

/** Each trait's LOD at every marker, on the samples that have the trait. */
export function markerLods(workspace: Workspace, cohort: Cohort, traits: number[]): Float64Array[] {
  const scan = new MarkerScan(workspace, cohort);
  const curves: Float64Array[] = [];
  scan.each(traits, () =>
    curves.push(
      Float64Array.from(range(0, cohort.markers.count), (marker) => lodOfCorrelation(scan.r(marker), scan.n)),
    ),
  );
  return curves;
}

export interface GenomeCurves {
  /** Chromosomes laid end to end, along an axis from 0 to 1. */
  chromosomes: { name: string; start: number; end: number }[];
  curves: { marker: string; chromosome: string; x: number; lod: number }[][];
}

/** Lays curves along the genome. Dense maps keep the highest marker of each stretch, and every marker in `kept`. */
export function alongGenome(markers: Marker[], lods: Float64Array[], kept: number[]): GenomeCurves {
  const mapped = markers.flatMap(({ place }) => (place ? [place] : []));
  const unit = (['cM', 'Mb'] as const).find((name) => mapped.every((place) => place[name] !== null));
  const groups = [
    ...Map.groupBy(range(0, markers.length), (marker) => markers[marker].place?.chromosome ?? 'unmapped'),
  ];
  const offsets = groups.map(([, members]) => {
    const positions = members.map((marker, i) =>
      unit && mapped.length === markers.length ? markers[marker].place![unit]! : i,
    );
    return positions.map((position) => position - positions[0]);
  });
  const length = offsets.reduce((sum, own) => sum + own.at(-1)!, 0) || 1;
  const gap = (0.15 * length) / groups.length;
  const whole = length + gap * groups.length;

  const x = new Float64Array(markers.length);
  let start = gap / 2;
  const chromosomes = groups.map(([name, members], group) => {
    members.forEach((marker, i) => (x[marker] = (start + offsets[group][i]) / whole));
    const chromosome = {
      name,
      start: (start - gap / 2) / whole,
      end: (start + offsets[group].at(-1)! + gap / 2) / whole,
    };
    start += offsets[group].at(-1)! + gap;
    return chromosome;
  });
  const curves = lods.map((lod) =>
    groups.flatMap(([chromosome, members]) =>
      inBlocks(members, Math.ceil(markers.length / MOST_POINTS)).flatMap((stretch) => {
        const highest = stretch.reduce((best, marker) => (lod[marker] > lod[best] ? marker : best));
        return stretch
          .filter((marker) => marker === highest || kept.includes(marker))
          .map((marker) => ({ marker: markers[marker].name, chromosome, x: x[marker], lod: lod[marker] }));
      }),
    ),
  );
  return { chromosomes, curves };
}

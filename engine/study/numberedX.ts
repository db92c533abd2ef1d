// Some maps call X 20 (mouse) or 23 (human), which in other species are autosomes.
import { median, range, spreadSample } from '../numerics/lists.ts';
import type { Study } from './study.ts';

/** PLINK's numbers after 23. */
const AFTER_HUMAN_X = new Map([
  ['24', 'Y'],
  ['25', 'XY'],
  ['26', 'MT'],
]);

export function withNamedX(chromosome: string, x: string | null | undefined): string {
  return chromosome === x ? 'X' : ((x === '23' ? AFTER_HUMAN_X.get(chromosome) : undefined) ?? chromosome);
}

/** The chromosome that could be X by its number, and whether it lacks heterozygotes as X does in males. */
export function findNumberedX(study: Study): { chromosome: string; likely: boolean } | undefined {
  const byChromosome = Map.groupBy(range(0, study.markers.length), (marker) => study.markers[marker].place?.chromosome);
  const last = Math.max(...[...byChromosome.keys()].slice(0, 100).map((name) => Number(name) || 0));
  const chromosome = last === 20 ? '20' : last >= 23 && last <= 26 ? '23' : '';
  if (byChromosome.has('X') || !byChromosome.has(chromosome)) return undefined;
  const heterozygosity = (markers: number[]): number => {
    const calls = spreadSample(markers, 50).flatMap((marker) => [...study.dosages(marker)].filter(Number.isFinite));
    return calls.filter((call) => Math.round(call) === 1).length / calls.length;
  };
  const usual = median([...byChromosome.values()].slice(0, 100).map(heterozygosity));
  const lack = usual - heterozygosity(byChromosome.get(chromosome)!);
  const error = Math.sqrt((usual * (1 - usual)) / study.genotyped.filter(Boolean).length);
  return { chromosome, likely: usual > 0.1 && lack > 0.3 * usual && lack > 3 * error };
}

import { normalQuantile } from '../numerics/tails.ts';

export const TRANSFORMS = ['normal', 'rank', 'none'] as const;
export type Transform = (typeof TRANSFORMS)[number];

/** Ranks from 1, with ties sharing their average. Missing values stay missing. */
export function midRanks(values: Float64Array): Float64Array {
  // Typed arrays sort natively, with NaN last, several times faster than indices sort by a comparison.
  const sorted = values.slice().sort();
  let count = sorted.length;
  while (count > 0 && Number.isNaN(sorted[count - 1])) count--;
  return values.map((value) => {
    if (Number.isNaN(value)) return NaN;
    const first = countBelow(sorted, count, value, false);
    const last = sorted[first + 1] === value ? countBelow(sorted, count, value, true) : first + 1;
    return (first + 1 + last) / 2;
  });
}

function countBelow(sorted: Float64Array, count: number, value: number, orEqual: boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The normal quantile at (rank - 0.5) / n, over the n values that are present. */
export function normalScores(values: Float64Array): Float64Array {
  const count = values.reduce((sum, value) => sum + Number(!Number.isNaN(value)), 0);
  return midRanks(values).map((rank) => (Number.isNaN(rank) ? NaN : normalQuantile((rank - 0.5) / count)));
}

export function transformed(values: Float64Array, transform: Transform): Float64Array {
  if (transform === 'none') return values;
  return transform === 'rank' ? midRanks(values) : normalScores(values);
}

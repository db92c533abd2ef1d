import { normalQuantile } from '../numerics/tails.ts';

export const TRANSFORMS = ['normal', 'rank', 'none'] as const;
export type Transform = (typeof TRANSFORMS)[number];

/** Ranks from 1, with ties sharing their average. Missing values stay missing. */
export function midRanks(values: Float64Array): Float64Array {
  // Typed arrays sort natively, with NaN last, several times faster than indices sort by a comparison.
  const sorted = values.slice().sort();
  let count = sorted.length;
  while (count > 0 && Number.isNaN(sorted[count - 1])) count--;
  const ranks = new Float64Array(values.length).fill(NaN);
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    const first = countBelow(sorted, count, values[i]);
    const last = sorted[first + 1] === values[i] ? countUpTo(sorted, count, values[i]) : first + 1;
    ranks[i] = (first + 1 + last) / 2;
  }
  return ranks;
}

// Binary searches without a branch on the comparison, which the processor could never predict.
function countBelow(sorted: Float64Array, count: number, value: number): number {
  let low = 0;
  for (let size = count; size > 1; size -= size >> 1) low += (size >> 1) * +(sorted[low + (size >> 1) - 1] < value);
  return low;
}

function countUpTo(sorted: Float64Array, count: number, value: number): number {
  let low = 0;
  for (let size = count; size > 1; size -= size >> 1) low += (size >> 1) * +(sorted[low + (size >> 1)] <= value);
  return low + 1;
}

/** By twice the rank. Most traits have the same count, so the last count's scores are kept. */
let scores = new Float64Array(0);

/** The normal quantile at (rank - 0.5) / n, over the n values that are present. */
export function normalScores(values: Float64Array): Float64Array {
  const ranks = midRanks(values);
  let count = 0;
  for (let i = 0; i < ranks.length; i++) count += +!Number.isNaN(ranks[i]);
  if (scores.length !== 2 * count + 1) scores = new Float64Array(2 * count + 1);
  for (let i = 0; i < ranks.length; i++) {
    if (!Number.isNaN(ranks[i])) ranks[i] = scores[2 * ranks[i]] ||= normalQuantile((ranks[i] - 0.5) / count);
  }
  return ranks;
}

export function transformed(values: Float64Array, transform: Transform): Float64Array {
  if (transform === 'none') return values;
  return transform === 'rank' ? midRanks(values) : normalScores(values);
}

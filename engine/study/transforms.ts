import { normalQuantile } from '../numerics/tails.ts';

export const TRANSFORMS = ['normal', 'rank', 'none'] as const;
export type Transform = (typeof TRANSFORMS)[number];

/** A bin of more values than this is sorted and searched. In a smaller one it is quicker to count. */
const CROWDED = 16;

/** How many of these sorted values lie below a value, or with `orEqual` up to it. */
function countBelow(sorted: Float64Array, start: number, end: number, value: number, orEqual: boolean): number {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low - start;
}

const BINS_A_VALUE = 4;
/** Kept between calls, since making them would take as long as the ranking. */
const kept = { starts: new Int32Array(0), bins: new Int32Array(0), binned: new Float64Array(0) };

/**
 * Ranks from 1, with ties sharing their average. Missing values stay missing. Values are dealt into even bins, so many
 * that most have one to themselves, and compared only within a bin. That takes a third of the time of sorting them all.
 */
export function midRanks(values: Float64Array): Float64Array {
  const { length } = values;
  const count = BINS_A_VALUE * length;
  if (kept.binned.length < length) {
    kept.starts = new Int32Array(count + 2);
    kept.bins = new Int32Array(length);
    kept.binned = new Float64Array(length);
  }
  const { starts, bins, binned } = kept;
  let lowest = Infinity;
  let highest = -Infinity;
  for (let i = 0; i < length; i++) {
    if (values[i] < lowest) lowest = values[i];
    if (values[i] > highest) highest = values[i];
  }
  const scale = (count - 1) / (highest - lowest);
  starts.fill(0, 0, count + 2);
  // The missing have the last bin.
  for (let i = 0; i < length; i++)
    starts[(bins[i] = Number.isNaN(values[i]) ? count : ((values[i] - lowest) * scale) | 0)]++;
  let fullest = 0;
  for (let bin = 0, end = 0; bin < count + 2; bin++) {
    fullest |= starts[bin];
    starts[bin] = end += starts[bin];
  }
  for (let i = 0; i < length; i++) binned[--starts[bins[i]]] = values[i];
  for (let bin = 0; fullest > CROWDED && bin < count; bin++)
    if (starts[bin + 1] - starts[bin] > CROWDED) binned.subarray(starts[bin], starts[bin + 1]).sort();

  const ranks = new Float64Array(length);
  for (let i = 0; i < length; i++) {
    const value = values[i];
    const start = starts[bins[i]];
    const end = starts[bins[i] + 1];
    let twice = 2 * start + 1;
    if (bins[i] === count) twice = NaN;
    else if (end - start > CROWDED)
      twice += countBelow(binned, start, end, value, false) + countBelow(binned, start, end, value, true);
    else for (let other = start; other < end; other++) twice += +(binned[other] < value) + +(binned[other] <= value);
    ranks[i] = twice / 2;
  }
  return ranks;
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

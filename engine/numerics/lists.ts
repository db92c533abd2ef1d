/** start, start + 1, ... end - 1. */
export function range(start: number, end: number): number[] {
  const numbers: number[] = [];
  for (let i = start; i < end; i++) numbers.push(i);
  return numbers;
}

export function inBlocks<T>(items: readonly T[], size: number): T[][] {
  return range(0, Math.ceil(items.length / size)).map((block) => items.slice(block * size, (block + 1) * size));
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** Orders text by character code, which unlike a locale is the same on every computer. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** At most about `most` items, evenly spread: enough to judge a list of any size by. */
export function spreadSample<T>(items: readonly T[], most: number): T[] {
  const step = Math.ceil(items.length / most);
  return items.filter((_, i) => i % step === 0);
}

/** Of the values that are not NaN. */
export function median(values: ArrayLike<number>): number {
  const sorted = Float64Array.from(values).sort();
  let count = sorted.length;
  while (count > 0 && Number.isNaN(sorted[count - 1])) count--;
  return (sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2;
}

export interface Bin {
  from: number;
  to: number;
  count: number;
}

/** Equal bins from the lowest finite value to the highest. */
export function histogram(all: Float64Array, binCount: number): Bin[] {
  const values = all.filter(Number.isFinite);
  if (values.length === 0) return [];
  const [lowest, highest] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  if (lowest === highest) return [{ from: lowest - 0.5, to: lowest + 0.5, count: values.length }];
  const width = highest / binCount - lowest / binCount;
  const bins = Array.from({ length: binCount }, (_, i) => ({
    from: lowest + i * width,
    to: lowest + (i + 1) * width,
    count: 0,
  }));
  for (const value of values) bins[Math.min(binCount - 1, Math.floor((value - lowest) / width) || 0)].count++;
  return bins;
}

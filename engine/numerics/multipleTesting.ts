import { range } from './lists.ts';

/** Benjamini-Hochberg or Benjamini-Yekutieli adjusted p-values, as log10. NaN is no test, and stays NaN. */
export function adjustLog10P(log10Ps: ArrayLike<number>, method: 'bh' | 'by'): Float64Array {
  const tested = range(0, log10Ps.length)
    .filter((i) => !Number.isNaN(log10Ps[i]))
    .sort((a, b) => log10Ps[a] - log10Ps[b]);
  const factor = tested.length * (method === 'by' ? tested.reduce((sum, _, i) => sum + 1 / (i + 1), 0) : 1);
  const adjusted = new Float64Array(log10Ps.length).fill(NaN);
  for (let rank = tested.length, least = 0; rank > 0; rank--) {
    adjusted[tested[rank - 1]] = least = Math.min(least, log10Ps[tested[rank - 1]] + Math.log10(factor / rank));
  }
  return adjusted;
}

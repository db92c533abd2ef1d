export interface FisherTest {
  /** That the overlap is this large or larger; and R's two-sided p, of all overlaps no likelier than this. */
  log10Greater: number;
  log10TwoSided: number;
}

/** Fisher's exact test of `overlap` items being both among `chosen` and among `marked`, out of `total`. */
export function fisherTest(overlap: number, chosen: number, marked: number, total: number): FisherTest {
  const lowest = Math.max(0, chosen + marked - total);
  // Each hypergeometric term follows from the one before. Logs keep the far tail.
  const logs = new Float64Array(Math.min(chosen, marked) - lowest + 1);
  for (let i = 1, k = lowest; i < logs.length; i++, k++)
    logs[i] = logs[i - 1] + Math.log(((chosen - k) * (marked - k)) / ((k + 1) * (total - chosen - marked + k + 1)));
  const logSum = (terms: Float64Array): number => {
    const largest = terms.reduce((a, b) => Math.max(a, b));
    return largest + Math.log(terms.reduce((sum, term) => sum + Math.exp(term - largest), 0));
  };
  const whole = logSum(logs);
  const log10Share = (terms: Float64Array): number => Math.min(0, (logSum(terms) - whole) / Math.LN10);
  return {
    log10Greater: log10Share(logs.subarray(overlap - lowest)),
    log10TwoSided: log10Share(logs.filter((term) => term <= logs[overlap - lowest] + 1e-7)),
  };
}

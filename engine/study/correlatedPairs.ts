import type { Workspace } from '../numerics/workspace.ts';
import { wordsPerSampleSet } from './adjustment.ts';
import type { Cohort } from './cohort.ts';
import { FEWEST_SAMPLES } from './selection.ts';

/** A block of the traits x traits matrix. Where `columns` is null, it is the pairs within `rows`. */
export interface Tile {
  rows: number[];
  columns: number[] | null;
}

const ROUNDING = 1e-9;

/** Pairs as [a, b, a, b, ...] with a < b. */
export interface ScreenedPairs {
  /** Those that may reach the bar, for the caller to settle on each pair's own samples. */
  open: ArrayLike<number>;
  /** Those proven to reach it, where the caller wanted nothing more. */
  counted: ArrayLike<number>;
}

/**
 * Bounds on the size of a pair's correlation, from the product of its stored columns. The product is the correlation
 * itself only where the two traits lack the same samples.
 */
class CorrelationBounds {
  lowest = NaN;
  highest = NaN;
  // Of the trait last measured: the share of its sum of squares that is sure to remain on the pair's samples, and the
  // most that refitting the covariates there can remove.
  private kept = NaN;
  private refitted = NaN;
  private readonly values: Float64Array;
  private readonly cohort: Cohort;

  constructor(workspace: Workspace, cohort: Cohort) {
    this.cohort = cohort;
    this.values = workspace.view(cohort.traits.columns, cohort.traits.count * cohort.covariates.stride);
  }

  measure(a: number, b: number, product: number): void {
    const { traits, covariates } = this.cohort;
    this.lowest = this.highest = Math.abs(product);
    if (traits.n[a] === covariates.sampleCount && traits.n[b] === covariates.sampleCount) return;
    const sharedSamples = traits.n[a] - this.measureLoss(a, b);
    const { kept, refitted } = this;
    this.measureLoss(b, a);
    const slack = Math.sqrt(refitted * this.refitted);
    const bounded = kept > ROUNDING && this.kept > ROUNDING && sharedSamples - covariates.rank >= FEWEST_SAMPLES;
    this.lowest -= slack;
    this.highest = bounded ? (this.highest + slack) / Math.sqrt(kept * this.kept) : 1;
  }

  /** Returns how many of a trait's samples the other lacks. */
  private measureLoss(trait: number, other: number): number {
    const { absent, leverage, n } = this.cohort.traits;
    const { sampleCount, stride } = this.cohort.covariates;
    const words = n[other] === sampleCount ? 0 : wordsPerSampleSet(sampleCount);
    let lost = 0;
    let count = 0;
    for (let word = 0; word < words; word++) {
      for (let bits = absent[other * words + word] & ~absent[trait * words + word]; bits !== 0; bits &= bits - 1) {
        const value = this.values[trait * stride + word * 32 + 31 - Math.clz32(bits & -bits)];
        lost += value * value;
        count++;
      }
    }
    const pull = count * leverage[trait];
    this.refitted = pull < 1 ? (lost * pull) / (1 - pull) : 1;
    this.kept = 1 - lost - this.refitted;
    return count;
  }
}

/** Screens a tile for correlations of `minCor` or more. A pair of which neither trait is `wanted` is only counted. */
export function screenPairs(
  workspace: Workspace,
  cohort: Cohort,
  tile: Tile,
  minCor: number,
  wanted: Uint8Array,
): ScreenedPairs {
  const { rows } = tile;
  const columns = tile.columns ?? rows;
  const { usable } = cohort.traits;
  const { stride } = cohort.covariates;
  const products = workspace.scratch(rows.length * columns.length);
  const [left, right] = [rows, columns].map((list) => workspace.columnList(cohort.traits.columns, stride, list));
  workspace.kernel.product(left, rows.length, right, columns.length, stride, products.at);

  // Open pairs fill this from the front, and counted ones from the back.
  const pairs = new Int32Array(2 * products.values.length);
  let openEnd = 0;
  let countedStart = pairs.length;
  const bounds = new CorrelationBounds(workspace, cohort);
  rows.forEach((a, i) => {
    for (let j = tile.columns ? 0 : i + 1; j < columns.length && usable[a]; j++) {
      const b = columns[j];
      bounds.measure(a, b, products.values[i * columns.length + j]);
      if (bounds.highest < minCor - ROUNDING || !usable[b]) continue;
      // A perfect correlation is a duplicate trait, which the user should hear of.
      const onlyCounted =
        !wanted[a] && !wanted[b] && bounds.lowest > minCor + ROUNDING && bounds.highest < 1 - ROUNDING;
      const at = onlyCounted ? (countedStart -= 2) : (openEnd += 2) - 2;
      pairs[at] = Math.min(a, b);
      pairs[at + 1] = Math.max(a, b);
    }
  });
  return { open: pairs.subarray(0, openEnd), counted: pairs.subarray(countedStart) };
}

import type { Workspace } from '../numerics/workspace.ts';
import { wordsPerSampleSet } from './adjustment.ts';
import type { Cohort } from './cohort.ts';
import { roughError, roughSizes, type Sizes, type SizeTable } from './roughColumns.ts';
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
  open: Int32Array;
  /** Those proven to reach it, where the caller wanted nothing more. */
  counted: Int32Array;
}

/**
 * Bounds on the size of a pair's correlation, from the rough product of its stored columns. The product is near the
 * correlation itself only where the two traits lack the same samples.
 */
class CorrelationBounds {
  lowest = NaN;
  highest = NaN;
  // Of the trait last measured: the share of its sum of squares that is sure to remain on the pair's samples, and the
  // most that refitting the covariates there can remove.
  private kept = NaN;
  private refitted = NaN;
  readonly error: number;
  private readonly values: Float64Array;
  private readonly cohort: Cohort;

  constructor(workspace: Workspace, cohort: Cohort) {
    this.cohort = cohort;
    this.error = roughError(cohort.covariates.stride);
    this.values = workspace.view(cohort.traits.columns, cohort.traits.count * cohort.covariates.stride);
  }

  measure(a: number, b: number, size: number): void {
    const { traits, covariates } = this.cohort;
    this.lowest = size - this.error;
    this.highest = size + this.error;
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

/** Gathers pairs in scratch space, of which only the part that is written takes any memory. */
class PairList {
  private readonly ends: Int32Array;
  private length = 0;

  constructor(workspace: Workspace, most: number) {
    const { buffer, byteOffset } = workspace.scratch(most, { zeroed: false }).values;
    this.ends = new Int32Array(buffer, byteOffset, 2 * most);
  }

  add(a: number, b: number): void {
    this.ends[this.length++] = Math.min(a, b);
    this.ends[this.length++] = Math.max(a, b);
  }

  copy(): Int32Array {
    return this.ends.slice(0, this.length);
  }
}

export function tileSizes(workspace: Workspace, cohort: Cohort, { rows, columns }: Tile): SizeTable {
  return roughSizes(workspace, cohort, rows, columns ?? rows);
}

/** Screens a tile for correlations of `minCor` or more. A pair of which neither trait is wanted is only counted. */
export function screenPairs(
  workspace: Workspace,
  cohort: Cohort,
  tile: Tile,
  minCor: number,
  isWanted: (trait: number) => boolean,
  table = tileSizes(workspace, cohort, tile),
): ScreenedPairs {
  const { rows } = tile;
  const columns = tile.columns ?? rows;
  const { usable, n } = cohort.traits;
  const { sampleCount } = cohort.covariates;

  const bounds = new CorrelationBounds(workspace, cohort);
  const wanted = Uint8Array.from(columns, (trait) => Number(isWanted(trait)));
  const allComplete = columns.every((trait) => n[trait] === sampleCount);
  const [open, counted] = [0, 1].map(() => new PairList(workspace, rows.length * columns.length));
  const screenRow = (a: number, { at, values: sizes }: Sizes, from: number): void => {
    const aWanted = isWanted(a);
    // With nothing missing, the kernel can leap to the few that are worth a look.
    const least = n[a] === sampleCount ? minCor - 2 * bounds.error : 0;
    for (let j = from; j < columns.length; j++) {
      if (sizes[j] < least) {
        if (allComplete) j = workspace.kernel.nextAtLeast(at, j, columns.length, least);
        if (j >= columns.length || (!allComplete && n[columns[j]] === sampleCount)) continue;
      }
      const b = columns[j];
      bounds.measure(a, b, sizes[j]);
      if (bounds.highest < minCor - ROUNDING || !usable[b]) continue;
      // A perfect correlation is a duplicate trait, which the user should hear of.
      const onlyCounted = !aWanted && !wanted[j] && bounds.lowest > minCor + ROUNDING && bounds.highest < 1 - ROUNDING;
      (onlyCounted ? counted : open).add(a, b);
    }
  };
  rows.forEach((a, i) => usable[a] && screenRow(a, table.row(i), tile.columns ? 0 : i + 1));
  return { open: open.copy(), counted: counted.copy() };
}

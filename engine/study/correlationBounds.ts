import type { Workspace } from '../numerics/workspace.ts';
import { wordsPerSampleSet } from './adjustment.ts';
import type { Cohort } from './cohort.ts';
import { roughError } from './roughColumns.ts';
import { FEWEST_SAMPLES } from './selection.ts';

export const ROUNDING = 1e-9;
/** A tenth of normal values have a square above this. Any level gives a true bound, and this one a close one. */
const LARGE_SQUARE = 2.7;

/** The most that refitting the covariates can remove of a trait that has lost this much, on samples with this leverage. */
function mostRefitted(lost: number, pull: number): number {
  return pull < 1 ? (lost * pull) / (1 - pull) : 1;
}

/**
 * Bounds on the size of a pair's correlation, from the rough product of its stored columns. The product is near the
 * correlation itself only where the two traits lack the same samples.
 */
export class CorrelationBounds {
  lowest = NaN;
  highest = NaN;
  // Of the trait last measured: the share of its sum of squares that is sure to remain on the pair's samples, and the
  // most that refitting the covariates there can remove.
  private kept = NaN;
  private refitted = NaN;
  private readonly error: number;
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
    this.refitted = mostRefitted(lost, count * leverage[trait]);
    this.kept = 1 - lost - this.refitted;
    return count;
  }
}

/**
 * The sizes below which a product cannot come from a correlation of `minCor`, whichever samples its traits lack. They
 * suppose that each trait lacks the other's most extreme values, so few pairs need their own bounds.
 */
export class Bars {
  private readonly byGaps = new Map<number, number>();
  private readonly workspace: Workspace;
  private readonly cohort: Cohort;
  private readonly columns: number[];
  private readonly minCor: number;
  /** The worst among the traits: the largest square, the sum of squares' excess over `level`, and the leverage. */
  private readonly worst = { square: 0, excess: 0, leverage: 0 };
  private readonly level: number;

  constructor(workspace: Workspace, cohort: Cohort, rows: number[], columns: number[], minCor: number) {
    this.workspace = workspace;
    this.cohort = cohort;
    this.columns = columns;
    this.minCor = minCor;
    const { n, usable } = cohort.traits;
    const { sampleCount } = cohort.covariates;
    this.level = LARGE_SQUARE / sampleCount;
    const all = rows.concat(columns).filter((trait) => usable[trait]);
    if (all.some((trait) => n[trait] < sampleCount)) for (const trait of all) this.allowFor(trait);
  }

  /** Where the bars of a row's pairs lie in scratch space, as floats. */
  of(row: number): number {
    const { traits, covariates } = this.cohort;
    return this.byGaps.getOrInsertComputed(covariates.sampleCount - traits.n[row], (gaps) => {
      const { at, values } = this.workspace.scratch(Math.ceil(this.columns.length / 2) + 2);
      const bars = new Float32Array(values.buffer, values.byteOffset, this.columns.length);
      this.columns.forEach((column, j) => (bars[j] = this.bar(gaps, covariates.sampleCount - traits.n[column])));
      return at;
    });
  }

  private allowFor(trait: number): void {
    const { worst, level } = this;
    const { traits, covariates } = this.cohort;
    const values = this.workspace.view(traits.columns + trait * covariates.stride, covariates.sampleCount);
    let [largest, twiceExcess] = [0, 0];
    for (let sample = 0; sample < values.length; sample++) {
      const square = values[sample] * values[sample];
      if (square > largest) largest = square;
      twiceExcess += square - level + Math.abs(square - level);
    }
    worst.square = Math.max(worst.square, largest);
    worst.excess = Math.max(worst.excess, twiceExcess / 2);
    worst.leverage = Math.max(worst.leverage, traits.leverage[trait]);
  }

  private mostLost(gaps: number): number {
    return Math.min(gaps * this.worst.square, gaps * this.level + this.worst.excess);
  }

  private bar(gaps: number, othersGaps: number): number {
    const [lost, othersLost] = [this.mostLost(othersGaps), this.mostLost(gaps)];
    const refitted = mostRefitted(lost, othersGaps * this.worst.leverage);
    const othersRefitted = mostRefitted(othersLost, gaps * this.worst.leverage);
    const kept = Math.max(0, 1 - lost - refitted) * Math.max(0, 1 - othersLost - othersRefitted);
    const error = roughError(this.cohort.covariates.stride);
    return this.minCor * Math.sqrt(kept) - Math.sqrt(refitted * othersRefitted) - 2 * error;
  }
}

import type { Block, Workspace } from '../numerics/workspace.ts';

/** The covariates of a set of samples, as orthonormal columns in kernel memory. The first is the intercept. */
export interface CovariateBasis {
  sampleCount: number;
  stride: number;
  /** A column of ones, and the basis itself. */
  everyone: number;
  basis: number;
  rank: number;
}

/** Of a column of length 1, less than this left over means that the covariates explain all of it. */
export const NOTHING_LEFT = 1e-12;

/** The number of 32-bit words that hold one bit a sample. */
export function wordsPerSampleSet(sampleCount: number): number {
  return Math.ceil(sampleCount / 32);
}

/** Regresses the covariates out of columns, on whichever samples are currently chosen. */
export class Adjustment {
  /** The samples in use, and how many covariates (intercept included) are distinct among them. */
  n = 0;
  rank = 0;
  readonly mask: Block;
  readonly basis: Block;
  private readonly workspace: Workspace;
  private readonly covariates: CovariateBasis;
  private readonly absent: Int32Array;

  constructor(workspace: Workspace, covariates: CovariateBasis) {
    this.workspace = workspace;
    this.covariates = covariates;
    this.mask = workspace.scratch(covariates.stride);
    this.basis = workspace.scratch(covariates.stride * covariates.rank);
    this.absent = new Int32Array(wordsPerSampleSet(covariates.sampleCount)).fill(-1);
  }

  /** The sample size that tests use: each covariate costs one sample. */
  get adjustedN(): number {
    return this.n - Math.max(0, this.rank - 1);
  }

  /** Chooses the samples that are absent from neither of two bit sets in `sets`, and says whether that changed them. */
  useSamples(sets: Int32Array, first: number, second: number): boolean {
    const { absent, mask, basis, covariates } = this;
    let changed = false;
    for (let word = 0; word < absent.length; word++) {
      const union = sets[first * absent.length + word] | sets[second * absent.length + word];
      // Only the samples whose state differs are touched: neighbouring pairs mostly lack the same ones.
      for (let flipped = union ^ absent[word]; flipped !== 0; flipped &= flipped - 1) {
        const sample = word * 32 + 31 - Math.clz32(flipped & -flipped);
        if (sample >= covariates.sampleCount) break;
        mask.values[sample] = 1 - mask.values[sample];
        this.n += mask.values[sample] === 1 ? 1 : -1;
        changed = true;
      }
      absent[word] = union;
    }
    if (!changed) return false;
    // A covariate can turn redundant here, as a batch does for a trait that was never measured in it.
    this.rank = 0;
    for (let k = 0; k < covariates.rank; k++) {
      if (this.adjust(basis.at + this.rank * covariates.stride, covariates.basis + k * covariates.stride)) this.rank++;
    }
    return true;
  }

  /** Lists the samples that are not in use, in scratch space, as 32-bit integers. */
  listAbsent(): { at: number; count: number } {
    const count = this.covariates.sampleCount - this.n;
    const { at, values } = this.workspace.scratch(Math.ceil(count / 2), { zeroed: false });
    const list = new Int32Array(values.buffer, values.byteOffset, count);
    for (let sample = 0, end = 0; end < count; sample++) if (this.mask.values[sample] === 0) list[end++] = sample;
    return { at, count };
  }

  /** Writes the unit-length residual of a unit-length column, and says whether anything was left of it. */
  adjust(target: number, source: number): boolean {
    return this.shareLeft(target, source) > 0;
  }

  /** The same, returning the sum of squares that was left. */
  shareLeft(target: number, source: number): number {
    const { mask, basis, rank, covariates } = this;
    return this.workspace.kernel.residual(target, source, mask.at, basis.at, rank, covariates.stride, NOTHING_LEFT);
  }

  /** Adjusts adjacent columns and makes them orthonormal. One that adds nothing becomes zero; the rest are counted. */
  orthonormalise(target: number, source: number, count: number): number {
    const { stride } = this.covariates;
    let rank = 0;
    for (let k = 0; k < count; k++) {
      const column = target + k * stride;
      const varies = this.adjust(column, source + k * stride);
      if (
        varies &&
        (k === 0 || this.workspace.kernel.residual(column, column, this.mask.at, target, k, stride, NOTHING_LEFT) > 0)
      )
        rank++;
    }
    return rank;
  }

  /** The most that any one sample pulls the covariates' fit toward itself. */
  largestLeverage(): number {
    const { sampleCount, stride } = this.covariates;
    let largest = 0;
    for (let sample = 0; sample < sampleCount; sample++) {
      let leverage = 0;
      for (let k = 0; k < this.rank; k++) leverage += this.basis.values[k * stride + sample] ** 2;
      largest = Math.max(largest, leverage);
    }
    return largest;
  }
}

/** Centres values and scales them to length 1, so that "nothing left" means the same in any unit. NaN becomes 0. */
export function standardise(values: Float64Array, target: Float64Array): void {
  let count = 0,
    sum = 0,
    lowest = Infinity,
    highest = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    count++;
    sum += values[i];
    if (values[i] < lowest) lowest = values[i];
    if (values[i] > highest) highest = values[i];
  }
  target.fill(0);
  if (!(highest > lowest)) return;
  const centre = sum / count;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    if (!Number.isNaN(values[i])) target[i] = (values[i] - centre) / (highest - lowest);
    squares += target[i] ** 2;
  }
  const scale = 1 / Math.sqrt(squares);
  for (let i = 0; i < values.length; i++) target[i] *= scale;
}

/** Makes an orthonormal basis of the intercept and these covariates, and lists those that added nothing. */
export function createCovariateBasis(
  workspace: Workspace,
  sampleCount: number,
  stride: number,
  columns: Float64Array[],
): { covariates: CovariateBasis; redundant: number[] } {
  const everyone = workspace.permanent(stride);
  everyone.values.fill(1, 0, sampleCount);
  const basis = workspace.permanent(stride * (columns.length + 1));
  basis.values.fill(1 / Math.sqrt(sampleCount), 0, sampleCount);
  let rank = 1;
  const redundant: number[] = [];
  columns.forEach((values, index) => {
    const at = basis.at + rank * stride;
    standardise(values, workspace.view(at, stride));
    if (workspace.kernel.residual(at, at, everyone.at, basis.at, rank, stride, NOTHING_LEFT) > 0) rank++;
    else redundant.push(index);
  });
  return { covariates: { sampleCount, stride, everyone: everyone.at, basis: basis.at, rank }, redundant };
}

import type { Workspace } from '../numerics/workspace.ts';
import { wordsPerSampleSet } from './adjustment.ts';
import type { Cohort } from './cohort.ts';

/** A block of the traits x traits matrix. Where `columns` is null, it is the pairs within `rows`. */
export interface Tile {
  rows: number[];
  columns: number[] | null;
}

const ROUNDING = 1e-9;

/**
 * The pairs of a tile whose correlation may reach `minCor`, as [a, b, a, b, ...] with a < b.
 *
 * The matrix product is the correlation itself only where two traits lack the same samples. Elsewhere this keeps a pair
 * unless a bound proves it too weak, and the caller settles it on the pair's own samples.
 */
export function candidatePairs(
  workspace: Workspace,
  { traits, covariates }: Cohort,
  tile: Tile,
  minCor: number,
): number[] {
  const { rows } = tile;
  const columns = tile.columns ?? rows;
  const { stride, sampleCount } = covariates;
  const products = workspace.scratch(rows.length * columns.length);
  const left = workspace.columnList(traits.columns, stride, rows);
  const right = workspace.columnList(traits.columns, stride, columns);
  workspace.kernel.product(left, rows.length, right, columns.length, stride, products.at);

  const values = workspace.view(traits.columns, traits.count * stride);
  const { absent, leverage, usable, n } = traits;
  const words = wordsPerSampleSet(sampleCount);
  // For each trait of the pair: the share of its sum of squares in the samples that the other lacks, and the most that
  // refitting the covariates without those samples can remove besides.
  const lost = new Float64Array(2);
  const refitted = new Float64Array(2);
  const measureLoss = (side: number, trait: number, other: number): void => {
    let squares = 0;
    let count = 0;
    for (let word = 0; word < words; word++) {
      for (let bits = absent[other * words + word] & ~absent[trait * words + word]; bits !== 0; bits &= bits - 1) {
        const value = values[trait * stride + word * 32 + 31 - Math.clz32(bits & -bits)];
        squares += value * value;
        count++;
      }
    }
    const pull = count * leverage[trait];
    lost[side] = squares;
    refitted[side] = pull < 1 ? (squares * pull) / (1 - pull) : 1;
  };

  const pairs: number[] = [];
  const least = minCor - ROUNDING;
  for (let i = 0; i < rows.length; i++) {
    const a = rows[i];
    if (!usable[a]) continue;
    for (let j = tile.columns ? 0 : i + 1; j < columns.length; j++) {
      const b = columns[j];
      const product = Math.abs(products.values[i * columns.length + j]);
      if (product < least) {
        if (n[a] === sampleCount && n[b] === sampleCount) continue;
        measureLoss(0, a, b);
        measureLoss(1, b, a);
        const keptA = 1 - lost[0] - refitted[0];
        const keptB = 1 - lost[1] - refitted[1];
        const most = product + Math.sqrt(refitted[0] * refitted[1]);
        if (keptA > 0 && keptB > 0 && most * most < least * least * keptA * keptB) continue;
      }
      if (usable[b]) pairs.push(Math.min(a, b), Math.max(a, b));
    }
  }
  return pairs;
}

import type { Workspace } from '../numerics/workspace.ts';
import type { Cohort } from './cohort.ts';
import { Bars, CorrelationBounds, ROUNDING } from './correlationBounds.ts';
import { roughSizes, type Sizes, type SizeTable } from './roughColumns.ts';

/** A block of the traits x traits matrix. Where `columns` is null, it is the pairs within `rows`. */
export interface Tile {
  rows: number[];
  columns: number[] | null;
}

/** Pairs as [a, b, a, b, ...] with a < b. */
export interface ScreenedPairs {
  /** Those that may reach the bar, for the caller to settle on each pair's own samples. */
  open: Int32Array;
  /** Those proven to reach it, where the caller wanted nothing more. */
  counted: Int32Array;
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
  const { usable } = cohort.traits;

  const bounds = new CorrelationBounds(workspace, cohort);
  const wanted = Uint8Array.from(columns, (trait) => Number(isWanted(trait)));
  const bars = new Bars(workspace, cohort, rows, columns, minCor);
  const [open, counted] = [0, 1].map(() => new PairList(workspace, rows.length * columns.length));
  const screenRow = (a: number, { at, values: sizes }: Sizes, from: number): void => {
    const aWanted = isWanted(a);
    const own = bars.of(a);
    for (let j = from; (j = workspace.kernel.nextAtItsBar(at, j, columns.length, own)) < columns.length; j++) {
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

// Traits as 16-bit integers, for sifting hundreds of millions of correlations. No reported score rests on them.
import type { Workspace } from '../numerics/workspace.ts';
import type { Cohort } from './cohort.ts';

/** A rough column takes this share of a column's room. */
const ROOM = 1 / 4;

/** The most that the product of two rough columns can be out by, with the rounding to a float. */
export function roughError(stride: number): number {
  return Math.sqrt(stride) / 32767 + 1e-5;
}

/** Returns where the rough forms of these adjacent columns start. */
export function roughen(
  workspace: Workspace,
  columns: number,
  count: number,
  stride: number,
  keep: 'permanent' | 'scratch',
): number {
  const { at } = workspace[keep](count * stride * ROOM);
  workspace.kernel.roughen(at, columns, count, stride);
  return at;
}

export function roughColumn(rough: number, stride: number, trait: number): number {
  return rough + trait * stride * ROOM;
}

/** One trait's products with many, without their signs. `at` is for the kernel. */
export interface Sizes {
  at: number;
  values: Float32Array;
}

/** It lasts as long as scratch space does. */
export interface SizeTable {
  at: number;
  rows: number;
  columns: number;
  row: (row: number) => Sizes;
}

function createSizeTable(workspace: Workspace, rows: number, columns: number): SizeTable {
  const [height, width] = [rows, columns].map((count) => Math.ceil(count / 4) * 4);
  // A search reads up to three floats past the end.
  const { at, values } = workspace.scratch((height * width) / 2 + 2, { zeroed: false });
  const floats = new Float32Array(values.buffer, values.byteOffset, height * width);
  return {
    at,
    rows,
    columns,
    row: (row) => ({ at: at + (row * width) / 2, values: floats.subarray(row * width, row * width + columns) }),
  };
}

/** The sizes of the rough products of two lists of traits. */
export function roughSizes(
  workspace: Workspace,
  { rough, covariates: { stride } }: Cohort,
  rows: ArrayLike<number>,
  columns: ArrayLike<number>,
): SizeTable {
  const [left, right] = [rows, columns].map((traits) => workspace.columnList(rough, stride * ROOM, traits));
  const table = createSizeTable(workspace, rows.length, columns.length);
  workspace.kernel.roughSizes(left, rows.length, right, columns.length, stride, table.at);
  return table;
}

/** A copy whose rows are the table's columns. */
export function byColumn(workspace: Workspace, { at, rows, columns }: SizeTable): SizeTable {
  const turned = createSizeTable(workspace, columns, rows);
  workspace.kernel.transpose(at, rows, columns, turned.at);
  return turned;
}

// Traits as 16-bit integers, for sifting hundreds of millions of correlations. No reported score rests on them.
import type { Workspace } from '../numerics/workspace.ts';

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

export function roughList(workspace: Workspace, rough: number, stride: number, traits: ArrayLike<number>): number {
  return workspace.columnList(rough, stride * ROOM, traits);
}

/** One trait's products with many, without their signs. `at` is for the kernel. */
export interface Sizes {
  at: number;
  values: Float32Array;
}

/** The sizes of the products of two lists of rough columns, by row. They last as long as scratch space does. */
export function roughSizes(
  workspace: Workspace,
  stride: number,
  [left, rows]: number[],
  [right, columns]: number[],
): (row: number) => Sizes {
  const width = Math.ceil(columns / 4) * 4;
  // A search reads up to three floats past the end.
  const { at, values } = workspace.scratch((rows * width) / 2 + 2, { zeroed: false });
  workspace.kernel.roughSizes(left, rows, right, columns, stride, at);
  return (row) => ({
    at: at + (row * width) / 2,
    values: new Float32Array(values.buffer, values.byteOffset + 4 * row * width, columns),
  });
}

import { averageLinkageInPlace, triangleIndex, type Merge } from '../numerics/clustering.ts';
import { inBlocks } from '../numerics/lists.ts';
import type { Workspace } from '../numerics/workspace.ts';
import type { TraitMatrix } from '../study/traitMatrix.ts';

const BLOCK = 240;

/** Clusters traits by average linkage on 1 - |r|. A missing value counts as the trait's mean. */
export function traitTree(workspace: Workspace, stride: number, matrix: TraitMatrix, traits: number[]): Merge[] {
  const distances = new Float64Array((traits.length * (traits.length - 1)) / 2);
  inBlocks(traits, BLOCK).forEach((rows, block) =>
    workspace.withScratch(() => {
      const columns = traits.slice(0, (block + 1) * BLOCK);
      const products = workspace.scratch(rows.length * columns.length);
      const [left, right] = [rows, columns].map((list) => workspace.columnList(matrix.columns, stride, list));
      workspace.product(left, rows.length, right, columns.length, stride, products.at);
      for (let row = 0, i = block * BLOCK; row < rows.length; row++, i++) {
        for (let j = 0; j < i; j++)
          distances[triangleIndex(i, j)] = 1 - Math.abs(products.values[row * columns.length + j]);
      }
    }),
  );
  return averageLinkageInPlace(distances, traits.length);
}

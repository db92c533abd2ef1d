import { EigenvalueDecomposition } from 'ml-matrix';
import { range } from './lists.ts';
import { Random } from './random.ts';
import { paddedLength, type Block, type Workspace } from './workspace.ts';

/** Row i, column j: the sum, over `count` variables, of sample i's value times sample j's. In scratch space. */
export function sampleProducts(
  workspace: Workspace,
  sampleCount: number,
  count: number,
  valuesOf: (variable: number) => ArrayLike<number>,
): Block {
  const products = workspace.scratch(sampleCount ** 2);
  workspace.withScratch(() => {
    const stride = paddedLength(count);
    const { at, values } = workspace.scratch(sampleCount * stride);
    for (let variable = 0; variable < count; variable++) {
      const own = valuesOf(variable);
      for (let sample = 0; sample < sampleCount; sample++) values[sample * stride + variable] = own[sample];
    }
    const list = workspace.adjacentList(at, stride, sampleCount);
    workspace.product(list, sampleCount, list, sampleCount, stride, products.at);
  });
  return products;
}

export interface Component {
  /** Of length 1, with its largest element positive. */
  vector: Float64Array;
  value: number;
}

function dot(x: Float64Array, y: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i] * y[i];
  return sum;
}

function addMultiple(target: Float64Array, factor: number, x: Float64Array): void {
  for (let i = 0; i < x.length; i++) target[i] += factor * x[i];
}

/**
 * The leading eigenvectors of a matrix of products, by Lanczos iteration with full reorthogonalisation. Fewer come back
 * if its rank is lower. The cost grows with the square of the size, where a full decomposition's grows with the cube.
 */
export function leadingComponents(products: Float64Array, size: number, count: number): Component[] {
  const random = new Random(1, 'components');
  const [basis, diagonal, beside] = [[] as Float64Array[], [] as number[], [] as number[]];
  let next = new Float64Array(size).map(() => random.normal());
  for (let length = Math.sqrt(dot(next, next)); basis.length < Math.min(size, 4 * count + 80);) {
    const current = next.map((value) => value / length);
    basis.push(current);
    next = current.map((_, row) => dot(products.subarray(row * size, (row + 1) * size), current));
    diagonal.push(dot(next, current));
    for (const earlier of [...basis, ...basis]) addMultiple(next, -dot(next, earlier), earlier);
    beside.push((length = Math.sqrt(dot(next, next))));
    if (!(length > 1e-10 * Math.max(...diagonal))) break;
  }
  const tridiagonal = diagonal.map((value, i) =>
    diagonal.map((_, j) => (i === j ? value : Math.abs(i - j) === 1 ? beside[Math.min(i, j)] : 0)),
  );
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(tridiagonal, { assumeSymmetric: true });
  const leading = range(0, basis.length)
    .filter((k) => realEigenvalues[k] > 1e-9 * Math.max(...realEigenvalues))
    .sort((a, b) => realEigenvalues[b] - realEigenvalues[a]);
  return leading.slice(0, count).map((k) => {
    const vector = new Float64Array(size);
    basis.forEach((column, i) => addMultiple(vector, eigenvectorMatrix.get(i, k), column));
    const sign = Math.sign(vector.reduce((most, value) => (Math.abs(value) > Math.abs(most) ? value : most)));
    return { vector: vector.map((value) => sign * value), value: realEigenvalues[k] };
  });
}

/** The leading components of columns in kernel memory, each a value a sample, by way of the smaller matrix of products. */
export function columnComponents(
  workspace: Workspace,
  columns: number[],
  { sampleCount, stride }: { sampleCount: number; stride: number },
  count: number,
): Float64Array[] {
  const valuesOf = (i: number): Float64Array => workspace.view(columns[i], sampleCount);
  return workspace.withScratch(() => {
    if (sampleCount <= columns.length) {
      const products = sampleProducts(workspace, sampleCount, columns.length, valuesOf);
      return leadingComponents(products.values, sampleCount, count).map(({ vector }) => vector);
    }
    const [list, products] = [workspace.columnList(0, 1, columns), workspace.scratch(columns.length ** 2)];
    workspace.product(list, columns.length, list, columns.length, stride, products.at);
    return leadingComponents(products.values, columns.length, count).map(({ vector, value }) => {
      const scores = new Float64Array(sampleCount);
      vector.forEach((weight, i) => addMultiple(scores, weight / Math.sqrt(value), valuesOf(i)));
      return scores;
    });
  });
}

// Slow, plain statistics for checking the fast ones. Nothing here shares code with the engine.
import { Matrix, pseudoInverse, SingularValueDecomposition } from 'ml-matrix';
import { expect } from 'vitest';

export function expectNear(actual, expected, tolerance = 1e-9, label = '') {
  expect(Math.abs(actual - expected), `${label} ${actual} against ${expected}`).toBeLessThanOrEqual(
    tolerance * Math.max(1, Math.abs(expected)),
  );
}

export function pearson(x, y) {
  const meanOf = (values) => values.reduce((a, b) => a + b) / values.length;
  const centred = (values, centre = meanOf(values)) => Array.from(values as number[], (value) => value - centre);
  const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
  const [a, b] = [centred(x), centred(y)];
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/** Least squares on an intercept and these columns, over the given rows. */
export function regression(columns, rows) {
  const design = new Matrix(rows.map((row) => [1, ...columns.map((column) => column[row])]));
  const inverse = pseudoInverse(design, 1e-10);
  return {
    rank: new SingularValueDecomposition(design).diagonal.filter((value) => value > 1e-8).length,
    residuals(values) {
      const y = Matrix.columnVector(rows.map((row) => values[row]));
      return Matrix.sub(y, design.mmul(inverse.mmul(y))).to1DArray();
    },
  };
}

export function correlationsOf(matrix) {
  return { r: (i, j) => matrix[i][j] };
}

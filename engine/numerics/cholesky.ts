// Solvers for the few-by-few matrices of one pair. They allocate nothing, because they run millions of times.

/** A variance below this, out of 1, means that a variable merely repeats the others. */
export const SINGULAR = 1e-10;

/**
 * Replaces the lower triangle of a symmetric matrix (rows `width` apart) by its Cholesky factor.
 * Returns the determinant, or 0 if the matrix is singular.
 */
export function choleskyInPlace(matrix: Float64Array, size: number, width: number): number {
  let determinant = 1;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = matrix[i * width + j];
      for (let k = 0; k < j; k++) rest -= matrix[i * width + k] * matrix[j * width + k];
      if (j < i) {
        matrix[i * width + j] = rest / matrix[j * width + j];
      } else {
        if (!(rest > SINGULAR)) return 0;
        determinant *= rest;
        matrix[i * width + i] = Math.sqrt(rest);
      }
    }
  }
  return determinant;
}

/** Solves L x = b in place, for the vector whose entries lie `step` apart from `start`. */
export function forwardSolveInPlace(
  factor: Float64Array,
  size: number,
  width: number,
  vector: Float64Array,
  start = 0,
  step = 1,
): void {
  for (let i = 0; i < size; i++) {
    let rest = vector[start + i * step];
    for (let k = 0; k < i; k++) rest -= factor[i * width + k] * vector[start + k * step];
    vector[start + i * step] = rest / factor[i * width + i];
  }
}

/** Solves L' x = b in place. */
export function backSolveInPlace(factor: Float64Array, size: number, width: number, vector: Float64Array): void {
  for (let i = size - 1; i >= 0; i--) {
    for (let k = i + 1; k < size; k++) vector[i] -= factor[k * width + i] * vector[k];
    vector[i] /= factor[i * width + i];
  }
}

export function dotProduct(x: Float64Array, y: Float64Array, size: number): number {
  let sum = 0;
  for (let i = 0; i < size; i++) sum += x[i] * y[i];
  return sum;
}

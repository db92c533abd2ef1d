// Paths and fit indices, defined as R's sem package defines them. Only opened or exported edges need this detail.
import { CholeskyDecomposition, inverse, Matrix } from 'ml-matrix';
import { log10ChiSquareTail, log10NormalTwoSided } from '../numerics/tails.ts';
import type { Correlations } from '../numerics/correlations.ts';

/** An arrow, or with `twoWay` a residual covariance. Estimates are standardised. */
export interface Coefficient {
  from: number;
  to: number;
  twoWay: boolean;
  estimate: number;
  se: number;
  z: number;
  log10P: number;
}

export interface ModelFit {
  chiSquare: number;
  df: number;
  log10P: number;
  freeParameters: number;
  baselineChiSquare: number;
  rmsea: number;
  cfi: number;
  srmr: number;
  aic: number;
  bic: number;
  coefficients: Coefficient[];
}

/** One variable's regression. The paths are least squares unless given. */
export interface Equation {
  child: number;
  parents: number[];
  paths?: number[];
}

export interface PathModel {
  /** Sets of markers: free to covary within a set, and not between sets. */
  anchorSets: number[][];
  equations: Equation[];
  /** Whether the residuals of the two equations covary. */
  correlatedResiduals?: boolean;
}

export function submatrix(correlations: Correlations, rows: number[], columns: number[] = rows): Matrix {
  return new Matrix(rows.map((i) => columns.map((j) => correlations.r(i, j))));
}

export function logDeterminant(matrix: Matrix): number {
  const diagonal = new CholeskyDecomposition(matrix).lowerTriangularMatrix.diag();
  return diagonal.reduce((sum, entry) => sum + 2 * Math.log(entry), 0);
}

export function leastSquares(correlations: Correlations, child: number, parents: number[]): number[] {
  if (parents.length === 0) return [];
  return new CholeskyDecomposition(submatrix(correlations, parents))
    .solve(submatrix(correlations, parents, [child]))
    .to1DArray();
}

function coefficient(from: number, to: number, twoWay: boolean, estimate: number, variance: number): Coefficient {
  const se = Math.sqrt(variance);
  return { from, to, twoWay, estimate, se, z: estimate / se, log10P: log10NormalTwoSided(estimate / se) };
}

/** Everything reported about a model whose chi-square is known. */
export function describeModel(correlations: Correlations, n: number, model: PathModel, chiSquare: number): ModelFit {
  const { anchorSets, equations, correlatedResiduals } = model;
  const variables = [...anchorSets.flat(), ...equations.map(({ child }) => child)];
  const at = (variable: number): number => variables.indexOf(variable);
  const m = variables.length;
  const observed = submatrix(correlations, variables);

  // Each row of `toResiduals` takes a variable to what its parents leave of it.
  const toResiduals = Matrix.eye(m);
  for (const { child, parents, paths = leastSquares(correlations, child, parents) } of equations) {
    parents.forEach((parent, i) => toResiduals.set(at(child), at(parent), -paths[i]));
  }
  const residuals = toResiduals.mmul(observed).mmul(toResiduals.transpose());
  const children = equations.map(({ child }) => child);
  const freeGroups = [...anchorSets, ...(correlatedResiduals ? [children] : children.map((child) => [child]))];
  const free = Matrix.zeros(m, m);
  for (const group of freeGroups.map((members) => members.map(at))) {
    for (const i of group) for (const j of group) free.set(i, j, residuals.get(i, j));
  }
  const fromResiduals = inverse(toResiduals);
  const implied = fromResiduals.mmul(free).mmul(fromResiduals.transpose());

  const coefficients: Coefficient[] = [];
  let unshared = 1;
  if (correlatedResiduals) {
    const [a, b] = children.map(at);
    const variances = free.get(a, a) * free.get(b, b);
    unshared = 1 - free.get(a, b) ** 2 / variances;
    coefficients.push(
      coefficient(children[0], children[1], true, free.get(a, b), (variances + free.get(a, b) ** 2) / (n - 1)),
    );
  }
  for (const { child, parents } of equations.filter((equation) => equation.parents.length > 0)) {
    const precision = inverse(implied.selection(parents.map(at), parents.map(at)));
    parents.forEach((parent, i) => {
      const variance = (free.get(at(child), at(child)) * unshared * precision.get(i, i)) / (n - 1);
      coefficients.push(coefficient(parent, child, false, -toResiduals.get(at(child), at(parent)), variance));
    });
  }

  const moments = (m * (m + 1)) / 2;
  const freeParameters =
    freeGroups.reduce((sum, { length }) => sum + (length * (length + 1)) / 2, 0) +
    equations.reduce((sum, { parents }) => sum + parents.length, 0);
  const df = moments - freeParameters;
  const baselineChiSquare = -(n - 1) * logDeterminant(observed);
  const excess = Math.max(chiSquare - df, 0);
  let squares = 0;
  for (let i = 0; i < m; i++) for (let j = 0; j <= i; j++) squares += (observed.get(i, j) - implied.get(i, j)) ** 2;
  return {
    chiSquare,
    df,
    log10P: log10ChiSquareTail(chiSquare, df),
    freeParameters,
    baselineChiSquare,
    rmsea: excess === 0 ? 0 : Math.sqrt(excess / (df * (n - 1))),
    cfi: excess === 0 ? 1 : 1 - excess / Math.max(excess, baselineChiSquare - (moments - m)),
    srmr: Math.sqrt(squares / moments),
    aic: chiSquare + 2 * freeParameters,
    bic: chiSquare - df * Math.log(n),
    coefficients,
  };
}

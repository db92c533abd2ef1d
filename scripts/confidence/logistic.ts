import { Matrix, solve } from 'ml-matrix';

/** One observation: its outcome, and its predictors that are not zero. */
export interface Observation {
  outcome: boolean;
  columns: number[];
  values: number[];
}

const ROUNDS = 12;

export function probability({ columns, values }: Observation, weights: number[]): number {
  return 1 / (1 + Math.exp(-columns.reduce((sum, column, i) => sum + weights[column] * values[i], 0)));
}

/** Logistic regression by Newton's method, less half of w'Pw for this penalty P. */
export function fitLogistic(observations: Observation[], penalty: Matrix): number[] {
  let weights = Matrix.zeros(penalty.rows, 1);
  for (let round = 0; round < ROUNDS; round++) {
    const current = weights.to1DArray();
    const [slope, curvature] = [penalty.mmul(weights).neg().to1DArray(), penalty.to2DArray()];
    for (const observation of observations) {
      const { outcome, columns, values } = observation;
      const p = probability(observation, current);
      for (let i = 0; i < columns.length; i++) {
        slope[columns[i]] += (Number(outcome) - p) * values[i];
        const row = curvature[columns[i]];
        for (let j = 0; j < columns.length; j++) row[columns[j]] += p * (1 - p) * values[i] * values[j];
      }
    }
    weights = weights.add(solve(curvature, Matrix.columnVector(slope)));
  }
  return weights.to1DArray();
}

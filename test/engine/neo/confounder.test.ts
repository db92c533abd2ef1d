import { determinant, inverse, Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { fitPair } from '../../../engine/neo/modelDetail.ts';
import { range } from '../../../engine/numerics/lists.ts';
import { Random } from '../../../engine/numerics/random.ts';
import { correlationsOf, pearson } from '../../support/naive.ts';

/** Iterated generalised least squares on the raw matrix: another algorithm for the same likelihood. */
function seeminglyUnrelated(R, ma, mb, a, b, start) {
  const terms = [...ma.map((m) => [m, 0]), ...mb.map((m) => [m, 1])];
  let psi = new Matrix(start);
  for (let round = 0, last = Infinity; round < 3000; round++) {
    const W = inverse(psi);
    const lhs = new Matrix(terms.map(([i, e]) => terms.map(([j, f]) => W.get(e, f) * R[i][j])));
    const paths = solve(
      lhs,
      Matrix.columnVector(terms.map(([i, e]) => W.get(e, 0) * R[i][a] + W.get(e, 1) * R[i][b])),
    ).to1DArray();
    const toResiduals = Matrix.zeros(2, R.length).set(0, a, 1).set(1, b, 1);
    terms.forEach(([m, e], k) => toResiduals.set(e, m, -paths[k]));
    psi = toResiduals.mmul(new Matrix(R)).mmul(toResiduals.transpose());
    if (Math.abs(determinant(psi) - last) < 1e-13) break;
    last = determinant(psi);
  }
  return determinant(psi);
}

test('the confounder model reaches the best optimum, even where pleiotropy gives it two', () => {
  let withTwo = 0;
  for (const seed of range(0, 150)) {
    const random = new Random(seed, 'pleiotropy');
    const [n, p, q] = [80, 1 + random.below(3), 1 + random.below(3)];
    const column = (value) => range(0, n).map(value);
    const common = column(() => random.normal());
    const linkage = random.uniform();
    const markers = range(0, p + q).map(() => column((i) => linkage * common[i] + random.normal()));
    const hidden = column(() => random.normal());
    const strength = seed % 3;
    const traits = range(0, 2).map(() => {
      const effects = markers.map(() => (0.3 + strength) * random.normal());
      return column(
        (i) => hidden[i] + random.normal() + markers.reduce((sum, marker, m) => sum + effects[m] * marker[i], 0),
      );
    });
    const all = [...markers, ...traits];
    const R = all.map((x) => all.map((y) => pearson(x, y)));
    const [ma, mb, a, b] = [range(0, p), range(p, p + q), p + q, p + q + 1];

    const starts = [-0.99, -0.6, 0, 0.6, 0.99].flatMap((r) =>
      [0.1, 1, 10].map((s) => [
        [s, r],
        [r, 1 / s],
      ]),
    );
    const det = (variables) => determinant(new Matrix(R).selection(variables, variables));
    const constant = (det(ma) * det(mb)) / det(range(0, R.length));
    const optima = starts.map((start) => (n - 1) * Math.log(constant * seeminglyUnrelated(R, ma, mb, a, b, start)));
    if (Math.max(...optima) - Math.min(...optima) > 0.01) withTwo++;
    const models = fitPair({
      correlations: correlationsOf(R),
      n,
      source: a,
      target: b,
      sourceAnchors: ma,
      targetAnchors: mb,
    });
    expect(models.ocaChiSquares[3], `seed ${seed}`).toBeCloseTo(Math.min(...optima), 5);
  }
  expect(withTwo).toBeGreaterThan(10);
});

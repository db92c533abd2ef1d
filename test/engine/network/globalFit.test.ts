import { expect, test } from 'vitest';
import { fitNetwork } from '../../../engine/network/globalFit.ts';
import { range } from '../../../engine/numerics/lists.ts';
import { normalQuantile } from '../../../engine/numerics/tails.ts';
import { networkFile, readCsv, reference } from '../../support/files.ts';
import { correlationsOf, expectNear, pearson, regression } from '../../support/naive.ts';

const [traitRows, genotypeRows] = ['traits.csv', 'genotypes.csv'].map((name) => readCsv(networkFile(name)));
const column = (name) => (name in traitRows[0] ? traitRows : genotypeRows).map((row) => Number(row[name]));

test.each<[number, ReturnType<typeof reference>]>([...reference().networks.entries()])(
  'network %d agrees with lavaan, and its d-separation tests with regressions',
  (_, expected) => {
    const names = [...new Set([...expected.traits, ...expected.from])];
    const correlations = correlationsOf(names.map((a) => names.map((b) => pearson(column(a), column(b)))));
    const equations = expected.traits.map((trait, child) => ({
      child,
      parents: expected.from.filter((_, i) => expected.to[i] === trait).map((name) => names.indexOf(name)),
    }));
    const { model, separations, fisherC } = fitNetwork(
      correlations,
      200,
      range(expected.traits.length, names.length),
      equations,
    );

    [model.chiSquare, model.df, 10 ** model.log10P, model.rmsea, model.srmr, model.cfi].forEach((value, i) =>
      expectNear(value, expected.measures[i], 1e-6, `measure ${i}`),
    );
    expected.from.forEach((name, i) => {
      const { estimate, se } = model.coefficients.find(
        ({ from, to }) => names[from] === name && names[to] === expected.to[i],
      );
      expectNear(estimate, expected.estimate[i], 1e-6);
      expectNear(se, expected.se[i], 1e-6);
    });

    expect([separations.length, fisherC.df]).toEqual([model.df, 2 * model.df]);
    for (const { x, y, given, r, log10P } of separations) {
      const { residuals } = regression(
        given.map((i) => column(names[i])),
        range(0, 200),
      );
      expectNear(r, pearson(residuals(column(names[x])), residuals(column(names[y]))));
      expectNear(-normalQuantile(10 ** log10P / 2), Math.abs(Math.atanh(r)) * Math.sqrt(200 - given.length - 3), 1e-8);
    }
  },
);

test('a network with nothing to test, or with a repeated trait, says so', () => {
  const equations = [
    { child: 0, parents: [] },
    { child: 1, parents: [0] },
  ];
  expect(
    fitNetwork(
      correlationsOf([
        [1, 0.5],
        [0.5, 1],
      ]),
      100,
      [],
      equations,
    ).model,
  ).toMatchObject({ df: 0, log10P: 0, rmsea: 0 });
  expect(() =>
    fitNetwork(
      correlationsOf([
        [1, 1],
        [1, 1],
      ]),
      100,
      [],
      equations,
    ),
  ).toThrow(/repeat the others/);
});

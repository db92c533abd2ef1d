// Tests a whole acyclic network at once: as one structural equation model, and by the independences that it implies.
import { describeModel, logDeterminant, submatrix, type Equation, type ModelFit } from '../neo/pathModel.ts';
import {
  conditionInPlace,
  testCorrelation,
  type Correlations,
  type CorrelationTest,
} from '../numerics/correlations.ts';
import { log10ChiSquareTail } from '../numerics/tails.ts';
import { counted, formatP } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';
import { BARS } from '../words/verdicts.ts';

/** Variables that should be independent given the parents of both. */
export interface Separation extends CorrelationTest {
  x: number;
  y: number;
  given: number[];
}

export interface GlobalFit {
  model: ModelFit;
  /** Shipley's (2000) basis set, worst first; and its p-values combined as Fisher's C. */
  separations: Separation[];
  fisherC: { statistic: number; df: number; log10P: number };
}

/** Markers may covary freely. Each trait has an equation, with no parents if it is a root, and an independent residual. */
export function fitNetwork(correlations: Correlations, n: number, markers: number[], equations: Equation[]): GlobalFit {
  const variables = [...markers, ...equations.map(({ child }) => child)];
  if (n < variables.length + 5) {
    throw new UserError({
      message: `Only ${n} samples have all these traits, too few for ${variables.length} variables.`,
      remedy: 'Choose a smaller part of the network.',
    });
  }
  if (conditionInPlace(submatrix(correlations, variables).to2DArray(), variables.length).rank < variables.length) {
    throw new UserError({
      message: 'Some of these traits or anchors repeat the others exactly.',
      remedy: 'Leave one of them out, or fit without anchors.',
    });
  }
  const logDet = (chosen: number[]): number =>
    chosen.length > 0 ? logDeterminant(submatrix(correlations, chosen)) : 0;
  const logResiduals = equations.reduce(
    (sum, { child, parents }) => sum + logDet([child, ...parents]) - logDet(parents),
    0,
  );
  const chiSquare = Math.max(0, (n - 1) * (logDet(markers) + logResiduals - logDet(variables)));

  const parentsOf = (variable: number): number[] => equations.find(({ child }) => child === variable)?.parents ?? [];
  const separations = equations.flatMap(({ child: y, parents }) =>
    variables
      .slice(0, variables.indexOf(y))
      .filter((x) => !parents.includes(x) && !parentsOf(x).includes(y))
      .map((x) => {
        const given = [...new Set([...parentsOf(x), ...parents])];
        return { x, y, given, ...testCorrelation(correlations, n, x, y, given) };
      }),
  );
  const statistic = -2 * Math.LN10 * separations.reduce((sum, { log10P }) => sum + log10P, 0);
  return {
    model: describeModel(correlations, n, { anchorSets: [markers], equations }, separations.length > 0 ? chiSquare : 0),
    separations: separations.sort((a, b) => a.log10P - b.log10P),
    fisherC: { statistic, df: 2 * separations.length, log10P: log10ChiSquareTail(statistic, 2 * separations.length) },
  };
}

export function describeFit({ model, separations }: GlobalFit): string {
  if (model.df === 0)
    return 'Every pair here is joined by an arrow, so the network predicts nothing that could be tested.';
  // Of many tests, one in twenty fails by chance.
  const failed = separations.filter(({ log10P }) => log10P < Math.log10(BARS.p / separations.length)).length;
  const fits = model.log10P > Math.log10(BARS.p);
  const verdict = fits ? 'The data do not reject this network' : 'The data reject this network as the whole story';
  const predicted = counted(separations.length, 'independence', 'independences');
  return `${verdict} (p = ${formatP(model.log10P)}). Of the ${predicted} that it predicts, ${failed === 0 ? 'none fails' : counted(failed, 'fails', 'fail')} after Bonferroni's correction.`;
}

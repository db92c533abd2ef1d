// Fits the curves of the two models behind confidence.
import { Matrix } from 'ml-matrix';
import { CLUE } from '../../engine/confidence/clues.ts';
import {
  axisOf,
  placeOn,
  reachesLocally,
  SumOfCurves,
  type Curve,
  type Sum,
  type Weights,
} from '../../engine/confidence/model.ts';
import { range, sum } from '../../engine/numerics/lists.ts';
import type { Example } from './examples.ts';
import { fitLogistic, probability, type Observation } from './logistic.ts';

type Shape = [clue: Curve['clue'], of: Curve['of'], from: number, to: number, knots: number];

/** How central a trait is would also tell the direction here, but only because of the way that networks are simulated. */
const DIRECTION: Shape[] = [
  ['againstReverse', 'anchors', 0, 8, 5],
  ['againstCommonCause', 'anchors', -4.5, 6, 6],
  ['bypass', 'anchors', -6, 6, 5],
  ['sourceOwnLocus', 'anchors', 0, 12, 5],
  ['localReach', 'position', 0, 10, 3],
  ['rivalShare', 'rivals', 0, 1, 3],
  ['sourceLead', 'neighbours', -2, 4, 5],
  ['sourceStops', 'neighbours', 0, 8, 5],
  ['sourceRelays', 'neighbours', 0, 4, 4],
];

const LINK: Shape[] = [
  ['correlation', 'rivals', 0, 18, 7],
  ['samples', 'correlation', 0.025, 0.145, 4],
  ['sourcePartners', 'factors', 0, 7.5, 6],
  ['targetPartners', 'factors', 0, 7.5, 6],
  ['clearDirection', 'anchors', 0, 12, 5],
  ['againstCommonCause', 'anchors', -4.5, 6, 8],
  ['bypass', 'anchors', -6, 6, 7],
  ['sourceOwnLocus', 'anchors', 0, 12, 5],
  ['targetOwnLocus', 'anchors', 0, 12, 5],
  ['leftGivenLocus', 'correlation', -0.2, 0.8, 6],
  ['local', 'position', -1, 1, 3],
  ['localReach', 'position', 0, 10, 3],
  ['targetLocal', 'position', 0, 1, 2],
  ['rivalShare', 'rivals', 0, 1, 5],
  ['leftGivenRival', 'rivals', -2, 10, 7],
  ['standsOut', 'rivals', 0, 3, 7],
  ['sourceLead', 'neighbours', -2, 4, 5],
  ['targetLead', 'neighbours', -2, 4, 5],
  ['sourceStops', 'neighbours', 0, 8, 5],
  ['targetStops', 'neighbours', 0, 8, 5],
  ['sourceRelays', 'neighbours', 0, 4, 4],
  ['passedOn', 'neighbours', 0, 8, 5],
  ['sourceCentre', 'neighbours', 0, 30, 7],
  ['leftGivenFactors', 'factors', -0.2, 0.8, 6],
  ['sourceOnFactors', 'factors', 0, 1, 5],
];

/** Pairs of one network are far from independent, so bends need much evidence. The ridge only fixes each curve's level. */
const PENALTY = { bend: 30, ridge: 0.01 };

/** Column 0 is the intercept, and each curve has a column a knot. */
function firstColumns(shapes: Shape[]): number[] {
  return range(0, shapes.length + 1).map((i) => shapes.slice(0, i).reduce((sum, shape) => sum + shape[4], 1));
}

function penaltyOf(shapes: Shape[]): Matrix {
  const starts = firstColumns(shapes);
  const penalty = Matrix.eye(starts.at(-1)!).mul(PENALTY.ridge);
  shapes.forEach((_, i) => {
    for (let knot = starts[i] + 1; knot < starts[i + 1] - 1; knot++) {
      const bend = Matrix.zeros(1, penalty.rows).setSubMatrix([[1, -2, 1]], 0, knot - 1);
      penalty.add(bend.transpose().mmul(bend).mul(PENALTY.bend));
    }
  });
  return penalty;
}

/** Each clue, shared between the two knots on either side of it. */
function predictors(shapes: Shape[]): (clues: Float64Array) => Omit<Observation, 'outcome'> {
  const starts = firstColumns(shapes);
  return (clues) => {
    const [columns, values]: number[][] = [[], []];
    shapes.forEach(([clue, , from, to, knots], i) => {
      const place = placeOn(...axisOf(from, to, knots), clues[CLUE[clue]]);
      columns.push(starts[i] + Math.floor(place), starts[i] + Math.floor(place) + 1);
      values.push(1 - (place % 1), place % 1);
    });
    return { columns, values };
  };
}

function rounded(value: number): number {
  return Number(value.toFixed(3)) + 0;
}

function curvesOf(shapes: Shape[], weights: number[], levels: number[]): Curve[] {
  const starts = firstColumns(shapes);
  return shapes.map(([clue, of, from, to], i) => ({
    clue,
    of,
    from,
    to,
    heights: weights.slice(starts[i], starts[i + 1]).map((height) => rounded(height - levels[i])),
  }));
}

function fitDirection(examples: Example[], shapes: Shape[]): Curve[] {
  const predictorsOf = predictors(shapes);
  const observations = examples
    .filter(({ source }) => source >= 0)
    .map(({ clues, source }): Observation => {
      const [right, wrong] = [predictorsOf(clues[source]), predictorsOf(clues[1 - source])];
      return {
        outcome: true,
        columns: [...right.columns, ...wrong.columns],
        values: [...right.values, ...wrong.values.map((value) => -value)],
      };
    });
  return curvesOf(
    shapes,
    fitLogistic(observations, penaltyOf(shapes)),
    shapes.map(() => 0),
  );
}

/** A pair seen from its likelier source. */
interface Oriented {
  clues: Float64Array;
  linked: boolean;
}

function fitLink(pairs: Oriented[], shapes: Shape[]): Sum {
  const predictorsOf = predictors(shapes);
  const observations = pairs.map(({ clues, linked }): Observation => {
    const { columns, values } = predictorsOf(clues);
    return { outcome: linked, columns: [...columns, 0], values: [...values, 1] };
  });
  const weights = fitLogistic(observations, penaltyOf(shapes));

  // Each curve is moved to average 0 over the pairs, weighted by how doubtful they are.
  const doubts = observations.map((observation) => probability(observation, weights)).map((p) => p * (1 - p));
  const allDoubt = sum(doubts);
  const levels = shapes.map((_, i) =>
    observations.reduce(
      (sum, { columns, values }, row) =>
        sum +
        (doubts[row] / allDoubt) *
          (weights[columns[2 * i]] * values[2 * i] + weights[columns[2 * i + 1]] * values[2 * i + 1]),
      0,
    ),
  );
  return {
    intercept: rounded(levels.reduce((sum, level) => sum + level, weights[0])),
    curves: curvesOf(shapes, weights, levels),
  };
}

export function fitWeights(examples: Example[]): Weights {
  const direction = { intercept: 0, curves: fitDirection(examples, DIRECTION) };
  const model = new SumOfCurves(direction);
  const pairs = examples.map(({ clues, source }): Oriented => {
    const lean = model.lean(clues);
    return { clues: clues[lean >= 0 ? 0 : 1].with(CLUE.clearDirection, Math.abs(lean)), linked: source >= 0 };
  });
  return {
    direction,
    link: fitLink(
      pairs.filter(({ clues }) => !reachesLocally(clues)),
      LINK,
    ),
    localLink: fitLink(
      pairs.filter(({ clues }) => reachesLocally(clues)),
      LINK.filter(([clue]) => clue !== 'local'),
    ),
  };
}

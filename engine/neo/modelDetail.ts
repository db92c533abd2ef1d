import { backSolveInPlace } from '../numerics/cholesky.ts';
import type { Correlations } from '../numerics/correlations.ts';
import type { AnchorRegression } from './anchorRegression.ts';
import { MOST_ANCHORS } from './anchors.ts';
import { LocalModels } from './localModels.ts';
import { describeModel, type Equation, type ModelFit } from './pathModel.ts';

/** Two traits and their anchors, as variable numbers in `correlations`. */
export interface AnchoredPair {
  correlations: Correlations;
  n: number;
  source: number;
  target: number;
  sourceAnchors: number[];
  targetAnchors: number[];
}

export function reversedPair(pair: AnchoredPair): AnchoredPair {
  const { source, target, sourceAnchors, targetAnchors } = pair;
  return { ...pair, source: target, target: source, sourceAnchors: targetAnchors, targetAnchors: sourceAnchors };
}

/** The pair's fits with the source as side 0, or null if they cannot be made. */
export function fitPair(pair: AnchoredPair): LocalModels | null {
  const models = new LocalModels();
  [pair.sourceAnchors, pair.targetAnchors].forEach((anchors, side) => {
    models.sides[side].count = anchors.length;
    models.sides[side].variables.set(anchors);
  });
  return models.fit(pair.correlations, pair.source, pair.target, pair.n) ? models : null;
}

function equation(child: number, ...parents: (number | number[])[]): Equation {
  return { child, parents: parents.flat() };
}

/** Undoes the scaling that `ConfounderFit` works in. */
function confounderPaths({ count, factor, onOwn, ownVariance }: AnchorRegression, shift: Float64Array): number[] {
  const paths = onOwn.map((path, i) => path - shift[i] * Math.sqrt(ownVariance));
  backSolveInPlace(factor, count, MOST_ANCHORS, paths);
  return [...paths.subarray(0, count)];
}

/** The four OCA models, in the order of docs/methods.md. */
export function ocaModelFits(pair: AnchoredPair, models: LocalModels): ModelFit[] {
  const { source: a, target: b, sourceAnchors: ma, targetAnchors: mb } = pair;
  const { sides, confounder } = models;
  return [
    { equations: [equation(a, ma), equation(b, mb, a)] },
    { equations: [equation(a, ma, b), equation(b, mb)] },
    { equations: [equation(a, ma, mb), equation(b, ma, mb)] },
    {
      equations: [
        { ...equation(a, ma), paths: confounderPaths(sides[0], confounder.s) },
        { ...equation(b, mb), paths: confounderPaths(sides[1], confounder.t) },
      ],
      correlatedResiduals: true,
    },
  ].map((model, i) =>
    describeModel(pair.correlations, pair.n, { anchorSets: [ma, mb], ...model }, models.ocaChiSquares[i]),
  );
}

/** The five models on the source's anchors alone, likewise. */
export function cpaModelFits(pair: AnchoredPair, models: LocalModels): ModelFit[] {
  const { source: a, target: b, sourceAnchors: anchors } = pair;
  return [
    [equation(a, anchors), equation(b, a)],
    [equation(b, anchors), equation(a, b)],
    [equation(a, anchors), equation(b, anchors)],
    [equation(b), equation(a, anchors, b)],
    [equation(a), equation(b, anchors, a)],
  ].map((equations, i) =>
    describeModel(pair.correlations, pair.n, { anchorSets: [anchors], equations }, models.cpaChiSquare(0, i)),
  );
}

// From clues to probabilities, by two logistic models: which way an arrow would run, and whether there is one at all.
// Each is a sum of curves, one a clue, so that what raised or lowered a confidence can be read off.
import type { Consideration } from '../words/confidence.ts';
import { CLUE, type Clue } from './clues.ts';

/** Straight between evenly spaced knots, and level beyond the ends. */
export interface Curve {
  clue: Clue | 'clearDirection';
  of: Consideration;
  from: number;
  to: number;
  heights: number[];
}

export interface Weights {
  direction: Curve[];
  link: Curve[];
  intercept: number;
}

/** Where a value falls among a curve's knots: 2.5 is midway from the third to the fourth. */
export function placeOn(from: number, to: number, knots: number, value: number): number {
  return Math.max(0, Math.min(1 - 1e-12, (value - from) / (to - from))) * (knots - 1);
}

function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

class SumOfCurves {
  private readonly curves: (Curve & { at: number })[];

  constructor(curves: Curve[]) {
    this.curves = curves.map((curve) => ({ ...curve, at: curve.clue === 'clearDirection' ? -1 : CLUE[curve.clue] }));
  }

  at(clues: Float64Array, clearDirection: number): number {
    let sum = 0;
    for (const { at, from, to, heights } of this.curves) {
      const place = placeOn(from, to, heights.length, at < 0 ? clearDirection : clues[at]);
      const knot = place | 0;
      sum += heights[knot] + (place - knot) * (heights[knot + 1] - heights[knot]);
    }
    return sum;
  }
}

export class ConfidenceModel {
  /** By the side that is the source. The two add up to the probability of any arrow, so never to more than 1. */
  readonly confidence = new Float64Array(2);
  private readonly direction: SumOfCurves;
  private readonly link: SumOfCurves;
  private readonly intercept: number;

  /** Curves are 0 for a typical doubtful pair, so leaving some `out` shows what they added. */
  constructor({ direction, link, intercept }: Weights, out?: Consideration) {
    [this.direction, this.link] = [direction, link].map(
      (curves) => new SumOfCurves(curves.filter(({ of }) => of !== out)),
    );
    this.intercept = intercept;
  }

  /** The log-odds that an arrow runs from the first side and not from the second. */
  lean(clues: Float64Array[]): number {
    return this.direction.at(clues[0], 0) - this.direction.at(clues[1], 0);
  }

  apply(clues: Float64Array[]): void {
    const lean = this.lean(clues);
    const linked = logistic(this.intercept + this.link.at(clues[lean >= 0 ? 0 : 1], Math.abs(lean)));
    this.confidence[0] = linked * logistic(lean);
    this.confidence[1] = linked * logistic(-lean);
  }
}

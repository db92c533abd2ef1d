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

export interface Sum {
  intercept: number;
  curves: Curve[];
}

export interface Weights {
  direction: Sum;
  link: Sum;
  /** In place of `link`, where the source's local locus reaches the target. */
  localLink: Sum;
}

/** A locus at the source's own gene that moves the target is nearly an experiment, and the other clues weigh otherwise. */
export function reachesLocally(clues: Float64Array): boolean {
  return clues[CLUE.localReach] >= 3;
}

/** Where a value falls among a curve's knots: 2.5 is midway from the third to the fourth. */
export function placeOn(from: number, to: number, knots: number, value: number): number {
  return Math.max(0, Math.min(1 - 1e-12, (value - from) / (to - from))) * (knots - 1);
}

function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export class SumOfCurves {
  private readonly curves: (Curve & { at: number })[];
  private readonly intercept: number;

  constructor({ intercept, curves }: Sum, without?: Consideration) {
    this.intercept = intercept;
    this.curves = curves
      .filter(({ of }) => of !== without)
      .map((curve) => ({ ...curve, at: curve.clue === 'clearDirection' ? -1 : CLUE[curve.clue] }));
  }

  /** The log-odds that an arrow runs from the first side and not from the second. */
  lean(clues: Float64Array[]): number {
    return this.at(clues[0], 0) - this.at(clues[1], 0);
  }

  at(clues: Float64Array, clearDirection: number): number {
    let sum = this.intercept;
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
  private readonly localLink: SumOfCurves;

  /** Curves are 0 for a typical doubtful pair, so going `without` some shows what they added. */
  constructor({ direction, link, localLink }: Weights, without?: Consideration) {
    this.direction = new SumOfCurves(direction, without);
    this.link = new SumOfCurves(link, without);
    this.localLink = without === 'position' ? this.link : new SumOfCurves(localLink, without);
  }

  apply(clues: Float64Array[]): void {
    const lean = this.direction.lean(clues);
    const likelier = clues[lean >= 0 ? 0 : 1];
    const linked = logistic((reachesLocally(likelier) ? this.localLink : this.link).at(likelier, Math.abs(lean)));
    this.confidence[0] = linked * logistic(lean);
    this.confidence[1] = linked * logistic(-lean);
  }
}

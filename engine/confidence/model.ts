// From clues to probabilities, by two logistic models: which way an arrow would run, and whether there is one at all.
// Each is a sum of curves, one a clue, so that what raised or lowered a confidence can be read off.
import { larger, smaller } from '../numerics/unbranched.ts';
import type { Consideration } from '../words/confidence.ts';
import { CLUE, type Clue } from './clues.ts';

/** Straight between evenly spaced knots, and level beyond the ends. */
export interface Curve {
  clue: Clue;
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

/** What `placeOn` needs of a curve. The last place falls just short, so that there is always a knot after it. */
export function axisOf(from: number, to: number, knots: number): [from: number, scale: number, last: number] {
  return [from, (knots - 1) / (to - from), knots - 1 - 1e-9];
}

/** Where a value falls among a curve's knots: 2.5 is midway from the third to the fourth. */
export function placeOn(from: number, scale: number, last: number, value: number): number {
  const place = (value - from) * scale;
  return smaller(larger(place, 0), last);
}

function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export class SumOfCurves {
  /** For each curve: its clue; and where its heights start. */
  private readonly clues: Int32Array;
  private readonly starts: Int32Array;
  /** For each curve: its first knot, its knots to a unit of the clue, and the place of its last. */
  private readonly axes: Float64Array;
  private readonly heights: Float64Array;
  private readonly intercept: number;

  constructor({ intercept, curves: all }: Sum, without?: Consideration) {
    const curves = all.filter(({ of }) => of !== without);
    this.intercept = intercept;
    this.clues = Int32Array.from(curves, ({ clue }) => CLUE[clue]);
    this.starts = Int32Array.from(curves, (_, i) => curves.slice(0, i).flatMap(({ heights }) => heights).length);
    this.axes = Float64Array.from(curves.flatMap(({ from, to, heights }) => axisOf(from, to, heights.length)));
    this.heights = Float64Array.from(curves.flatMap(({ heights }) => heights));
  }

  /** The log-odds that an arrow runs from the first side and not from the second. */
  lean(clues: Float64Array[]): number {
    return this.at(clues[0]) - this.at(clues[1]);
  }

  at(values: Float64Array): number {
    let sum = this.intercept;
    const { clues, starts, axes, heights } = this;
    for (let i = 0; i < clues.length; i++) {
      const place = placeOn(axes[3 * i], axes[3 * i + 1], axes[3 * i + 2], values[clues[i]]);
      const knot = place | 0;
      const at = starts[i] + knot;
      sum += heights[at] + (place - knot) * (heights[at + 1] - heights[at]);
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
    likelier[CLUE.clearDirection] = Math.abs(lean);
    const linked = logistic((reachesLocally(likelier) ? this.localLink : this.link).at(likelier));
    const odds = Math.exp(lean);
    this.confidence[0] = (linked * odds) / (1 + odds);
    this.confidence[1] = linked / (1 + odds);
  }
}

import { shared } from '../numerics/workspace.ts';
import type { Status } from '../words/validation.ts';
import { BARS, isArrow, VERDICTS, type Verdict } from '../words/verdicts.ts';

/** What filtering and drawing need of every pair, by pair number. A million pairs are one pass of a few milliseconds. */
export interface PairIndex {
  source: Int32Array;
  target: Int32Array;
  /** NOT_INDEXED for a pair that this index leaves out. */
  verdict: Uint8Array;
  oca: Float64Array;
  confidence: Float64Array;
  /** Pair numbers, supported first. Within a verdict they fall in confidence, or in OCA where no pair has any. */
  byStrength: Int32Array;
}

export const NOT_INDEXED = 255;

export type Ends = Pick<PairIndex, 'source' | 'target'>;

export interface EdgeFilter {
  verdicts: Verdict[];
  /** Arrows below this are hidden. Plain lines have no direction to score, so it leaves them alone. */
  minOca: number;
  /** Hides every pair below this, lines too, and those that have no confidence. */
  minConfidence?: number;
  /** Keeps only the pairs of one trait. */
  trait?: number | null;
  /** Drops arrows that run against the question, such as those into a trait whose targets were asked for. */
  asAsked?: boolean;
  /** Drops arrows that a longer path explains. */
  hideExplained?: boolean;
  statuses?: StatusFilter;
}

/** Drops the arrows to which a validation gave these statuses. */
export interface StatusFilter {
  validation: number;
  hidden: Status[];
}

/** The order that sorts values upward, NaN last and ties as they come. Values are compared in single precision. */
export function ascendingOrder(values: Float64Array): Int32Array {
  // Key and position packed in one integer sort natively, many times faster than with a comparison function.
  const packed = new BigUint64Array(values.length);
  const halves = new Uint32Array(packed.buffer);
  const bits = new Int32Array(Float32Array.from(values).buffer);
  for (let i = 0; i < values.length; i++) {
    halves[2 * i] = i;
    halves[2 * i + 1] = Number.isNaN(values[i]) ? 0xffffffff : bits[i] ^ (bits[i] < 0 ? -1 : 0x80000000);
  }
  packed.sort();
  const order = shared(Int32Array, values.length);
  for (let i = 0; i < order.length; i++) order[i] = halves[2 * i];
  return order;
}

/** These pairs, by verdict and then by falling score. */
export function strengthOrder(pairs: Int32Array, verdict: Uint8Array, scores: Float64Array): Int32Array {
  const [keys, starts] = [new Float64Array(pairs.length), new Int32Array(VERDICTS.length + 1)];
  for (let i = 0; i < pairs.length; i++) {
    keys[i] = -scores[pairs[i]];
    starts[verdict[pairs[i]] + 1]++;
  }
  for (let code = 1; code < starts.length; code++) starts[code] += starts[code - 1];
  const order = shared(Int32Array, pairs.length);
  ascendingOrder(keys).forEach((i) => (order[starts[verdict[pairs[i]]]++] = pairs[i]));
  return order;
}

/** The pairs of `order` that pass the filter's verdicts, thresholds and trait, in that order. */
export function matchingPairs(
  { source, target, verdict, oca, confidence }: PairIndex,
  order: Int32Array,
  filter: EdgeFilter,
): Int32Array {
  const wanted = VERDICTS.map((name) => filter.verdicts.includes(name));
  // At the verdicts' own bar every arrow shows, including those that rest on CPA alone.
  const scored = VERDICTS.map((name) => isArrow(name) && filter.minOca > BARS.oca);
  const trait = filter.trait ?? -1;
  const least = filter.minConfidence ?? 0;
  const matching = new Int32Array(order.length);
  let end = 0;
  for (let i = 0; i < order.length; i++) {
    const pair = order[i];
    if (!wanted[verdict[pair]] || (scored[verdict[pair]] && !(oca[pair] >= filter.minOca))) continue;
    if (least > 0 && !(confidence[pair] >= least)) continue;
    if (trait < 0 || source[pair] === trait || target[pair] === trait) matching[end++] = pair;
  }
  return matching.slice(0, end);
}

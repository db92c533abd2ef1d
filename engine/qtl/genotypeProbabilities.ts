// The hidden Markov model of a cross's genotypes along a chromosome, with Haldane's map function.
import { NOT_AA, NOT_BB } from '../study/tables.ts';

const STEP_CM = 2;
const ERROR_RATE = 1e-4;
const LEAST_RECOMBINATION = 1e-14;
export const UNTYPED = -1;

/** `two-state` is one meiosis: a backcross, haploids, or X in an F2. Inbreeding adds recombinations. */
export type Inheritance = 'f2' | 'two-state' | 'ril-self' | 'ril-sib' | 'ril-sib-x';

const RECOMBINATION: Partial<Record<Inheritance, (r: number) => number>> = {
  'ril-self': (r) => (2 * r) / (1 + 2 * r),
  'ril-sib': (r) => (4 * r) / (1 + 6 * r),
  'ril-sib-x': (r) => ((8 / 3) * r) / (1 + 4 * r),
};

/** `marker` counts within the chromosome, and is -1 at a grid point. */
export interface GridPosition {
  at: number;
  marker: number;
}

/** The markers, and a point every 2 cM from the first of them. */
export function positionsWithGrid(markersCm: number[]): GridPosition[] {
  const positions = markersCm.map((at, marker) => ({ at, marker }));
  for (let step = 1, at; (at = markersCm[0] + step * STEP_CM) < markersCm.at(-1)!; step++) {
    const point = at;
    if (!markersCm.some((cM) => Math.abs(cM - point) < 1e-9)) positions.push({ at, marker: -1 });
  }
  return positions.sort((a, b) => a.at - b.at);
}

/** From each state (rows) to each state, flattened. */
function transitions(inheritance: Inheritance, cM: number): number[] {
  const haldane = (1 - Math.exp(-cM / 50)) / 2;
  const r = Math.max(RECOMBINATION[inheritance]?.(haldane) ?? haldane, LEAST_RECOMBINATION);
  const s = 1 - r;
  return inheritance === 'f2'
    ? [s * s, 2 * r * s, r * r, r * s, s * s + r * r, r * s, r * r, 2 * r * s, s * s]
    : [s, r, r, s];
}

/** The chance of each observation (rows, from UNTYPED) in each state, flattened. */
function emissions(states: number): number[] {
  return [UNTYPED, 0, 1, 2, NOT_BB, NOT_AA].flatMap((observed) =>
    Array.from({ length: states }, (_, state) => {
      if (observed === UNTYPED) return 1;
      if (observed === NOT_BB || observed === NOT_AA)
        return state === (observed === NOT_BB ? 2 : 0) ? ERROR_RATE : 1 - ERROR_RATE / 2;
      return observed === state ? 1 - ERROR_RATE : ERROR_RATE / (states - 1);
    }),
  );
}

/**
 * Each state's probability given all of a sample's calls on the chromosome, by the forward-backward algorithm, as
 * [position][state][sample]. `observed` holds each marker's states by sample.
 */
export function genotypeProbabilities(
  inheritance: Inheritance,
  positions: GridPosition[],
  observed: Int8Array[],
): Float64Array[][] {
  const prior = inheritance === 'f2' ? [0.25, 0.5, 0.25] : [0.5, 0.5];
  const states = prior.length;
  const n = observed[0].length;
  const emission = Float64Array.from(emissions(states));
  const untyped = new Int8Array(n).fill(UNTYPED);
  const steps = positions.map(({ at }, i) =>
    Float64Array.from(transitions(inheritance, i > 0 ? at - positions[i - 1].at : 0)),
  );
  const cells = new Float64Array(positions.length * states * n);
  const size = states * n;

  /** Moves every sample's weights across one interval, forward or back. */
  const move = (from: Float64Array, to: Float64Array, step: Float64Array, forward: boolean): void => {
    to.fill(0);
    for (let a = 0; a < states; a++) {
      for (let b = 0; b < states; b++) {
        const chance = forward ? step[a * states + b] : step[b * states + a];
        for (let i = 0; i < n; i++) to[b * n + i] += chance * from[a * n + i];
      }
    }
  };
  /** Weighs in what was seen, and rescales so that nothing underflows. */
  const observe = (weights: Float64Array, calls: Int8Array): void => {
    for (let i = 0; i < n; i++) {
      let sum = 0;
      for (let state = 0; state < states; state++)
        sum += weights[state * n + i] *= emission[(calls[i] + 1) * states + state];
      for (let state = 0; state < states; state++) weights[state * n + i] /= sum;
    }
  };
  const at = (position: number): Float64Array => cells.subarray(position * size, (position + 1) * size);
  const callsAt = (position: number): Int8Array => observed[positions[position].marker] ?? untyped;

  prior.forEach((chance, state) => cells.fill(chance, state * n, (state + 1) * n));
  for (let position = 0; position < positions.length; position++) {
    if (position > 0) move(at(position - 1), at(position), steps[position], true);
    observe(at(position), callsAt(position));
  }
  let [later, spare] = [new Float64Array(size).fill(1), new Float64Array(size)];
  for (let position = positions.length - 2; position >= 0; position--) {
    observe(later, callsAt(position + 1));
    move(later, spare, steps[position + 1], false);
    [later, spare] = [spare, later];
    const posterior = at(position);
    for (let cell = 0; cell < size; cell++) posterior[cell] *= later[cell];
    observe(posterior, untyped);
  }
  return positions.map((_, position) => prior.map((_, state) => at(position).subarray(state * n, (state + 1) * n)));
}

// What the scan finds of each trait, in and out of shared memory, so that a resumed run need not scan again.
import type { Orienting } from './pairOrienter.ts';

type Numbers = Uint8Array | Int32Array | Float64Array;

/** Each array has as many entries for every trait. A trait's loci count as found last, once they are all there. */
function arraysOf({ candidates, background }: Orienting, trait: number): Numbers[] {
  const { thresholds, peaks, significant, standIns, greedy, forward } = candidates;
  const own = (array: Numbers, number: number, count: number): Numbers =>
    array.subarray((number * array.length) / count, ((number + 1) * array.length) / count);
  const lists = [significant, standIns, greedy, forward].flatMap(({ counts, markers }) => [counts, markers]);
  const found = [thresholds, peaks, ...lists].map((array) => own(array, trait, peaks.length));
  if (!background) return found;
  const { loci, numbers } = background;
  return [
    ...found,
    ...[loci.markers, loci.r, loci.local, loci.anchored, loci.found].map((array) =>
      own(array, numbers[trait], loci.found.length),
    ),
  ];
}

export function copyFindings(orienting: Orienting, traits: number[]): Float64Array {
  const arrays = traits.flatMap((trait) => arraysOf(orienting, trait));
  const copy = new Float64Array(arrays.reduce((sum, { length }) => sum + length, 0));
  arrays.reduce((at, array) => (copy.set(array, at), at + array.length), 0);
  return copy;
}

export function restoreFindings(orienting: Orienting, traits: number[], copy: Float64Array): void {
  let at = 0;
  for (const array of traits.flatMap((trait) => arraysOf(orienting, trait)))
    array.set(copy.subarray(at, (at += array.length)));
}

// One pass over all the genotypes, or all the traits, for whatever counts them.
import { range, sum } from '../../numerics/lists.ts';
import { log10ChiSquareTail } from '../../numerics/tails.ts';
import type { Study } from '../study.ts';
import { autosomalMarkers } from './panels.ts';

export interface GenotypeTallies {
  /** Three counts, of dosages 0, 1 and 2, for each marker; and for each sample over the autosomes. */
  byMarker: Int32Array;
  bySample: Int32Array;
  /** For each sample, over all markers. */
  typed: Int32Array;
  /** For each marker, calls that only rule one homozygote out. */
  partlyKnown: Int32Array;
  autosomal: Set<number>;
}

export function countsAt(tallies: Int32Array, index: number): number[] {
  return [tallies[3 * index], tallies[3 * index + 1], tallies[3 * index + 2]];
}

export function tallyGenotypes(study: Study): GenotypeTallies {
  const [markers, samples] = [study.markers.length, study.samples.length];
  const [byMarker, bySample] = [new Int32Array(3 * markers), new Int32Array(3 * samples)];
  const [typed, partlyKnown] = [new Int32Array(samples), new Int32Array(markers)];
  const autosomal = new Set(autosomalMarkers(study));
  for (let marker = 0; marker < markers; marker++) {
    const calls = study.calls(marker);
    const weight = Number(autosomal.has(marker));
    for (let sample = 0; sample < samples; sample++) {
      if (Number.isNaN(calls[sample])) continue;
      const call = (calls[sample] + 0.5) | 0;
      typed[sample]++;
      if (call > 2) partlyKnown[marker]++;
      else {
        byMarker[3 * marker + call]++;
        bySample[3 * sample + call] += weight;
      }
    }
  }
  return { byMarker, bySample, typed, partlyKnown, autosomal };
}

/** How many of these traits each sample has. */
export function tallyTraits(study: Study, traits = range(0, study.traits.length)): Int32Array {
  const measured = new Int32Array(study.samples.length);
  for (const trait of traits) {
    const values = study.rawValues(trait);
    for (let sample = 0; sample < values.length; sample++) if (!Number.isNaN(values[sample])) measured[sample]++;
  }
  return measured;
}

/** The counts that the cross should give at a marker, and the chi-square test of them. Null where it predicts none. */
export function segregation(
  study: Study,
  tallies: GenotypeTallies,
  marker: number,
): { expected: number[]; log10P: number } | null {
  const counts = countsAt(tallies.byMarker, marker);
  // A dominant marker shows only one of its genotypes for certain.
  if (study.cross === 'other' || !tallies.autosomal.has(marker) || tallies.partlyKnown[marker] > 0) return null;
  const twoClasses = study.cross === 'bc' ? (counts[0] >= counts[2] ? [1, 1, 0] : [0, 1, 1]) : [1, 0, 1];
  // Two genotypes may be written as any two codes.
  const rarest = counts.indexOf(Math.min(...counts));
  const written =
    counts.filter(Boolean).length === 2 ? [0, 1, 2].map((dosage) => Number(dosage !== rarest)) : twoClasses;
  const ratio = study.cross === 'f2' ? [1, 2, 1] : written;
  const n = sum(counts.filter((_, dosage) => ratio[dosage] > 0));
  if (n < 10) return null;
  const expected = ratio.map((part) => (n * part) / sum(ratio));
  const chiSquare = sum(expected.map((count, dosage) => (count > 0 ? (counts[dosage] - count) ** 2 / count : 0)));
  return { expected, log10P: log10ChiSquareTail(chiSquare, study.cross === 'f2' ? 2 : 1) };
}

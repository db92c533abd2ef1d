import { range } from '../numerics/lists.ts';
import type { Random } from '../numerics/random.ts';

export interface SimulatedMarker {
  name: string;
  chromosome: string;
  cM: number;
  dosages: Float64Array;
}

export interface GenomeDesign {
  chromosomeLengthsCm: number[];
  spacingCm: number;
}

/** How many of an animal's two gametes come from a hybrid parent. */
const HYBRID_GAMETES = { f2: 2, bc: 1 };
export type SimulatedCrossType = keyof typeof HYBRID_GAMETES;

/** Autosomes with markers at these positions in cM, recombining by Haldane's map function. */
export function simulateMarkers(
  random: Random,
  sampleCount: number,
  cross: SimulatedCrossType,
  chromosomes: number[][],
): SimulatedMarker[] {
  const each = HYBRID_GAMETES[cross];
  return chromosomes.flatMap((positions, index) => {
    const gametes = Uint8Array.from(range(0, each * sampleCount), () => random.below(2));
    return positions.map((cM, step) => {
      const recombination = (1 - Math.exp(-Math.abs(cM - positions[step > 0 ? step - 1 : 1]) / 50)) / 2;
      const dosages = new Float64Array(sampleCount);
      for (let gamete = 0; gamete < gametes.length; gamete++) {
        if (random.uniform() < recombination) gametes[gamete] ^= 1;
        dosages[Math.floor(gamete / each)] += gametes[gamete];
      }
      return {
        name: `sim${index + 1}_${String(step + 1).padStart(3, '0')}`,
        chromosome: String(index + 1),
        cM,
        dosages,
      };
    });
  });
}

export function evenlySpaced({ chromosomeLengthsCm, spacingCm }: GenomeDesign): number[][] {
  return chromosomeLengthsCm.map((length) =>
    range(0, Math.floor(length / spacingCm) + 1).map((step) => step * spacingCm),
  );
}

export function simulateF2(random: Random, sampleCount: number, design: GenomeDesign): SimulatedMarker[] {
  return simulateMarkers(random, sampleCount, 'f2', evenlySpaced(design));
}

/** With mean 0 and variance 1; or all 0, if the values do not vary. */
export function standardScores(values: Float64Array): Float64Array {
  let [sum, squares] = [0, 0];
  for (let i = 0; i < values.length; i++) sum += values[i];
  const centre = sum / values.length;
  for (let i = 0; i < values.length; i++) squares += (values[i] - centre) ** 2;
  const sd = Math.sqrt(squares / values.length) || 1;
  const scores = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) scores[i] = (values[i] - centre) / sd;
  return scores;
}

export interface Cause {
  values: Float64Array;
  effect: number;
}

/** Each cause times its effect, and normal noise of this variance. */
export function sumOfCauses(random: Random, sampleCount: number, causes: Cause[], noise: number): Float64Array {
  const trait = new Float64Array(sampleCount);
  for (const { values, effect } of causes)
    for (let sample = 0; sample < sampleCount; sample++) trait[sample] += effect * values[sample];
  const sd = Math.sqrt(noise);
  for (let sample = 0; sample < sampleCount && noise > 0; sample++) trait[sample] += sd * random.normal();
  return trait;
}

/** A trait with variance near 1: each cause, standardised, times its effect, and normal noise for the rest. */
export function simulateTrait(random: Random, sampleCount: number, causes: Cause[]): Float64Array {
  return sumOfCauses(
    random,
    sampleCount,
    causes.map(({ values, effect }) => ({ values: standardScores(values), effect })),
    Math.max(0.05, 1 - causes.reduce((sum, { effect }) => sum + effect ** 2, 0)),
  );
}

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

/** An F2's autosomes: two independent gametes an animal, recombining by Haldane's map function. */
export function simulateF2(
  random: Random,
  sampleCount: number,
  { chromosomeLengthsCm, spacingCm }: GenomeDesign,
): SimulatedMarker[] {
  const recombination = (1 - Math.exp(-spacingCm / 50)) / 2;
  return chromosomeLengthsCm.flatMap((length, index) => {
    const gametes = Uint8Array.from(range(0, 2 * sampleCount), () => random.below(2));
    return range(0, Math.floor(length / spacingCm) + 1).map((step) => {
      for (let gamete = 0; gamete < gametes.length; gamete++)
        if (random.uniform() < recombination) gametes[gamete] ^= 1;
      return {
        name: `sim${index + 1}_${String(step + 1).padStart(3, '0')}`,
        chromosome: String(index + 1),
        cM: step * spacingCm,
        dosages: Float64Array.from(range(0, sampleCount), (sample) => gametes[2 * sample] + gametes[2 * sample + 1]),
      };
    });
  });
}

/** A trait with variance near 1: each cause, standardised, times its effect, and normal noise for the rest. */
export function simulateTrait(
  random: Random,
  sampleCount: number,
  causes: { values: Float64Array; effect: number }[],
): Float64Array {
  const trait = new Float64Array(sampleCount);
  for (const { values, effect } of causes) {
    const centre = values.reduce((sum, value) => sum + value, 0) / sampleCount;
    const sd = Math.sqrt(values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / sampleCount);
    for (let sample = 0; sample < sampleCount; sample++) trait[sample] += (effect * (values[sample] - centre)) / sd;
  }
  const noise = Math.sqrt(Math.max(0.05, 1 - causes.reduce((sum, { effect }) => sum + effect ** 2, 0)));
  return trait.map((value) => value + noise * random.normal());
}

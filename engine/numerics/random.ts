import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { normalQuantile } from './tails.ts';

function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** A stream of random numbers fixed by a seed, a purpose and an index, so that no result depends on task order. */
export class Random {
  private readonly generator: RandomGenerator;

  constructor(seed: number, purpose: string, index = 0) {
    // The generator's own seeding starts all small seeds alike, so the whole state is hashed.
    const state = [1, 2, 3, 4].map((lane) => {
      let word = mix(mix(Math.imul(lane, 0x9e3779b9) + seed) + index);
      for (let i = 0; i < purpose.length; i++) word = mix(word + purpose.charCodeAt(i));
      return word;
    });
    this.generator = xoroshiro128plusFromState(state);
  }

  uniform(): number {
    return uniformFloat64(this.generator);
  }

  /** A whole number from 0 to count - 1. */
  below(count: number): number {
    return uniformInt(this.generator, 0, count - 1);
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.uniform();
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  normal(): number {
    return normalQuantile(this.uniform() || Number.EPSILON);
  }

  shuffleInPlace<T extends { length: number; [index: number]: unknown }>(items: T): T {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
    return items;
  }

  /** A permutation of 0..count-1 that moves each index only within its group. */
  permutationWithin(groups: number[][], count: number): Int32Array {
    const permutation = new Int32Array(count).map((_, i) => i);
    for (const group of groups) this.shuffleInPlace([...group]).forEach((from, i) => (permutation[group[i]] = from));
    return permutation;
  }
}

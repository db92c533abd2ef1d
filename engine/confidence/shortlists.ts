// The traits that each trait correlates with most, of those that it has been compared with so far.
import { shared, type Kernel, type Workspace } from '../numerics/workspace.ts';
import type { Tile } from '../study/correlatedPairs.ts';
import { byColumn, type SizeTable, type Sizes } from '../study/roughColumns.ts';
import { CALIBRATED } from '../words/confidence.ts';
import type { Background } from './background.ts';

/** The kernel's `roughSix` counts on this. */
export const NEIGHBOURS = 6;
/** Traits correlated this much count as a trait's partners. */
export const PARTNER_CORRELATION = 0.3;
/** Traits that have no sample in common have a product of exactly 0. */
const ABOVE_ZERO = 1e-12;

export interface Shortlists {
  /** NEIGHBOURS a list, closest first, with -1 where there are too few. Of two that tie, the lower number is first. */
  traits: Int32Array;
  sizes: Float32Array;
  /** The rivals that were measured on at least half as many samples, counted only as far as calibration asks. */
  company: Int32Array;
  /** Those that are partners. */
  partners: Int32Array;
  /** 1 while a thread is adding to a list. */
  locks: Int32Array;
}

export function createShortlists(count: number): Shortlists {
  return {
    traits: shared(Int32Array, count * NEIGHBOURS).fill(-1),
    sizes: shared(Float32Array, count * NEIGHBOURS).fill(ABOVE_ZERO),
    company: shared(Int32Array, count),
    partners: shared(Int32Array, count),
    locks: shared(Int32Array, count),
  };
}

export function copyShortlist(from: Shortlists, list: number, to: Shortlists, place: number): void {
  to.traits.set(from.traits.subarray(list * NEIGHBOURS, (list + 1) * NEIGHBOURS), place * NEIGHBOURS);
  to.sizes.set(from.sizes.subarray(list * NEIGHBOURS, (list + 1) * NEIGHBOURS), place * NEIGHBOURS);
  to.company[place] = from.company[list];
  to.partners[place] = from.partners[list];
}

/** Some traits, in rising order, to be offered to one shortlist after another. The order of offers changes nothing. */
export class Contenders {
  private readonly kernel: Kernel;
  private readonly traits: Int32Array;
  private readonly sampleCounts: Int32Array;
  /** Each one's samples, or 0 if it may not be a rival; and the fewest. */
  private readonly weights: Int32Array;
  private readonly lightest: number;

  constructor({ kernel }: Workspace, { cohort, isRival }: Background, traits: Int32Array) {
    this.kernel = kernel;
    this.traits = traits;
    this.sampleCounts = cohort.traits.n;
    this.weights = traits.map((trait) => isRival[trait] * cohort.traits.n[trait]);
    this.lightest = this.weights.reduce((least, weight) => Math.min(least, weight), Infinity);
  }

  /** `sizes` are those of a trait's products with the contenders, and are spoilt. */
  offer(trait: number, { at, values }: Sizes, lists: Shortlists, list: number): void {
    const { kernel, traits, weights } = this;
    const { length } = traits;
    const own = trait < traits[0] || trait > traits[length - 1] ? -1 : traits.indexOf(trait);
    if (own >= 0) values[own] = 0;
    const fewest = this.sampleCounts[trait] / 2;
    if (this.lightest < fewest) for (let i = 0; i < length; i++) if (weights[i] < fewest) values[i] = 0;

    const { traits: closest, sizes, locks } = lists;
    const first = list * NEIGHBOURS;
    const last = first + NEIGHBOURS - 1;
    while (Atomics.exchange(locks, list, 1) === 1);
    for (let i = 0; (i = kernel.nextAtLeast(at, i, length, sizes[last])) < length; i++) {
      let rank = last + 1;
      while (rank > first && (values[i] - sizes[rank - 1] || closest[rank - 1] - traits[i]) > 0) rank--;
      if (rank > last) continue;
      for (let moved = last; moved > rank; moved--) {
        sizes[moved] = sizes[moved - 1];
        closest[moved] = closest[moved - 1];
      }
      sizes[rank] = values[i];
      closest[rank] = traits[i];
    }
    if (lists.company[list] < CALIBRATED.traits)
      lists.company[list] = Math.min(
        CALIBRATED.traits,
        lists.company[list] + kernel.countAtLeast(at, length, ABOVE_ZERO),
      );
    lists.partners[list] += kernel.countAtLeast(at, length, PARTNER_CORRELATION);
    Atomics.store(locks, list, 0);
  }
}

/**
 * Offers a tile's traits to each other's shortlists. An analysis that screens every pair of its traits has these
 * products anyway, and so spares the search for neighbours from multiplying each pair twice more.
 */
export function surveyTile(workspace: Workspace, background: Background, tile: Tile, table: SizeTable): void {
  const [rows, columns] = [tile.rows, tile.columns ?? tile.rows].map((traits) =>
    Int32Array.from(traits, (trait) => background.numbers[trait]),
  );
  const offerAll = (traits: Int32Array, others: Int32Array, { row }: SizeTable): void => {
    const contenders = new Contenders(workspace, background, others);
    traits.forEach((trait, i) => contenders.offer(trait, row(i), background.surveyed, trait));
  };
  if (tile.columns) offerAll(columns, rows, byColumn(workspace, table));
  offerAll(rows, columns, table);
}

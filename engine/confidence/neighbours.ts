// Each trait's closest partners in the whole project. Whatever drives both traits of a pair is likely to be among them.
import { inBlocks } from '../numerics/lists.ts';
import { shared, type Kernel, type Workspace } from '../numerics/workspace.ts';
import { roughList, roughSizes, type Sizes } from '../study/roughColumns.ts';
import { Associations } from './associations.ts';
import type { Background } from './background.ts';
import { findLoci } from './loci.ts';
import { Origins } from './origins.ts';

/** The kernel's `roughSix` counts on this. */
export const NEIGHBOURS = 6;
/** Traits correlated this much count as a trait's partners. */
export const PARTNER_CORRELATION = 0.3;
const TRAITS_A_SWEEP = 60;
const ABOVE_ZERO = 1e-12;

export interface Neighbours {
  /** 1 once the rest is filled in for a trait. */
  found: Int32Array;
  /** The rivals that were measured on at least half as many samples, and those of them that are partners. */
  company: Int32Array;
  partners: Int32Array;
  /** NEIGHBOURS a trait, closest first, with -1 where there are too few. */
  traits: Int32Array;
  r: Float64Array;
  /** The probabilities, from their loci, that the trait drives this neighbour, and that it follows it. */
  drives: Float64Array;
  follows: Float64Array;
}

export function createNeighbours(traitCount: number): Neighbours {
  return {
    found: shared(Int32Array, traitCount),
    company: shared(Int32Array, traitCount),
    partners: shared(Int32Array, traitCount),
    traits: shared(Int32Array, traitCount * NEIGHBOURS),
    r: shared(Float64Array, traitCount * NEIGHBOURS),
    drives: shared(Float64Array, traitCount * NEIGHBOURS),
    follows: shared(Float64Array, traitCount * NEIGHBOURS),
  };
}

export function neighboursOf({ traits }: Neighbours, trait: number): number[] {
  return Array.from(traits.subarray(trait * NEIGHBOURS, (trait + 1) * NEIGHBOURS)).filter((other) => other >= 0);
}

/** Another thread may be doing the same trait, so nothing but the final values is written. */
function pickNeighbours(
  kernel: Kernel,
  { cohort, rivals, neighbours }: Background,
  trait: number,
  { at, values }: Sizes,
  fewestOfAny: number,
): void {
  const { n } = cohort.traits;
  const own = rivals.lastIndexOf(trait, trait);
  if (own >= 0) values[own] = 0;
  const fewest = n[trait] / 2;
  if (fewestOfAny < fewest) for (let i = 0; i < rivals.length; i++) if (n[rivals[i]] < fewest) values[i] = 0;

  // Traits that have no sample in common have a product of exactly 0.
  const closest = new Int32Array(NEIGHBOURS).fill(-1);
  const sizes = new Float32Array(NEIGHBOURS).fill(ABOVE_ZERO);
  for (let i = 0; (i = kernel.nextAtLeast(at, i, rivals.length, sizes[NEIGHBOURS - 1])) < rivals.length; i++) {
    let rank = NEIGHBOURS - 1;
    for (; rank > 0 && values[i] > sizes[rank - 1]; rank--) {
      sizes[rank] = sizes[rank - 1];
      closest[rank] = closest[rank - 1];
    }
    sizes[rank] = values[i];
    closest[rank] = rivals[i];
  }
  neighbours.traits.set(closest, trait * NEIGHBOURS);
  neighbours.company[trait] = kernel.countAtLeast(at, rivals.length, ABOVE_ZERO);
  neighbours.partners[trait] = kernel.countAtLeast(at, rivals.length, PARTNER_CORRELATION);
}

/** The part that depends on the genotypes, for traits whose neighbours are picked. */
export function orientNeighbours(workspace: Workspace, background: Background, traits: number[]): void {
  const { neighbours } = background;
  findLoci(workspace, background, [...traits, ...traits.flatMap((trait) => neighboursOf(neighbours, trait))]);
  const associations = new Associations(workspace, background);
  const origins = new Origins(workspace, background, associations);
  for (const trait of traits) {
    neighboursOf(neighbours, trait).forEach((other, k) => {
      const r = associations.ofTraits(trait, other);
      origins.weigh(trait, other, r, Math.max(0, associations.testedOn(trait, other)));
      neighbours.r[trait * NEIGHBOURS + k] = r;
      neighbours.drives[trait * NEIGHBOURS + k] = origins.share(origins.forward);
      neighbours.follows[trait * NEIGHBOURS + k] = origins.share(origins.backward);
    });
    Atomics.store(neighbours.found, trait, 1);
  }
}

export function findNeighbours(workspace: Workspace, background: Background, traits: Iterable<number>): void {
  const { cohort, rivals, neighbours } = background;
  const { stride } = cohort.covariates;
  const isMissing = (trait: number): boolean => Atomics.load(neighbours.found, trait) === 0;
  const missing = [...new Set(traits)].filter(isMissing);
  if (missing.length === 0) return;
  let fewestOfAny = Infinity;
  for (let i = 0; i < rivals.length; i++) fewestOfAny = Math.min(fewestOfAny, cohort.traits.n[rivals[i]]);
  const listOf = (list: ArrayLike<number>): number[] => [roughList(workspace, cohort.rough, stride, list), list.length];
  workspace.withScratch(() => {
    const right = listOf(rivals);
    for (const wanted of inBlocks(missing, TRAITS_A_SWEEP)) {
      const block = wanted.filter(isMissing);
      workspace.withScratch(() => {
        const sizesOf = roughSizes(workspace, stride, listOf(block), right);
        block.forEach((trait, i) => pickNeighbours(workspace.kernel, background, trait, sizesOf(i), fewestOfAny));
      });
      orientNeighbours(workspace, background, block);
    }
  });
}

// Each trait's closest partners in the whole project. Whatever drives both traits of a pair is likely to be among them.
import { inBlocks } from '../numerics/lists.ts';
import { shared, type Workspace } from '../numerics/workspace.ts';
import { Associations } from './associations.ts';
import type { Background } from './background.ts';
import { findLoci } from './loci.ts';
import { Origins } from './origins.ts';

export const NEIGHBOURS = 6;
/** Traits correlated this much count as a trait's partners. */
export const PARTNER_CORRELATION = 0.3;
const TRAITS_A_SWEEP = 48;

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
function pickNeighbours({ cohort, rivals, neighbours }: Background, trait: number, products: Float64Array): void {
  const { n } = cohort.traits;
  const closest = new Int32Array(NEIGHBOURS).fill(-1);
  const sizes = new Float64Array(NEIGHBOURS);
  const fewest = n[trait] / 2;
  let [company, partners] = [0, 0];
  for (let i = 0; i < rivals.length; i++) {
    const size = Math.abs(products[i]);
    const rival = rivals[i];
    if (rival === trait || size === 0 || n[rival] < fewest) continue;
    company++;
    partners += +(size >= PARTNER_CORRELATION);
    if (size <= sizes[NEIGHBOURS - 1]) continue;
    let rank = NEIGHBOURS - 1;
    for (; rank > 0 && size > sizes[rank - 1]; rank--) {
      sizes[rank] = sizes[rank - 1];
      closest[rank] = closest[rank - 1];
    }
    sizes[rank] = size;
    closest[rank] = rival;
  }
  neighbours.traits.set(closest, trait * NEIGHBOURS);
  neighbours.company[trait] = company;
  neighbours.partners[trait] = partners;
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
  for (const wanted of inBlocks([...new Set(traits)].filter(isMissing), TRAITS_A_SWEEP)) {
    const block = wanted.filter(isMissing);
    workspace.withScratch(() => {
      const products = workspace.scratch(block.length * rivals.length);
      const [left, right] = [block, rivals].map((list) => workspace.columnList(cohort.traits.columns, stride, list));
      workspace.kernel.product(left, block.length, right, rivals.length, stride, products.at);
      block.forEach((trait, i) => pickNeighbours(background, trait, products.values.subarray(i * rivals.length)));
    });
    orientNeighbours(workspace, background, block);
  }
}

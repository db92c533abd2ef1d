// Each trait's closest partners in the whole project. Whatever drives both traits of a pair is likely to be among them.
import { inBlocks } from '../numerics/lists.ts';
import { shared, type Workspace } from '../numerics/workspace.ts';
import { roughSizes } from '../study/roughColumns.ts';
import { Associations, asZ, gain, partial } from './associations.ts';
import type { Background } from './background.ts';
import { findLoci, MOST_LOCI } from './loci.ts';
import { Origins } from './origins.ts';
import { Contenders, copyShortlist, createShortlists, NEIGHBOURS, type Shortlists } from './shortlists.ts';

const TRAITS_A_SWEEP = 60;
/** In log-likelihood: how far a neighbour must pass the best that chance gives, and how little counts as no correlation. */
const BEYOND_CHANCE = 3;
const NOTHING_LEFT = 2;

export interface Neighbours extends Shortlists {
  /** 1 once the rest is filled in for a trait. */
  found: Int32Array;
  // One a neighbour.
  r: Float64Array;
  beyondChance: Uint8Array;
  /** The probabilities, from their loci, that the trait drives this neighbour, and that it follows it. */
  drives: Float64Array;
  follows: Float64Array;
  // One a trait.
  logPartners: Float64Array;
  /** The Z of its best locus that no neighbour accounts for, and so may act on it first. */
  ownLocus: Float64Array;
  /** A Z for the correlations among its neighbours that it wholly accounts for. */
  centre: Float64Array;
}

export function createNeighbours(traitCount: number): Neighbours {
  return {
    ...createShortlists(traitCount),
    found: shared(Int32Array, traitCount),
    r: shared(Float64Array, traitCount * NEIGHBOURS),
    beyondChance: shared(Uint8Array, traitCount * NEIGHBOURS),
    drives: shared(Float64Array, traitCount * NEIGHBOURS),
    follows: shared(Float64Array, traitCount * NEIGHBOURS),
    logPartners: shared(Float64Array, traitCount),
    ownLocus: shared(Float64Array, traitCount),
    centre: shared(Float64Array, traitCount),
  };
}

export function neighboursOf({ traits }: Neighbours, trait: number): number[] {
  return Array.from(traits.subarray(trait * NEIGHBOURS, (trait + 1) * NEIGHBOURS)).filter((other) => other >= 0);
}

function ownLocusZ(
  { loci, neighbours }: Background,
  associations: Associations,
  trait: number,
  others: number[],
): number {
  let best = 0;
  for (let at = trait * MOST_LOCI; at < trait * MOST_LOCI + loci.found[trait] - 1; at++) {
    const onTrait = loci.r[at];
    let least = Math.abs(onTrait);
    for (let k = 0; k < others.length; k++) {
      const onOther = associations.ofMarker(loci.markers[at], others[k]);
      least = Math.min(least, Math.sign(onTrait) * partial(onTrait, onOther, neighbours.r[trait * NEIGHBOURS + k]));
    }
    best = Math.max(best, least);
  }
  return asZ(gain(best, associations.testedOn(trait, trait)));
}

function centreZ(
  { neighbours: { r } }: Background,
  associations: Associations,
  trait: number,
  others: number[],
): number {
  const n = associations.testedOn(trait, trait);
  let sum = 0;
  for (let i = 0; i < others.length; i++) {
    for (let j = 0; j < i; j++) {
      const between = associations.ofTraits(others[i], others[j]);
      const left = gain(partial(between, r[trait * NEIGHBOURS + i], r[trait * NEIGHBOURS + j]), n);
      if (left < NOTHING_LEFT) sum += Math.max(0, gain(between, n) - left);
    }
  }
  return asZ(sum);
}

/** The rest, for traits whose neighbours are picked. Another thread may be doing the same, so only final values are written. */
export function describeNeighbours(workspace: Workspace, background: Background, traits: number[]): void {
  const { neighbours, rivalCount } = background;
  const lists = traits.map((trait) => neighboursOf(neighbours, trait));
  findLoci(workspace, background, traits.concat(...lists));
  const associations = new Associations(workspace, background);
  const origins = new Origins(workspace, background, associations);
  traits.forEach((trait, i) => {
    lists[i].forEach((other, k) => {
      const at = trait * NEIGHBOURS + k;
      const r = associations.ofTraits(trait, other);
      const n = Math.max(0, associations.testedOn(trait, other));
      origins.weigh(trait, other, r, n);
      neighbours.r[at] = r;
      neighbours.beyondChance[at] = Number(gain(r, n) > Math.log(rivalCount) + BEYOND_CHANCE);
      neighbours.drives[at] = origins.share(origins.forward);
      neighbours.follows[at] = origins.share(origins.backward);
    });
    neighbours.logPartners[trait] = Math.log(1 + neighbours.partners[trait]);
    neighbours.ownLocus[trait] = ownLocusZ(background, associations, trait, lists[i]);
    neighbours.centre[trait] = centreZ(background, associations, trait, lists[i]);
    Atomics.store(neighbours.found, trait, 1);
  });
}

export function findNeighbours(workspace: Workspace, background: Background, traits: Iterable<number>): void {
  const { cohort, unsurveyed, surveyed, neighbours } = background;
  const isMissing = (trait: number): boolean => Atomics.load(neighbours.found, trait) === 0;
  const missing = [...new Set(traits)].filter(isMissing);
  if (missing.length === 0) return;
  const contenders = new Contenders(workspace, background, unsurveyed);
  const own = createShortlists(1);
  for (const wanted of inBlocks(missing, TRAITS_A_SWEEP)) {
    const block = wanted.filter(isMissing);
    workspace.withScratch(() => {
      const { row } = roughSizes(workspace, cohort, block, unsurveyed);
      block.forEach((trait, i) => {
        copyShortlist(surveyed, trait, own, 0);
        contenders.offer(trait, row(i), own, 0);
        copyShortlist(own, 0, neighbours, trait);
      });
    });
    describeNeighbours(workspace, background, block);
  }
}

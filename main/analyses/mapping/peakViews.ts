// One trait of a scan: its curve, and what lies behind a peak.
import { positionNamed } from '../../../engine/cmst/choosePairs.ts';
import { range } from '../../../engine/numerics/lists.ts';
import { markerNearest } from '../../../engine/qtl/effect.ts';
import type * as Contract from '../../../preload/contract.ts';
import type { MappingResult } from './result.ts';

const MOST_CURVE_POINTS = 3000;

/** On a dense map each stretch keeps its highest point. */
export async function curve(result: MappingResult, name: string): Promise<{ position: number; lod: number }[]> {
  const { mapping, traits } = await result.prepared();
  const lods = await result.pool.run('scanTrait', { ...mapping, trait: result.numberOf(traits, name) });
  const stretch = Math.ceil(lods.length / MOST_CURVE_POINTS);
  return range(0, Math.ceil(lods.length / stretch)).map((i) => {
    const position = range(i * stretch, Math.min(lods.length, (i + 1) * stretch)).reduce((best, other) =>
      lods[other] > lods[best] ? other : best,
    );
    return { position, lod: lods[position] };
  });
}

export async function mediation(
  result: MappingResult,
  name: string,
  chr: string,
  pos: number,
): Promise<Contract.Mediator[]> {
  const { mapping, traits, loci } = await result.prepared();
  const found = await result.pool.run('mediate', {
    ...mapping,
    trait: result.numberOf(traits, name),
    position: positionNamed(mapping.genome, chr, pos),
  });
  const mediators = found.map(({ trait, before, after }) => ({
    trait: traits[trait],
    gene: loci[trait],
    before,
    after,
  }));
  return mediators.sort((a, b) => b.before - b.after - (a.before - a.after));
}

export async function effect(
  result: MappingResult,
  name: string,
  chr: string,
  pos: number,
): Promise<Contract.LocusEffect> {
  const { mapping, traits, samples } = await result.prepared();
  const marker = markerNearest(mapping.genome, positionNamed(mapping.genome, chr, pos));
  return result.pool.run('findLocusEffect', {
    ...result.data,
    trait: traits[result.numberOf(traits, name)],
    samples,
    marker,
  });
}

// From what the user asked to the pairs to test.
import {
  againstTargets,
  commonPositions,
  highestPeaks,
  peaksCovering,
  positionNamed,
  peaksWithin,
} from '../../../engine/cmst/choosePairs.ts';
import type { PairToTest } from '../../../engine/cmst/testPairs.ts';
import { range } from '../../../engine/numerics/lists.ts';
import { isLocal } from '../../../engine/qtl/genePositions.ts';
import { chromosomeAt } from '../../../engine/qtl/genome.ts';
import type { Peak } from '../../../engine/qtl/peaks.ts';
import { traitIndex } from '../../../engine/study/names.ts';
import { counted, listed } from '../../../engine/words/numbers.ts';
import { UserError } from '../../../engine/words/userError.ts';
import type { RunContext } from '../kind.ts';
import { scanForPeaks } from '../mapping/scanning.ts';
import type { PreparedMapping } from '../mapping/tasks.ts';
import type { CmstSettings } from './settings.ts';

export interface Plan {
  pairs: PairToTest[];
  /** The candidate regulators, including any that turn out to have no target. */
  sources: number[];
  threshold: number | null;
  /** The sources whose anchor is at their own gene. */
  local: Set<number>;
  notes: string[];
}

/** At a hotspot with no gene known to lie in it, the traits that it affects most are the likeliest to come first. */
const STRONGEST_CANDIDATES = 20;
export const SCAN_SHARE = 0.3;

async function planNamedPairs(context: RunContext, prepared: PreparedMapping, settings: CmstSettings): Promise<Plan> {
  const { genome } = prepared.mapping;
  const index = traitIndex(prepared);
  const numbers = index.findAll(
    settings.pairs!.flatMap(({ source, target }) => [source, target]),
    'trait',
  );
  // A pair listed twice is one test, for the counts and for the correction.
  const listedPairs = settings.pairs!.map(({ chr, pos }, i) => ({
    source: numbers[2 * i],
    target: numbers[2 * i + 1],
    positions: chr === undefined ? undefined : [positionNamed(genome, chr, pos!)],
  }));
  const named = [...new Map(listedPairs.map((pair) => [JSON.stringify(pair), pair])).values()];
  const unanchored = [
    ...new Set(named.flatMap(({ source, target, positions }) => (positions ? [] : [source, target]))),
  ].sort((a, b) => a - b);
  const scanned =
    unanchored.length > 0 ? await scanForPeaks(context, prepared.mapping, settings, unanchored, SCAN_SHARE) : undefined;
  const peaksOf = Map.groupBy(scanned?.peaks ?? [], ({ trait }) => trait);
  const pairs = named.map(({ source, target, positions }) => ({
    source,
    target,
    positions: positions ?? commonPositions(genome, peaksOf.get(source) ?? [], peaksOf.get(target) ?? []),
  }));
  const apart = pairs.filter(({ positions }) => positions.length === 0).length;
  const notes =
    apart > 0
      ? [
          `${counted(apart, 'pair has', 'pairs have')} no significant locus in common. Give chr and pos, or lower the threshold.`,
        ]
      : [];
  return {
    pairs,
    sources: [...new Set(pairs.map(({ source }) => source))],
    threshold: scanned?.threshold ?? null,
    local: new Set(),
    notes,
  };
}

export async function planPairs(context: RunContext, prepared: PreparedMapping, settings: CmstSettings): Promise<Plan> {
  if (settings.pairs) return planNamedPairs(context, prepared, settings);
  const { mapping, traits, loci } = prepared;
  const { genome } = mapping;
  const index = traitIndex(prepared);
  const notes: string[] = [];
  const [target] = index.findAll(settings.target === undefined ? [] : [settings.target], 'trait');
  const [, chr, pos] = /^(.+):(.+)$/.exec(settings.at ?? '') ?? [];
  const locus = chr ? positionNamed(genome, chr, Number(pos)) : undefined;
  const unknown = [...new Set(settings.regulators)].filter((name) => index.matches(name).length === 0);
  const named = settings.regulators && new Set(settings.regulators.flatMap((name) => index.matches(name)));
  if (named?.size === 0) index.findAll(unknown, 'trait');
  if (unknown.length > 0)
    notes.push(`Left out ${counted(unknown.length, 'regulator')} that the project does not have: ${listed(unknown)}.`);
  if (!named && target === undefined && locus === undefined && !loci.some(Boolean)) {
    throw new UserError({
      message: 'Local regulators cannot be found without gene positions.',
      remedy: 'Import them, or name the regulators (--regulators).',
    });
  }

  const { threshold, peaks } = await scanForPeaks(context, mapping, settings, range(0, traits.length), SCAN_SHARE);
  const highest = highestPeaks(peaks);
  const position = locus ?? highest.get(target)?.position;
  if (target !== undefined && position === undefined) {
    throw new UserError({
      message: `${traits[target]} has no significant locus.`,
      remedy: 'Name a locus (--at), or lower the threshold (--threshold).',
    });
  }
  const atOwnGene = (peak: Peak): boolean =>
    isLocal(genome, peak, chromosomeAt(genome, peak.position).name, loci[peak.trait]) === true;
  // A strong local peak has so narrow an interval that it can miss the very locus that its gene causes.
  const peaksAt = (at: number): Peak[] => {
    const covering = peaksCovering(genome, peaks, at);
    const own = covering.filter(({ trait }) => trait === target);
    const near = new Set([...covering, ...peaksWithin(peaks, own.length > 0 ? own : covering).filter(atOwnGene)]);
    return peaks.filter((peak) => near.has(peak));
  };
  let regulators = (position === undefined ? [...highest.values()] : peaksAt(position)).filter(
    ({ trait }) => trait !== target && (named?.has(trait) ?? true),
  );
  const local = regulators.filter(atOwnGene);
  if (named && named.size > regulators.length)
    notes.push(
      `Of the regulators, ${counted(named.size - regulators.length, 'has', 'have')} no significant locus${position === undefined ? '' : ' here'}.`,
    );
  if (!named && target === undefined) {
    const noneHere = local.length === 0 && position !== undefined;
    if (noneHere)
      notes.push(
        `No gene is known to lie at this locus, so the candidates were the traits that it affects most, up to ${STRONGEST_CANDIDATES}.`,
      );
    regulators = noneHere ? regulators.toSorted((a, b) => b.lod - a.lod).slice(0, STRONGEST_CANDIDATES) : local;
  }
  const pairs =
    target === undefined
      ? againstTargets(genome, peaks, regulators)
      : regulators.map(({ trait }) => ({ source: trait, target, positions: [position!] }));
  return {
    pairs,
    sources: regulators.map(({ trait }) => trait),
    threshold,
    local: new Set(local.map(({ trait }) => trait)),
    notes,
  };
}

// What scans and causal tests have in common: their settings, and the way from data to peaks.
import { z } from 'zod';
import { inBlocks, range } from '../../../engine/numerics/lists.ts';
import type { Peak } from '../../../engine/qtl/peaks.ts';
import { quantile, TRAITS_A_SCAN } from '../../../engine/qtl/scanThresholds.ts';
import { THRESHOLD_PERMUTATIONS } from '../../../engine/qtl/threshold.ts';
import { covariateNames, type CohortOptions } from '../../../engine/study/cohort.ts';
import { nameKey } from '../../../engine/study/tables.ts';
import { formatCount, formatDecimal, listed } from '../../../engine/words/numbers.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { runStep } from '../../jobs/steps.ts';
import { commonSettings, setting, type RunContext } from '../kind.ts';
import { subsetWords, TRANSFORM_WORDS } from '../words.ts';
import type { PreparedMapping, SharedMapping } from './tasks.ts';

export const GENOME_WIDE_ALPHA = 0.05;

export const mappingSettings = {
  threshold: setting(z.number().min(0).max(1000).optional(), {
    written: 'number',
    placeholder: 'LOD',
    help: 'the least LOD of a peak (default: 5% genome-wide, by permutation)',
  }),
  interact: setting(z.array(z.string()).default([]), {
    written: 'names',
    placeholder: 'sex',
    help: "covariates that may change a locus's effect",
  }),
  ...commonSettings,
};

export type MappingSettings = Required<Omit<CohortOptions, 'traits'>> & {
  threshold?: number;
  seed: number;
  title?: string;
};

export function withMappingDefaults<Parsed extends z.output<z.ZodObject<typeof mappingSettings>>>(
  parsed: Parsed,
): Parsed & MappingSettings {
  return { ...parsed, transform: parsed.transform ?? 'normal', adjust: parsed.adjust ?? 'sex-if-both' };
}

/** A covariate is not among the traits, and would otherwise be reported as misspelt. */
export function refuseCovariates(settings: MappingSettings, tested: string[]): void {
  const covariates = new Set(covariateNames(settings).map(nameKey));
  const both = tested.find((name) => covariates.has(nameKey(name)));
  if (both) throw new UserError(`${both} is being adjusted for, so it cannot also be tested.`);
}

/** One threshold serves all the traits: the permutations are spread evenly over them. */
async function permutedThreshold(
  context: RunContext,
  mapping: SharedMapping,
  traits: number[],
  span: number[],
): Promise<number> {
  const usable = traits.filter((trait) => mapping.cohort.traits.usable[trait]);
  if (usable.length === 0) throw new UserError('None of these traits varies in these samples.');
  const shuffles = range(0, THRESHOLD_PERMUTATIONS).map((index) => ({
    index,
    trait: usable[Math.floor((index * usable.length) / THRESHOLD_PERMUTATIONS)],
  }));
  const inputs = inBlocks(shuffles, TRAITS_A_SCAN / 2).map((some) => ({ ...mapping, shuffles: some }));
  return quantile(
    (await runStep(context, 'Setting the threshold', span, 'permuteScan', inputs)).flat(),
    1 - GENOME_WIDE_ALPHA,
  );
}

/** `share` is how much of the whole job this is. */
export async function scanForPeaks(
  context: RunContext,
  mapping: SharedMapping,
  settings: MappingSettings,
  traits: number[],
  share: number,
): Promise<{ threshold: number; peaks: Peak[] }> {
  const middle =
    settings.threshold === undefined ? (share * THRESHOLD_PERMUTATIONS) / (THRESHOLD_PERMUTATIONS + traits.length) : 0;
  const threshold = settings.threshold ?? (await permutedThreshold(context, mapping, traits, [0, middle]));
  const inputs = inBlocks(traits, TRAITS_A_SCAN).map((some) => ({ ...mapping, traits: some, threshold }));
  return {
    threshold,
    peaks: (await runStep(context, 'Scanning the genome', [middle, share], 'findPeaks', inputs)).flat(),
  };
}

export interface MappingSummary {
  samples: number;
  unit: SharedMapping['genome']['unit'];
  inferred: boolean;
  positions: number;
  /** Null where no scan was needed. */
  threshold: number | null;
  adjustedFor: string[];
  notes: string[];
}

export function mappingSummary(
  { mapping: { genome }, samples, adjustedFor, notes }: PreparedMapping,
  threshold: number | null,
): MappingSummary {
  return {
    samples: samples.length,
    unit: genome.unit,
    inferred: genome.inferred,
    positions: genome.at.length,
    threshold,
    adjustedFor,
    notes,
  };
}

export function mappingFacts(settings: MappingSettings, summary: MappingSummary): [string, string][] {
  const how =
    settings.threshold === undefined
      ? `5% genome-wide, from ${formatCount(THRESHOLD_PERMUTATIONS)} permutations`
      : 'as given';
  return [
    [
      'Samples',
      `${formatCount(summary.samples)}${settings.where.length > 0 ? `, with ${subsetWords(settings.where)}` : ''}. Each test uses those that have its traits`,
    ],
    ['Trait values', TRANSFORM_WORDS[settings.transform]],
    ['Adjusted for', listed(summary.adjustedFor, 30) || 'Nothing'],
    ['Interacting', listed(settings.interact, 30) || 'Nothing'],
    [
      'Positions',
      `${formatCount(summary.positions)}: ${summary.inferred ? 'the markers and a 2 cM grid, by Haley-Knott regression' : 'the markers'}`,
    ],
    [
      'Threshold',
      summary.threshold === null ? 'None: every anchor was given' : `LOD ${formatDecimal(summary.threshold)}, ${how}`,
    ],
    ['Seed', String(settings.seed)],
  ];
}

export function scanMethods(
  { threshold: given, interact }: MappingSettings,
  { inferred, positions, threshold }: MappingSummary,
): string {
  const where = inferred
    ? 'the markers and a 2 cM grid, by Haley-Knott regression on genotype probabilities'
    : 'the markers, by regression';
  const interacting = interact.length > 0 ? `, with effects allowed to differ by ${listed(interact, 30)}` : '';
  const how = given === undefined ? ` (5% genome-wide, from ${formatCount(THRESHOLD_PERMUTATIONS)} permutations)` : '';
  if (threshold === null) return `Each pair's locus was given in advance${interacting}.`;
  return `The genome was scanned at ${formatCount(positions)} positions (${where})${interacting}, and a peak needed LOD ${formatDecimal(threshold)}${how}.`;
}

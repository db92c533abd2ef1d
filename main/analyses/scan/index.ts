import { z } from 'zod';
import { range } from '../../../engine/numerics/lists.ts';
import { isLocal } from '../../../engine/qtl/genePositions.ts';
import { chromosomeAt } from '../../../engine/qtl/genome.ts';
import { findHotspots, hotspotThresholds, type Hotspot, type HotspotThresholds } from '../../../engine/qtl/hotspots.ts';
import { lodsByPosition } from '../../../engine/qtl/scanThresholds.ts';
import { traitIndex } from '../../../engine/study/names.ts';
import { describeLocus } from '../../../engine/words/cmst.ts';
import { GLOSSARY } from '../../../engine/words/glossary.ts';
import { counted, formatCount, formatDecimal, listed } from '../../../engine/words/numbers.ts';
import { checked } from '../../checked.ts';
import { runStep } from '../../jobs/steps.ts';
import { storeRows } from '../../project/resultRows.ts';
import { setting, type AnalysisKind, type ResultTable, type RunContext } from '../kind.ts';
import {
  GENOME_WIDE_ALPHA,
  mappingFacts,
  mappingSettings,
  mappingSummary,
  refuseCovariates,
  scanMethods,
  scanForPeaks,
  withMappingDefaults,
  type MappingSettings,
  type MappingSummary,
} from '../mapping/scanning.ts';
import { titleOf } from '../words.ts';

const request = z.strictObject({
  traits: setting(z.array(z.string()).min(1).optional(), {
    written: 'names',
    placeholder: 'A,B',
    help: 'scan only these (default: all)',
  }),
  hotspotPermutations: setting(z.int().min(0).max(10_000).default(0), {
    written: 'number',
    help: 'test hotspots with this many rescans of all the traits, such as 100',
  }),
  ...mappingSettings,
});

export type ScanRequest = z.input<typeof request>;
export type ScanSettings = z.output<typeof request> & MappingSettings;

export interface ScanSummary extends MappingSummary {
  traits: number;
  traitsWithPeak: number;
  peaks: number;
  /** How many traits map to each position, local peaks aside. */
  counts: number[];
  hotspots: Hotspot[];
  hotspotThresholds: HotspotThresholds | null;
}

export type PeakRow = {
  trait: string;
  chr: string;
  pos: number;
  lod: number;
  lower: number;
  upper: number;
  n: number;
  locality: 'local' | 'distant' | null;
  gene_chr: string | null;
  gene_pos: number | null;
};

const table: ResultTable = {
  name: 'peaks',
  sheet: 'Peaks',
  columns: [
    { name: 'trait', shown: 'text', meaning: 'The trait that was scanned.' },
    { name: 'chr', shown: 'text', meaning: 'The chromosome. A trait has at most one peak on each.' },
    { name: 'pos', shown: 'decimal', meaning: "The peak's position: in cM, or in Mb where the map has no cM." },
    { name: 'lod', shown: 'decimal', meaning: GLOSSARY.lod },
    { name: 'lower', shown: 'decimal', meaning: 'The start of the 1.5-LOD interval, widened by one position.' },
    { name: 'upper', shown: 'decimal', meaning: 'Its end.' },
    { name: 'n', shown: 'count', meaning: 'The number of samples that have the trait.' },
    {
      name: 'locality',
      shown: 'text',
      meaning:
        "Whether the trait's own gene lies under the significant top of the peak. Blank where its place is unknown.",
    },
    { name: 'gene_chr', shown: 'text', meaning: "The gene's chromosome." },
    { name: 'gene_pos', shown: 'decimal', meaning: "The gene's position, in the unit of pos." },
  ],
};

async function run(context: RunContext, settings: ScanSettings): Promise<ScanSummary> {
  refuseCovariates(settings, settings.traits ?? []);
  context.job.report('Preparing the data', 0);
  const prepared = await context.pool.run('prepareMapping', { ...context.data, settings });
  const { mapping, loci } = prepared;
  const { genome, cohort } = mapping;
  const traits = settings.traits
    ? [...new Set(traitIndex(prepared).findAll(settings.traits, 'trait'))].sort((a, b) => a - b)
    : range(0, prepared.traits.length);
  const share = 1 / (1 + settings.hotspotPermutations);
  const { threshold, peaks } = await scanForPeaks(context, mapping, settings, traits, share);

  const inputs = range(0, settings.hotspotPermutations).map((index) => ({ ...mapping, index, traits, threshold }));
  const thresholds =
    inputs.length > 0
      ? hotspotThresholds(
          await runStep(context, 'Testing hotspots', [share, 1], 'permuteHotspots', inputs),
          threshold,
          GENOME_WIDE_ALPHA,
        )
      : null;
  const rows = peaks.map((peak): PeakRow => {
    const chr = chromosomeAt(genome, peak.position).name;
    const gene = loci[peak.trait];
    const local = isLocal(genome, peak, chr, gene);
    return {
      trait: prepared.traits[peak.trait],
      chr,
      pos: genome.at[peak.position],
      lod: peak.lod,
      lower: genome.at[peak.lower],
      upper: genome.at[peak.upper],
      n: cohort.traits.n[peak.trait],
      locality: local === null ? null : local ? 'local' : 'distant',
      gene_chr: gene?.chr ?? null,
      gene_pos: gene?.pos ?? null,
    };
  });
  storeRows(context.db, table, context.begin(), rows);
  // Neighbouring genes that each map to themselves would otherwise look like a hotspot.
  const lods = lodsByPosition(
    peaks.filter((_, i) => rows[i].locality !== 'local'),
    genome.at.length,
  );
  return {
    ...mappingSummary(prepared, threshold),
    traits: traits.length,
    traitsWithPeak: new Set(peaks.map(({ trait }) => trait)).size,
    peaks: peaks.length,
    counts: lods.map(({ length }) => length),
    hotspots: findHotspots(genome, lods, thresholds),
    hotspotThresholds: thresholds,
  };
}

function describe(
  _: ScanSettings,
  { traits, traitsWithPeak, peaks, threshold, hotspots, hotspotThresholds: thresholds, unit }: ScanSummary,
): string[] {
  const largest = hotspots
    .slice(0, 1)
    .map(
      ({ chr, pos, traits: size }) =>
        `The most crowded locus is ${describeLocus(chr, pos, unit)}, with ${counted(size, 'trait')}.`,
    );
  const tested =
    thresholds && hotspots.length > 0
      ? [
          `Chance gives up to ${formatCount(Math.floor(thresholds.size))} at one locus, which ${counted(hotspots.filter(({ large }) => large).length, 'hotspot exceeds', 'hotspots exceed')}.`,
        ]
      : [];
  return [
    [
      `${formatCount(traitsWithPeak)} of ${counted(traits, 'trait')} ${traitsWithPeak === 1 ? 'has' : 'have'} a locus at LOD ${formatDecimal(threshold)} or more, with ${counted(peaks, 'peak')} in all.`,
      ...largest,
      ...tested,
    ].join(' '),
  ];
}

export const scan: AnalysisKind<ScanSettings, ScanSummary> = {
  methods: (settings, summary) => [
    scanMethods(settings, summary),
    `Of ${counted(summary.traits, 'trait')}, ${formatCount(summary.traitsWithPeak)} had a peak, with ${counted(summary.peaks, 'peak')} in all (at most one a chromosome, each with a 1.5-LOD support interval).`,
    ...(summary.hotspotThresholds
      ? [
          `Hotspots were tested by ${formatCount(settings.hotspotPermutations)} permutations of the genotypes, leaving out local peaks.`,
        ]
      : []),
  ],
  description: "find each trait's loci, and the hotspots where many traits map",
  request,
  resolve: (given) => withMappingDefaults(checked(request, given)),
  title: (settings) =>
    titleOf(settings, settings.traits ? `Genome scan of ${listed(settings.traits, 2)}` : 'Genome scan'),
  run,
  longestStep: ({ hotspotPermutations }) => (hotspotPermutations > 0 ? 'permuteHotspots' : 'findPeaks'),
  caption: ({ traitsWithPeak }) => `${counted(traitsWithPeak, 'trait')} with a locus`,
  describe,
  facts: (settings, summary) => [
    ...mappingFacts(settings, summary),
    [
      'Hotspots',
      summary.hotspotThresholds
        ? `5% genome-wide, from ${summary.hotspotThresholds.permutations} shuffles of whole samples`
        : 'Counted, but not tested',
    ],
  ],
  table,
};

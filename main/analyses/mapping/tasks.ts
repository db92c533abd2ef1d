// The workers' part in genome scans and causal model selection.
import { randomUUID } from 'node:crypto';
import { mediate, testPairs, type PairToTest, type TestedPair } from '../../../engine/cmst/testPairs.ts';
import { prepareBackground, type Background } from '../../../engine/confidence/background.ts';
import { Judge, type Grounds } from '../../../engine/confidence/judge.ts';
import { createSharedMemory } from '../../../engine/numerics/workspace.ts';
import { locusEffect, type LocusEffect } from '../../../engine/qtl/effect.ts';
import { geneLoci, type GeneLocus } from '../../../engine/qtl/genePositions.ts';
import { createGenome, type Genome } from '../../../engine/qtl/genome.ts';
import { findPeaks, lodCurve, type Peak } from '../../../engine/qtl/peaks.ts';
import { permutedHotspot, permutedMaxima } from '../../../engine/qtl/scanThresholds.ts';
import { covariateNames, prepareCohort, type Cohort, type CohortOptions } from '../../../engine/study/cohort.ts';
import { findCovariates } from '../../../engine/study/selection.ts';
import { traitIndex } from '../../../engine/study/names.ts';
import { traitsWorthTesting, type Gene, type Marker } from '../../../engine/study/study.ts';
import type { Uncalibrated } from '../../../engine/words/confidence.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { studyOf, type OpenData } from '../../jobs/studies.ts';
import { inWorkspace, type NamedMemory } from '../../jobs/workspaces.ts';

export interface SharedMapping {
  memory: NamedMemory;
  cohort: Cohort;
  genome: Genome;
  seed: number;
}

interface Judging {
  memory: NamedMemory;
  background: Background;
}

/** The cohort holds every trait, since any of them may turn out to be a target or a mediator. */
export interface PreparedMapping {
  mapping: SharedMapping;
  /** For causal tests, with the names of its traits. */
  judging?: Judging & { traits: string[] };
  traits: string[];
  genes: Gene[];
  loci: (GeneLocus | null)[];
  markers: Marker[];
  samples: string[];
  adjustedFor: string[];
  notes: string[];
}

/** A barely expressed gene takes part only if the settings name it. */
interface NamedTraits {
  traits?: string[];
  regulators?: string[];
  pairs?: { source: string; target: string }[];
  target?: string;
}

export const mappingTasks = {
  prepareMapping({
    settings,
    withConfidence,
    ...open
  }: OpenData & {
    withConfidence?: boolean;
    settings: Omit<CohortOptions, 'traits'> & NamedTraits & { seed: number };
  }): PreparedMapping {
    const study = studyOf(open);
    const covariates = findCovariates(study, covariateNames(settings)).traits;
    const { traits: scanned = [], regulators = [], pairs = [], target = [] } = settings;
    const index = traitIndex(study);
    const named = [scanned, regulators, target, pairs.flatMap((pair) => [pair.source, pair.target])].flat();
    const traits = [...new Set([...traitsWorthTesting(study), ...named.flatMap((name) => index.matches(name))])]
      .filter((trait) => !covariates.includes(trait))
      .sort((a, b) => a - b);
    if (study.markers.length === 0 || traits.length === 0)
      throw new UserError({ message: 'Mapping needs genotypes and traits.', remedy: 'Import them first.' });
    const memory = { name: randomUUID(), memory: createSharedMemory() };
    return inWorkspace(memory, (workspace) => {
      const prepared = prepareCohort(workspace, study, { ...settings, traits });
      const { genome, notes } = createGenome(workspace, study, prepared, prepared.cohort.covariates);
      const genes = traits.map((trait) => study.genes[trait]);
      const judged = withConfidence
        ? prepareBackground(workspace, study, prepared, { ...settings, traits })
        : undefined;
      return {
        judging: judged && { memory, background: judged.background, traits: judged.names },
        mapping: { memory, cohort: prepared.cohort, genome, seed: settings.seed },
        traits: traits.map((trait) => study.traits[trait]),
        genes,
        loci: geneLoci(genome, study.markers, genes),
        markers: study.markers,
        samples: prepared.samples.map((sample) => study.samples[sample]),
        adjustedFor: prepared.adjustedFor,
        notes: [...prepared.notes, ...notes],
      };
    });
  },

  /** For an analysis that was prepared without one. */
  addGenome: ({
    memory,
    cohort,
    samples,
    ...open
  }: OpenData & Pick<SharedMapping, 'memory' | 'cohort'> & { samples: number[] }): Genome =>
    inWorkspace(
      memory,
      (workspace) => createGenome(workspace, studyOf(open), { samples, interactions: [] }, cohort.covariates).genome,
    ),

  permuteScan: ({
    memory,
    cohort,
    genome,
    seed,
    shuffles,
  }: SharedMapping & { shuffles: { index: number; trait: number }[] }): number[] =>
    inWorkspace(memory, (workspace) => permutedMaxima(workspace, cohort, genome, seed, shuffles)),

  findPeaks: ({
    memory,
    cohort,
    genome,
    traits,
    threshold,
  }: SharedMapping & { traits: number[]; threshold: number }): Peak[] =>
    inWorkspace(memory, (workspace) => findPeaks(workspace, genome, cohort.traits, traits, threshold)),

  permuteHotspots: ({
    memory,
    cohort,
    genome,
    seed,
    index,
    traits,
    threshold,
  }: SharedMapping & { index: number; traits: number[]; threshold: number }): number[] =>
    inWorkspace(memory, (workspace) => permutedHotspot(workspace, cohort, genome, seed, index, traits, threshold)),

  findLocusEffect({
    trait,
    samples,
    marker,
    ...open
  }: OpenData & { trait: string; samples: string[]; marker: number }): LocusEffect {
    const [study, used] = [studyOf(open), new Set(samples)];
    const numbers = [...study.samples.keys()].filter((sample) => used.has(study.samples[sample]));
    return locusEffect(study, numbers, study.traits.indexOf(trait), marker);
  },

  scanTrait: ({ memory, cohort, genome, trait }: SharedMapping & { trait: number }): Float64Array =>
    inWorkspace(memory, (workspace) => lodCurve(workspace, genome, cohort.traits, trait)),

  testPairs: ({
    memory,
    cohort,
    genome,
    seed,
    pairs,
    citShuffles,
  }: SharedMapping & { pairs: PairToTest[]; citShuffles: number }): TestedPair[] =>
    inWorkspace(memory, (workspace) => testPairs(workspace, cohort, genome, pairs, seed, citShuffles)),

  /** Pairs come as [source, target, ...], and their confidences go back as [forward, reverse, ...]. */
  judgePairs: ({ memory, background, pairs }: Judging & { pairs: Int32Array }): Float64Array =>
    inWorkspace(memory, (workspace) => new Judge(workspace, background).judgeAll(pairs)),

  findGrounds: ({ memory, background, arrow }: Judging & { arrow: number[] }): Grounds | Uncalibrated =>
    inWorkspace(memory, (workspace) => new Judge(workspace, background).grounds(arrow[0], arrow[1])),

  mediate: ({
    memory,
    cohort,
    genome,
    trait,
    position,
  }: SharedMapping & { trait: number; position: number }): ReturnType<typeof mediate> =>
    inWorkspace(memory, (workspace) => mediate(workspace, cohort, genome, trait, position)),
};

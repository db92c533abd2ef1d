// The parts of orienting that run on workers.
import { randomUUID } from 'node:crypto';
import { prepareBackground } from '../../../engine/confidence/background.ts';
import { createCandidates, findCandidates, setList } from '../../../engine/neo/candidates.ts';
import { sampleWorkload, type Workload } from '../../../engine/neo/forecast.ts';
import { orientPairs, surveyPairs, type OrientedPairs, type PairFilter } from '../../../engine/neo/orientPairs.ts';
import type { Orienting } from '../../../engine/neo/pairOrienter.ts';
import { resolveScope, type PairBlock, type Scope } from '../../../engine/neo/scope.ts';
import { countShuffledVerdicts, type Shuffle } from '../../../engine/neo/shuffled.ts';
import { copyFindings } from '../../../engine/neo/traitFindings.ts';
import { createSharedMemory, Workspace } from '../../../engine/numerics/workspace.ts';
import { permutedNormalMaxima } from '../../../engine/qtl/threshold.ts';
import { covariateNames, prepareCohort } from '../../../engine/study/cohort.ts';
import type { ScreenedPairs, Tile } from '../../../engine/study/correlatedPairs.ts';
import { findCovariates } from '../../../engine/study/selection.ts';
import type { Gene, Marker, Study } from '../../../engine/study/study.ts';
import { studyOf, type OpenData } from '../../jobs/studies.ts';
import { inWorkspace, type NamedMemory } from '../../jobs/workspaces.ts';
import { cohortOptions, selectionRules, type OrientSettings } from './settings.ts';

/** What every task of one analysis is sent. It is all shared memory, so sending it copies almost nothing. */
export interface SharedAnalysis {
  memory: NamedMemory;
  orienting: Orienting;
  seed: number;
}

export interface PreparedAnalysis {
  analysis: SharedAnalysis;
  scope: Scope;
  traits: string[];
  /** The names of all the traits that confidence takes into account. */
  backgroundTraits: string[];
  markers: Marker[];
  genes: Gene[];
  modules: Map<string, string[]>;
  /** The cohort's samples by id, and by their number in the study. */
  samples: string[];
  sampleNumbers: number[];
  adjustedFor: string[];
  notes: string[];
}

export function prepareStudy(study: Study, settings: OrientSettings): PreparedAnalysis {
  const scope = resolveScope(study, settings, findCovariates(study, covariateNames(settings)).traits);
  const memory = { name: randomUUID(), memory: createSharedMemory() };
  const options = cohortOptions(settings, scope.traits);
  const prepared = inWorkspace(memory, (workspace) => prepareCohort(workspace, study, options));
  const { cohort, samples, adjustedFor, notes, markerNotes } = prepared;
  const { background, names = [] } = !settings.withoutConfidence
    ? inWorkspace(memory, (workspace) => prepareBackground(workspace, study, prepared, options))
    : {};
  const candidates = createCandidates(scope.traits.length);
  for (const [trait, markers] of scope.manual) setList(candidates.manual, trait, markers);
  return {
    analysis: {
      memory,
      orienting: { cohort, candidates, rules: selectionRules(settings), background },
      seed: settings.seed,
    },
    scope,
    traits: scope.traits.map((trait) => study.traits[trait]),
    backgroundTraits: names,
    markers: study.markers,
    genes: scope.traits.map((trait) => study.genes[trait]),
    modules: study.modules,
    sampleNumbers: samples,
    samples: samples.map((sample) => study.samples[sample]),
    adjustedFor,
    notes: [...notes, ...markerNotes],
  };
}

export const orientTasks = {
  sampleWorkload({ settings, ...open }: OpenData & { settings: OrientSettings }): Workload {
    const study = studyOf(open);
    const scope = resolveScope(study, settings, findCovariates(study, covariateNames(settings)).traits);
    return sampleWorkload(new Workspace(createSharedMemory()), study, scope, cohortOptions(settings, []), {
      everyPair: settings.minCor === null || settings.selection !== 'significant',
      withConfidence: !settings.withoutConfidence,
    });
  },

  prepareOrienting: ({ settings, ...open }: OpenData & { settings: OrientSettings }): PreparedAnalysis =>
    prepareStudy(studyOf(open), settings),

  permuteForThreshold: ({
    memory,
    orienting,
    seed,
    permutations,
  }: SharedAnalysis & { permutations: number[] }): number[] =>
    inWorkspace(memory, (workspace) => permutedNormalMaxima(workspace, orienting.cohort, seed, permutations)),

  findCandidates({ memory, orienting, seed, traits }: SharedAnalysis & { traits: number[] }): Float64Array {
    inWorkspace(memory, (workspace) => findCandidates(workspace, orienting, traits, seed));
    return copyFindings(orienting, traits);
  },

  surveyPairs: ({
    memory,
    orienting,
    tile,
    filter,
  }: SharedAnalysis & { tile: Tile; filter: PairFilter & { minCor: number } }): ScreenedPairs =>
    inWorkspace(memory, (workspace) => surveyPairs(workspace, orienting, tile, filter)),

  orientBlock: ({
    memory,
    orienting,
    block,
    filter,
  }: SharedAnalysis & { block: PairBlock | ScreenedPairs; filter: PairFilter }): OrientedPairs =>
    inWorkspace(memory, (workspace) => orientPairs(workspace, orienting, block, filter)),

  countByChance: ({ memory, orienting, seed, shuffles }: SharedAnalysis & { shuffles: Shuffle[] }): number[] =>
    inWorkspace(memory, (workspace) => countShuffledVerdicts(workspace, orienting, seed, shuffles)),
};

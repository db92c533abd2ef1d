// The parts of orienting that run on workers.
import { randomUUID } from 'node:crypto';
import { createCandidates, findCandidates, setList } from '../../../engine/neo/candidates.ts';
import { weighEvidence, type Evidence, type EdgeToWeigh } from '../../../engine/neo/evidence.ts';
import { orientPairs, type OrientedPairs, type PairField, type PairFilter } from '../../../engine/neo/orientPairs.ts';
import type { Orienting } from '../../../engine/neo/pairOrienter.ts';
import { resolveScope, type PairBlock, type Scope } from '../../../engine/neo/scope.ts';
import { countShuffledVerdicts, type Shuffle } from '../../../engine/neo/shuffled.ts';
import { ascendingOrder, strengthOrder, type PairIndex } from '../../../engine/network/pairIndex.ts';
import { createSharedMemory, shared } from '../../../engine/numerics/workspace.ts';
import { permutedNormalMaxima } from '../../../engine/qtl/threshold.ts';
import { prepareCohort } from '../../../engine/study/cohort.ts';
import { findCovariates } from '../../../engine/study/selection.ts';
import type { Marker } from '../../../engine/study/study.ts';
import { inWorkspace, type NamedMemory } from '../../jobs/workspaces.ts';
import { readProject } from '../../project/connection.ts';
import { loadStudy, type DataVersion } from '../../project/data.ts';
import { readPairField } from '../../project/pairs.ts';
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
  markers: Marker[];
  samples: string[];
  adjustedFor: string[];
  notes: string[];
}

interface StoredResult {
  project: string;
  analysis: number;
  count: number;
}

export const orientTasks = {
  prepareOrienting({
    project,
    data,
    settings,
  }: {
    project: string;
    data: DataVersion;
    settings: OrientSettings;
  }): PreparedAnalysis {
    const study = loadStudy(project, data);
    const scope = resolveScope(
      study,
      settings,
      findCovariates(study, Array.isArray(settings.adjust) ? settings.adjust : []).traits,
    );
    const memory = { name: randomUUID(), memory: createSharedMemory() };
    const { cohort, samples, adjustedFor, notes } = inWorkspace(memory, (workspace) =>
      prepareCohort(workspace, study, cohortOptions(settings, scope.traits)),
    );
    const candidates = createCandidates(scope.traits.length);
    for (const [trait, markers] of scope.manual) setList(candidates.manual, trait, markers);
    return {
      analysis: { memory, orienting: { cohort, candidates, rules: selectionRules(settings) }, seed: settings.seed },
      scope,
      traits: scope.traits.map((trait) => study.traits[trait]),
      markers: study.markers,
      samples: samples.map((sample) => study.samples[sample]),
      adjustedFor,
      notes,
    };
  },

  permuteForThreshold: ({
    memory,
    orienting,
    seed,
    permutations,
  }: SharedAnalysis & { permutations: number[] }): number[] =>
    inWorkspace(memory, (workspace) => permutedNormalMaxima(workspace, orienting.cohort, seed, permutations)),

  findCandidates: ({
    memory,
    orienting: { cohort, rules, candidates },
    seed,
    traits,
  }: SharedAnalysis & { traits: number[] }): void =>
    inWorkspace(memory, (workspace) => findCandidates(workspace, cohort, rules, candidates, traits, seed)),

  orientBlock: ({
    memory,
    orienting,
    block,
    filter,
  }: SharedAnalysis & { block: PairBlock; filter: PairFilter }): OrientedPairs =>
    inWorkspace(memory, (workspace) => orientPairs(workspace, orienting, block, filter)),

  countByChance: ({ memory, orienting, seed, shuffles }: SharedAnalysis & { shuffles: Shuffle[] }): number[] =>
    inWorkspace(memory, (workspace) => countShuffledVerdicts(workspace, orienting, seed, shuffles)),

  weighEvidence: ({ memory, orienting, seed, edge }: SharedAnalysis & { edge: EdgeToWeigh }): Evidence =>
    inWorkspace(memory, (workspace) => weighEvidence(workspace, orienting, seed, edge)),

  indexPairs({ project, analysis, count }: StoredResult): PairIndex {
    const fields = {
      source: shared(Int32Array, count),
      target: shared(Int32Array, count),
      verdict: shared(Uint8Array, count),
      oca: shared(Float64Array, count),
    };
    readProject(project, (db) => {
      for (const [field, values] of Object.entries(fields)) readPairField(db, analysis, field as PairField, values);
    });
    return { ...fields, byStrength: strengthOrder(fields.verdict, fields.oca) };
  },

  sortPairs({
    project,
    analysis,
    count,
    field,
    descending,
  }: StoredResult & { field: PairField; descending: boolean }): Int32Array {
    const values = new Float64Array(count);
    readProject(project, (db) => readPairField(db, analysis, field, values));
    return ascendingOrder(descending ? values.map((value) => -value) : values);
  },
};

// The workers' part in browsing a whole result.
import { traitTree } from '../../../engine/modules/traitTree.ts';
import type { PairField } from '../../../engine/neo/orientPairs.ts';
import type { Equation } from '../../../engine/neo/pathModel.ts';
import { explainedArrows } from '../../../engine/network/cycles.ts';
import { fitNetwork, type GlobalFit } from '../../../engine/network/globalFit.ts';
import { ascendingOrder, NOT_INDEXED, strengthOrder, type PairIndex } from '../../../engine/network/pairIndex.ts';
import type { Merge } from '../../../engine/numerics/clustering.ts';
import { range } from '../../../engine/numerics/lists.ts';
import { shared } from '../../../engine/numerics/workspace.ts';
import { jointCorrelations } from '../../../engine/study/jointCorrelations.ts';
import { inWorkspace } from '../../jobs/workspaces.ts';
import { readProject } from '../../project/connection.ts';
import { readPairEnds, readPairField } from '../../project/pairs.ts';
import type { SharedAnalysis } from './tasks.ts';

export interface StoredResult {
  project: string;
  analysis: number;
  count: number;
}

export const networkTasks = {
  indexPairs({
    project,
    analysis,
    count,
    lastVerdict,
    rankedBy,
  }: StoredResult & { lastVerdict: number; rankedBy: 'confidence' | 'oca' }): PairIndex {
    const fields = {
      source: shared(Int32Array, count),
      target: shared(Int32Array, count),
      verdict: shared(Uint8Array, count).fill(NOT_INDEXED),
      oca: shared(Float64Array, count),
      confidence: shared(Float64Array, count),
    };
    const pairs = readProject(project, (db) => readPairEnds(db, analysis, lastVerdict, fields));
    return { ...fields, byStrength: strengthOrder(pairs, fields.verdict, fields[rankedBy]) };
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

  findExplained: ({
    index,
    arrows,
    traitCount,
  }: {
    index: PairIndex;
    arrows: Int32Array;
    traitCount: number;
  }): Int32Array => explainedArrows(index, arrows, traitCount),

  clusterTraits: ({ memory, orienting: { cohort }, traits }: SharedAnalysis & { traits: number[] }): Merge[] =>
    inWorkspace(memory, (workspace) => traitTree(workspace, cohort.covariates.stride, cohort.traits, traits)),

  /** The equations number the traits first, then the markers. */
  fitNetwork: ({
    memory,
    orienting,
    traits,
    markers,
    equations,
  }: SharedAnalysis & { traits: number[]; markers: number[]; equations: Equation[] }): GlobalFit & { n: number } =>
    inWorkspace(memory, (workspace) => {
      const correlations = jointCorrelations(workspace, orienting.cohort, traits, markers);
      return {
        n: correlations.n,
        ...fitNetwork(
          correlations,
          correlations.adjustedN,
          range(traits.length, traits.length + markers.length),
          equations,
        ),
      };
    }),
};

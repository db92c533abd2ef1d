// The workers' part in looking into one edge.
import { Judge } from '../../../engine/confidence/judge.ts';
import { openEdge, type Edge, type EdgeSpec } from '../../../engine/edge/edge.ts';
import { weighEvidence, type Evidence } from '../../../engine/edge/evidence.ts';
import { countAsStrong } from '../../../engine/edge/permutation.ts';
import { edgePoints, type EdgePoints } from '../../../engine/edge/points.ts';
import { robustness, type RobustnessStep } from '../../../engine/edge/robustness.ts';
import { stability, type Stability } from '../../../engine/edge/stability.ts';
import { markerLods } from '../../../engine/qtl/lodCurves.ts';
import { valuesAt } from '../../../engine/study/selection.ts';
import { studyOf, type OpenData } from '../../jobs/studies.ts';
import { inWorkspace } from '../../jobs/workspaces.ts';
import type { SharedAnalysis } from './tasks.ts';

export type EdgeInput = SharedAnalysis & { edge: EdgeSpec };

function onEdge<T>({ memory, orienting, seed, edge }: EdgeInput, work: (edge: Edge) => T, scan = true): T {
  return inWorkspace(memory, (workspace) => work(openEdge(workspace, orienting, seed, edge, { scan })));
}

export const edgeTasks = {
  weighEvidence({ edges, ...analysis }: SharedAnalysis & { edges: EdgeSpec[] }): Evidence[] {
    const { background } = analysis.orienting;
    if (background)
      inWorkspace(analysis.memory, (workspace) =>
        new Judge(workspace, background).prepare(edges.flatMap(({ traits }) => traits)),
      );
    return edges.map((edge) => onEdge({ ...analysis, edge }, weighEvidence, false));
  },
  testRobustness: (input: EdgeInput): RobustnessStep[] => onEdge(input, robustness),
  testStability: (input: EdgeInput): Stability => onEdge(input, stability),
  permuteEdge: (input: EdgeInput & { shuffles: number[] }): number =>
    onEdge(input, (edge) => countAsStrong(edge, input.shuffles)),
  gatherPoints: (input: EdgeInput & { open: OpenData; samples: number[] }): EdgePoints =>
    onEdge(input, (edge) => edgePoints(edge, (marker) => valuesAt(studyOf(input.open).dosages(marker), input.samples))),
  scanMarkers: ({ memory, orienting, edge }: EdgeInput): Float64Array[] =>
    inWorkspace(memory, (workspace) => markerLods(workspace, orienting.cohort, edge.traits)),
};

// The robustness analysis of Aten et al. (2008, Figures 5 to 7): an edge rescored with more and more markers.
import { createCandidates } from '../neo/candidates.ts';
import { range } from '../numerics/lists.ts';
import { orientAlone, type Edge } from './edge.ts';

const HIGHEST_K = 6;

/** Each pair of numbers is from the source, then from the target. */
export interface RobustnessStep {
  k: number;
  oca: number[];
  cpa: number[];
  markers: number[][];
}

/** The original caps each trait at three markers, which flattens the curve for no biological reason. This does not. */
export function robustness({ workspace, orienting, orienter }: Edge): RobustnessStep[] {
  const { cohort, rules } = orienting;
  const sides = [orienter.scorer.source, 1 - orienter.scorer.source];
  const method = rules.method === 'significant' ? 'combined' : rules.method;
  return range(1, HIGHEST_K + 1).map((k) =>
    workspace.withScratch(() => {
      const candidates = createCandidates(2);
      // Only scores are wanted, so no marker need be tested for significance.
      candidates.thresholds.fill(Infinity);
      const { scorer, sets } = orientAlone(workspace, {
        cohort,
        candidates,
        rules: { ...rules, method, greedyK: k, forwardK: k, dropRedundant: true, maxAnchors: Infinity },
      });
      return {
        k,
        oca: sides.map((side) => scorer.from[side].oca),
        cpa: sides.map((side) => scorer.from[side].cpa),
        markers: sides.map((side) => sets[side].toArray().map(({ marker }) => marker)),
      };
    }),
  );
}

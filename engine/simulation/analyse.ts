// The steps of an analysis, run on a simulated cross in one thread and with no project.
import { prepareBackground } from '../confidence/background.ts';
import type { SelectionRules } from '../neo/anchors.ts';
import { createCandidates, findCandidates } from '../neo/candidates.ts';
import { FIELD, orientPairs, PAIR_FIELDS } from '../neo/orientPairs.ts';
import type { Orienting } from '../neo/pairOrienter.ts';
import { pairBlocks } from '../neo/scope.ts';
import { inBlocks, range } from '../numerics/lists.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { permutedNormalMaxima, scanBlockSize, THRESHOLD_PERMUTATIONS, thresholdOf } from '../qtl/threshold.ts';
import { prepareCohort } from '../study/cohort.ts';
import type { Study } from '../study/study.ts';
import type { Transform } from '../study/transforms.ts';
import { VERDICTS, type Verdict } from '../words/verdicts.ts';

/** How a preset prepares traits and chooses anchors. */
export interface Preset {
  rules: SelectionRules;
  transform: Transform;
}

export type Presets = Record<'default' | 'paper', Preset>;

/** With every trait's anchors found. Without a threshold, one is set by permutation. */
export function prepareOrienting(
  workspace: Workspace,
  study: Study,
  { rules, transform }: Preset,
  { seed, thresholdZ, withConfidence }: { seed: number; thresholdZ?: number; withConfidence?: boolean },
): Orienting {
  const options = { traits: range(0, study.traits.length), where: [], adjust: [], transform };
  const prepared = prepareCohort(workspace, study, options);
  const { cohort } = prepared;
  const maxima = (): number[] =>
    inBlocks(range(0, THRESHOLD_PERMUTATIONS), scanBlockSize(cohort)).flatMap((some) =>
      permutedNormalMaxima(workspace, cohort, seed, some),
    );
  const candidates = createCandidates(study.traits.length);
  candidates.thresholds.fill(thresholdZ ?? thresholdOf(maxima(), rules.alpha));
  const background = withConfidence ? prepareBackground(workspace, study, prepared, options).background : undefined;
  const orienting = { cohort, rules, candidates, background };
  workspace.withScratch(() => findCandidates(workspace, orienting, options.traits));
  return orienting;
}

export interface ScoredArrow {
  source: number;
  target: number;
  /** Null for the direction that the pair's verdict is not about. */
  verdict: Verdict | null;
  r: number;
  oca: number;
  cpa: number;
  confidence: number;
}

/** Orients all pairs that correlate this much. `visit` is given both directions of each, scored or not. */
export function orientCorrelated(
  workspace: Workspace,
  orienting: Orienting,
  minCor: number,
  visit: (arrow: ScoredArrow) => void,
): void {
  const traits = range(0, orienting.cohort.traits.count);
  for (const block of pairBlocks({ traits, sources: traits, targets: traits, listed: null, manual: new Map() })) {
    const { rows } = workspace.withScratch(() =>
      orientPairs(workspace, orienting, block, { minCor, keepUnanchored: true }),
    );
    for (let at = 0; at < rows.length; at += PAIR_FIELDS.length) {
      for (const side of [0, 1]) {
        const scores = at + side * (FIELD.reverse_oca - FIELD.oca);
        visit({
          source: rows[at + FIELD.source + side],
          target: rows[at + FIELD.target - side],
          verdict: side === 0 ? VERDICTS[rows[at + FIELD.verdict]] : null,
          r: rows[at + FIELD.r],
          oca: rows[scores + FIELD.oca],
          cpa: rows[scores + FIELD.cpa],
          confidence: rows[at + FIELD.confidence + side],
        });
      }
    }
  }
}

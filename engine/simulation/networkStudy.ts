// What each method makes of a simulated network.
import { ascendingOrder } from '../network/pairIndex.ts';
import type { Workspace } from '../numerics/workspace.ts';
import type { Study } from '../study/study.ts';
import { LISTED_SHARE, type NO_COUNTS, type SimulatedMethod } from '../words/simulation.ts';
import { BARS } from '../words/verdicts.ts';
import { orientCorrelated, prepareOrienting, type Presets, type ScoredArrow } from './analyse.ts';
import type { SimulatedTrait } from './simulated.ts';

const LEAST_CORRELATION = 0.3;
const HIGH_CONFIDENCE = 0.8;

interface Method {
  name: SimulatedMethod;
  calls(arrow: ScoredArrow): boolean;
  /** What it ranks by, if anything. */
  score?: 'oca' | 'cpa' | 'confidence';
}

const BY_PRESET: Record<keyof Presets, Method[]> = {
  paper: [
    { name: 'paper_oca', calls: ({ oca }) => oca >= BARS.oca, score: 'oca' },
    { name: 'paper_cpa', calls: ({ cpa }) => cpa >= BARS.cpa, score: 'cpa' },
  ],
  default: [
    { name: 'oca', calls: ({ oca }) => oca >= BARS.oca, score: 'oca' },
    { name: 'supported', calls: ({ verdict }) => verdict === 'supported' },
    { name: 'confidence_50', calls: ({ confidence }) => confidence >= BARS.confidence, score: 'confidence' },
    { name: 'confidence_80', calls: ({ confidence }) => confidence >= HIGH_CONFIDENCE },
  ],
};

/** A list that a method cannot fill is made up with false arrows. */
function falseInList(scores: number[], truths: boolean[], length: number): number {
  const best = ascendingOrder(Float64Array.from(scores, (score) => -score)).subarray(0, length);
  return length - best.filter((i) => truths[i]).length;
}

/** An arrow is true if its source is upstream of its target. The true pairs are those among the correlated. */
export function judgeMethods(
  workspace: Workspace,
  study: Study,
  traits: SimulatedTrait[],
  presets: Presets,
  seed: number,
): [SimulatedMethod, Partial<typeof NO_COUNTS>][] {
  const upstream = traits.map((trait) => new Set(trait.upstream));
  const ours = prepareOrienting(workspace, study, presets.default, { seed, withConfidence: true });
  const orientings = {
    paper: prepareOrienting(workspace, study, presets.paper, { seed, thresholdZ: ours.candidates.thresholds[0] }),
    default: ours,
  };
  const totals = { tests: 0, findable: 0 };
  const found = (['paper', 'default'] as const).flatMap((preset) => {
    const own = BY_PRESET[preset].map((method) => ({
      method,
      counts: { correct: 0, wrong: 0, expectedCorrect: 0 },
      scores: [] as number[],
      truths: [] as boolean[],
    }));
    orientCorrelated(workspace, orientings[preset], LEAST_CORRELATION, (arrow) => {
      const isTrue = upstream[arrow.target].has(arrow.source);
      if (preset === 'default') {
        totals.tests += 0.5;
        totals.findable += Number(isTrue);
      }
      for (const { method, counts, scores, truths } of own) {
        if (method.calls(arrow)) {
          counts[isTrue ? 'correct' : 'wrong']++;
          counts.expectedCorrect += arrow.confidence || 0;
        }
        if (method.score && !Number.isNaN(arrow[method.score])) {
          scores.push(arrow[method.score]);
          truths.push(isTrue);
        }
      }
    });
    return own;
  });
  const listed = Math.round(LISTED_SHARE * totals.findable);
  return found.map(({ method, counts, scores, truths }) => [
    method.name,
    { ...totals, ...counts, ...(scores.length > 0 && { listed, listedFalse: falseInList(scores, truths, listed) }) },
  ]);
}

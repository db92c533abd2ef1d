// Ways to try to break an edge: other samples, one sample fewer, and noisier measurements.
import { range } from '../numerics/lists.ts';
import { Random } from '../numerics/random.ts';
import { BARS, isArrow, VERDICTS, type DirectionVerdict } from '../words/verdicts.ts';
import type { Edge } from './edge.ts';
import { Rescorer, type Rescored } from './rescorer.ts';

const RESAMPLES = 1000;
const MOST_ERROR_PERCENT = 90;

export interface Bootstrap {
  resamples: number;
  /**
   * The share of resamples with each outcome for this direction, commonest first. Supported and suggestive count together
   * as `arrow`, because resampling adds its own misfit to the data's, and so fails the fit check even for a true model.
   */
  outcomes: { outcome: DirectionVerdict | 'arrow'; share: number }[];
  /** The share in which OCA still reaches its bar, and the middle 95% of OCA. */
  leading: number;
  oca: number[];
}

/** From this share of measurement error upward, the verdict would be this. `untestable` marks more than the data allow. */
export interface ErrorStep {
  share: number;
  verdict: DirectionVerdict;
}

export interface Stability {
  bootstrap: Bootstrap;
  /** The samples whose removal alone changes the verdict; and the range of OCA over all removals. */
  decisive: (Rescored & { sample: number })[];
  ocaWithoutOne: number[];
  /** For the source, then the target. */
  measurementError: ErrorStep[][];
}

function sortedScores(results: Rescored[]): Float64Array {
  return Float64Array.from(results.map(({ oca }) => oca).filter(Number.isFinite)).sort();
}

function bootstrap(rescorer: Rescorer, seed: number): Bootstrap {
  const n = rescorer.samples.length;
  const random = new Random(seed, 'bootstrap');
  const results = range(0, RESAMPLES).map(() => {
    const counts = new Uint16Array(n);
    for (let draw = 0; draw < n; draw++) counts[random.below(n)]++;
    return rescorer.weighted(counts);
  });
  const scores = sortedScores(results);
  const outcomes = Map.groupBy(results, ({ verdict }): DirectionVerdict | 'arrow' =>
    isArrow(verdict) ? 'arrow' : verdict,
  );
  return {
    resamples: RESAMPLES,
    outcomes: [...outcomes]
      .map(([outcome, same]) => ({ outcome, share: same.length / RESAMPLES }))
      .sort((a, b) => b.share - a.share),
    leading: scores.filter((oca) => oca >= BARS.oca).length / RESAMPLES,
    oca: [0.025, 0.975].map((quantile) => scores[Math.round(quantile * (scores.length - 1))] ?? NaN),
  };
}

function errorSteps(rescorer: Rescorer, side: number, verdict: DirectionVerdict): ErrorStep[] {
  const steps: ErrorStep[] = [];
  for (let percent = 1; percent <= MOST_ERROR_PERCENT && verdict !== 'untestable'; percent++) {
    const now = rescorer.withoutError(side, percent / 100).verdict;
    if (now !== verdict) steps.push({ share: percent / 100, verdict: now });
    verdict = now;
  }
  return steps;
}

export function stability(edge: Edge): Stability {
  const rescorer = new Rescorer(edge);
  const { source } = edge.orienter.scorer;
  const verdict = VERDICTS[edge.orienter.scorer.verdict];
  const everyone = new Uint16Array(rescorer.samples.length).fill(1);
  const withoutOne = rescorer.samples.map((sample, i) => ({ sample, ...rescorer.weighted(everyone.with(i, 0)) }));
  const scores = sortedScores(withoutOne);
  return {
    bootstrap: bootstrap(rescorer, edge.seed),
    decisive: withoutOne.filter((result) => result.verdict !== verdict),
    ocaWithoutOne: [scores.at(0) ?? NaN, scores.at(-1) ?? NaN],
    measurementError: [source, 1 - source].map((side) => errorSteps(rescorer, side, verdict)),
  };
}

// What each method makes of simulated pairs.
import { callOf, citPs } from '../cmst/agreement.ts';
import { commonPositions, highestPeaks } from '../cmst/choosePairs.ts';
import { testPairs, type PairToTest, type TestedPair } from '../cmst/testPairs.ts';
import { Judge } from '../confidence/judge.ts';
import { PairOrienter } from '../neo/pairOrienter.ts';
import { LOG10_P_BAR } from '../neo/pairScorer.ts';
import { range } from '../numerics/lists.ts';
import { fisherZ, log10ChiSquareTail, log10NormalTwoSided } from '../numerics/tails.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { chromosomeAt, createGenome, type Genome } from '../qtl/genome.ts';
import { findPeaks, type Peak } from '../qtl/peaks.ts';
import { prepareCohort } from '../study/cohort.ts';
import type { Study } from '../study/study.ts';
import { CALLS, pIndex, TESTS, type Call } from '../words/cmst.ts';
import type { SimulatedMethod } from '../words/simulation.ts';
import { BARS, VERDICT_CODE } from '../words/verdicts.ts';
import { prepareOrienting, type Presets } from './analyse.ts';
import type { Trial } from './simulated.ts';

/** What each method calls for a pair. CPA can call both arrows, and CIT's "neither" is right for two models. */
export type Calls = Partial<Record<SimulatedMethod, (Call | 'neither')[]>>;

const CIT_SHUFFLES = 1000;

function arrows(isCalled: (side: number) => boolean): Call[] {
  return [0, 1].filter(isCalled).map((side) => CALLS[side]);
}

/** The original's scores as they come, and then ours: on significant anchors, with a model that fits and an edge. */
export function neoCalls(
  workspace: Workspace,
  study: Study,
  tests: Trial['tests'],
  presets: Presets,
  seed: number,
): Calls[] {
  const ours = prepareOrienting(workspace, study, presets.default, { seed, withConfidence: true });
  const original = prepareOrienting(
    workspace,
    study,
    { ...presets.paper, rules: { ...presets.paper.rules, onePerChromosome: false } },
    { seed, thresholdZ: ours.candidates.thresholds[0] },
  );
  const [lax, strict] = [original, ours].map((orienting) => new PairOrienter(workspace, orienting));
  const confidences = new Judge(workspace, ours.background!).judgeAll(
    tests.flatMap(({ first, second }) => [first, second]),
  );
  return tests.map(({ first, second }, i) => {
    for (const orienter of [lax, strict]) {
      orienter.open(first, second);
      orienter.orient();
    }
    const { scorer, sets, frame, r } = strict;
    const { from, models } = scorer;
    if (scorer.scored) scorer.applyConfidence(confidences.subarray(2 * i));
    const isEdge = log10NormalTwoSided(fisherZ(r, frame.adjustedN)) <= LOG10_P_BAR;
    const cpaFits = (side: number): boolean =>
      log10ChiSquareTail(models.cpaChiSquare(side, 0), sets[side].count) > LOG10_P_BAR;
    return {
      original_oca: arrows((side) => lax.scorer.from[side].oca >= BARS.oca),
      original_cpa: arrows((side) => lax.scorer.from[side].cpa >= BARS.cpa),
      oca: arrows(
        (side) =>
          isEdge &&
          sets.every((set) => set.significant) &&
          from[side].oca >= BARS.oca &&
          from[side].log10P > LOG10_P_BAR,
      ),
      cpa: arrows((side) => isEdge && from[side].cpa >= BARS.cpa && cpaFits(side)),
      supported: arrows((side) => scorer.verdict === VERDICT_CODE.supported && scorer.source === side),
      confidence_50: arrows((side) => from[side].confidence >= BARS.confidence),
    };
  });
}

/** Where to test two traits, given their peaks; nowhere, if they do not map together. */
export type Anchoring = (genome: Genome, first: Peak[], second: Peak[]) => number[];

/** On the first chromosome only, where the locus is. Elsewhere, correlated traits often share a peak by chance. */
export function peaksWithin(distance: number): Anchoring {
  return (genome, first, second) => {
    const isNear = (a: Peak, b: Peak): boolean =>
      Math.max(a.position, b.position) < genome.chromosomes[0].end &&
      Math.abs(genome.at[a.position] - genome.at[b.position]) <= distance;
    return commonPositions(
      genome,
      first.filter((a) => second.some((b) => isNear(a, b))),
      second,
    );
  };
}

export const atFirstPeak: Anchoring = (genome, first, second) =>
  [...highestPeaks(first).values()]
    .map(({ position }) => position)
    .filter((position) =>
      second.some((peak) => chromosomeAt(genome, peak.position) === chromosomeAt(genome, position)),
    );

function callsOf({ untestable, log10P, best, cit }: TestedPair): Calls {
  if (untestable) return { bic: [], cit: [], parametric: [], nonparametric: [], joint: [] };
  const called = (test: number): Call[] =>
    [callOf(log10P.slice(pIndex(test, 1, 0), pIndex(test, 1, 4)), BARS.p)].filter((call) => call !== 'no-call');
  const passing = cit ? arrows((side) => citPs(cit)[side] <= BARS.p) : CALLS.slice(0, 2);
  return {
    bic: [CALLS[best[1]]],
    cit: passing.length === 0 ? ['neither'] : passing.length === 1 ? passing : [],
    ...Object.fromEntries(TESTS.map((name, test) => [name, called(test)])),
  };
}

/** With the BIC penalty, uncorrected. Null for a pair whose traits do not map together. */
export function cmstCalls(
  workspace: Workspace,
  study: Study,
  tests: Trial['tests'],
  { threshold, anchoring, withCit, seed }: { threshold: number; anchoring: Anchoring; withCit: boolean; seed: number },
): (Calls | null)[] {
  const traits = range(0, study.traits.length);
  const prepared = prepareCohort(workspace, study, { traits, where: [], adjust: [], transform: 'normal' });
  const { cohort } = prepared;
  const { genome } = createGenome(workspace, study, prepared, cohort.covariates);
  const peaks = Map.groupBy(findPeaks(workspace, genome, cohort.traits, traits, threshold), ({ trait }) => trait);
  const pairs = tests.map(({ first, second }): PairToTest => ({
    source: first,
    target: second,
    positions: anchoring(genome, peaks.get(first) ?? [], peaks.get(second) ?? []),
  }));
  return testPairs(workspace, cohort, genome, pairs, seed, withCit ? CIT_SHUFFLES : 0).map((tested) =>
    tested.position < 0 ? null : callsOf(tested),
  );
}

// Everything behind one edge's verdict, recomputed from the data when it is opened.
import type { Grounds } from '../confidence/judge.ts';
import type { Anchor } from '../neo/anchors.ts';
import { cpaModelFits, fitPair, ocaModelFits, reversedPair, type AnchoredPair } from '../neo/modelDetail.ts';
import type { DirectionScores } from '../neo/pairScorer.ts';
import type { ModelFit } from '../neo/pathModel.ts';
import { testCorrelation, type CorrelationTest } from '../numerics/correlations.ts';
import { correlationAtZ, lodOfCorrelation } from '../numerics/tails.ts';
import { shareLocus } from '../study/markerMatrix.ts';
import { TRAIT_A, TRAIT_B } from '../study/pairFrame.ts';
import type { Uncalibrated } from '../words/confidence.ts';
import { reasonsIn, VERDICTS, type Reason, type Verdict } from '../words/verdicts.ts';
import { anchorSlots, type Edge } from './edge.ts';

export interface AnchorEvidence extends Anchor {
  /** Its variable number in the models' coefficients. The traits are 0 and 1. */
  variable: number;
  lod: number;
  /** LEO.NB from its own trait to the other, on this marker alone. */
  singleMarker: number;
  /** Against its own trait, the other, and the other given its own. An arrow from its trait predicts zero for the last. */
  own: CorrelationTest;
  other: CorrelationTest;
  otherGivenOwn: CorrelationTest;
}

export type Scores = Pick<DirectionScores, 'oca' | 'cpa' | 'log10P' | 'path' | 'pathSe'>;

export interface TraitEvidence {
  trait: number;
  variable: number;
  anchors: AnchorEvidence[];
  thresholdLod: number;
  /** The direction that starts from this trait, and the five models on its anchors alone. */
  scores: Scores;
  cpaModels: ModelFit[];
}

export interface Evidence {
  verdict: Verdict;
  reasons: Reason[];
  n: number;
  adjustedN: number;
  r: number;
  /** The traits' correlation, alone and given all the anchors. */
  correlation: { plain: CorrelationTest; givenAnchors: CorrelationTest };
  source: TraitEvidence;
  target: TraitEvidence;
  /** From the source's side; empty where there is no OCA. */
  ocaModels: ModelFit[];
  /** Each anchor of one trait against each of the other's, closest first. OCA assumes that they are independent. */
  linkage: { markers: number[]; r: number; sameLocus: boolean }[];
  grounds?: Grounds | Uncalibrated;
}

export function weighEvidence({ workspace, orienting, orienter, traits, grounds }: Edge): Evidence {
  const { cohort, candidates } = orienting;
  const { frame, scorer, sets } = orienter;
  const n = frame.adjustedN;
  const slots = anchorSlots(orienter);
  const anchors = sets.map((set) => set.toArray());
  const forward: AnchoredPair = {
    correlations: frame,
    n,
    source: TRAIT_A,
    target: TRAIT_B,
    sourceAnchors: slots[0],
    targetAnchors: slots[1],
  };
  const pairs = [forward, reversedPair(forward)];
  const fits = pairs.map((pair) => (VERDICTS[scorer.verdict] === 'untestable' ? null : fitPair(pair)));

  const describe = (side: number): TraitEvidence => {
    const { oca, cpa, log10P, path, pathSe } = scorer.from[side];
    const fit = fits[side];
    return {
      trait: traits[side],
      variable: side,
      thresholdLod: lodOfCorrelation(correlationAtZ(candidates.thresholds[side], n), n),
      scores: { oca, cpa, log10P, path, pathSe },
      cpaModels: fit && sets[side].earnsScore ? cpaModelFits(pairs[side], fit) : [],
      anchors: slots[side].map((slot, i) => ({
        ...anchors[side][i],
        variable: slot,
        lod: lodOfCorrelation(frame.r(slot, side), n),
        singleMarker:
          (sets[side].earnsScore ? fitPair({ ...pairs[side], sourceAnchors: [slot], targetAnchors: [] }) : null)?.cpa(
            0,
          ) ?? NaN,
        own: testCorrelation(frame, n, slot, side),
        other: testCorrelation(frame, n, slot, 1 - side),
        otherGivenOwn: testCorrelation(frame, n, slot, 1 - side, [side]),
      })),
    };
  };
  const linkage = anchors[TRAIT_A].flatMap(({ marker: a }) =>
    anchors[TRAIT_B].map(({ marker: b }) => ({
      markers: [a, b],
      r: frame.r(frame.slotOf(a), frame.slotOf(b)),
      sameLocus: shareLocus(workspace, cohort.markers, cohort.covariates.stride, a, b),
    })),
  );
  const fit = fits[scorer.source];
  return {
    verdict: VERDICTS[scorer.verdict],
    reasons: reasonsIn(scorer.reasons),
    n: frame.n,
    adjustedN: n,
    r: orienter.r,
    correlation: {
      plain: testCorrelation(frame, n, TRAIT_A, TRAIT_B),
      givenAnchors: testCorrelation(frame, n, TRAIT_A, TRAIT_B, slots.flat()),
    },
    source: describe(scorer.source),
    target: describe(1 - scorer.source),
    ocaModels: fit?.hasOca ? ocaModelFits(pairs[scorer.source], fit) : [],
    grounds,
    linkage: linkage.sort((x, y) => Number(y.sameLocus) - Number(x.sameLocus) || Math.abs(y.r) - Math.abs(x.r)),
  };
}

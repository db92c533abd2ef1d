// Everything behind one edge's verdict, recomputed from the data when it is opened.
import { correlationAtZ, lodOfCorrelation } from '../numerics/tails.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { TRAIT_A, TRAIT_B } from '../study/pairFrame.ts';
import { reasonsIn, VERDICTS, type Reason, type Verdict } from '../words/verdicts.ts';
import type { Anchor } from './anchors.ts';
import { findCandidates } from './candidates.ts';
import { cpaModelFits, fitPair, ocaModelFits, reversedPair, type AnchoredPair } from './modelDetail.ts';
import { PairOrienter, type Orienting } from './pairOrienter.ts';
import type { DirectionScores } from './pairScorer.ts';
import type { ModelFit } from './pathModel.ts';

/** Two traits and the anchors of each. */
export interface EdgeToWeigh {
  traits: [number, number];
  anchors: [Anchor[], Anchor[]];
}

export interface AnchorEvidence extends Anchor {
  /** Its variable number in the models' coefficients. The traits are 0 and 1. */
  variable: number;
  rOwn: number;
  rOther: number;
  lod: number;
  /** LEO.NB from its own trait to the other, on this marker alone. */
  singleMarker: number;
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
  source: TraitEvidence;
  target: TraitEvidence;
  /** From the source's side; empty where there is no OCA. */
  ocaModels: ModelFit[];
}

export function weighEvidence(
  workspace: Workspace,
  orienting: Orienting,
  seed: number,
  { traits, anchors }: EdgeToWeigh,
): Evidence {
  const { cohort, rules, candidates } = orienting;
  findCandidates(workspace, cohort, rules, candidates, traits, seed);
  const orienter = new PairOrienter(workspace, orienting);
  const { frame, scorer, sets } = orienter;
  orienter.open(...traits);
  sets.forEach((set, side) => set.assign(anchors[side]));
  scorer.score(frame, orienter.varies, sets);

  const n = frame.adjustedN;
  const slots = anchors.map((own) => own.map(({ marker }) => frame.slotOf(marker)));
  const forward: AnchoredPair = {
    correlations: frame,
    n,
    source: TRAIT_A,
    target: TRAIT_B,
    sourceAnchors: slots[0],
    targetAnchors: slots[1],
  };
  const fitted = VERDICTS[scorer.verdict] !== 'untestable';
  const pairs = [forward, reversedPair(forward)];
  const fits = pairs.map((pair) => (fitted ? fitPair(pair) : null));

  const describe = (side: number): TraitEvidence => {
    const { oca, cpa, log10P, path, pathSe } = scorer.from[side];
    const fit = fits[side];
    return {
      trait: traits[side],
      variable: side,
      thresholdLod: lodOfCorrelation(correlationAtZ(candidates.thresholds[traits[side]], n), n),
      scores: { oca, cpa, log10P, path, pathSe },
      cpaModels: fit && sets[side].earnsScore ? cpaModelFits(pairs[side], fit) : [],
      anchors: anchors[side].map((anchor, i) => {
        const slot = slots[side][i];
        const alone = sets[side].earnsScore
          ? fitPair({ ...pairs[side], sourceAnchors: [slot], targetAnchors: [] })
          : null;
        const rOwn = frame.r(slot, side);
        return {
          ...anchor,
          variable: slot,
          rOwn,
          rOther: frame.r(slot, 1 - side),
          lod: lodOfCorrelation(rOwn, n),
          singleMarker: alone?.cpa(0) ?? NaN,
        };
      }),
    };
  };
  const fit = fits[scorer.source];
  return {
    verdict: VERDICTS[scorer.verdict],
    reasons: reasonsIn(scorer.reasons),
    n: frame.n,
    adjustedN: n,
    r: orienter.r,
    source: describe(scorer.source),
    target: describe(1 - scorer.source),
    ocaModels: fit?.hasOca ? ocaModelFits(pairs[scorer.source], fit) : [],
  };
}

import { SINGULAR } from '../numerics/cholesky.ts';
import { normalQuantile } from '../numerics/tails.ts';
import { TRAIT_A, TRAIT_B, type PairFrame } from '../study/pairFrame.ts';
import { FEWEST_SAMPLES } from '../study/selection.ts';
import { BARS, REASON_BIT, VERDICT_CODE } from '../words/verdicts.ts';
import type { AnchorSet } from './anchors.ts';
import type { Correlations } from '../numerics/correlations.ts';
import { CONFOUNDED, LocalModels, SHARED_LOCI } from './localModels.ts';

export const LOG10_P_BAR = Math.log10(BARS.p);
const WALD_BAR = -normalQuantile(BARS.p / 2);

/** One direction's numbers; NaN where there is none. */
export class DirectionScores {
  oca = NaN;
  cpa = NaN;
  log10P = NaN;
  path = NaN;
  pathSe = NaN;
  confidence = NaN;

  clear(): void {
    this.oca = this.cpa = this.log10P = this.path = this.pathSe = this.confidence = NaN;
  }

  read(models: LocalModels, side: number): void {
    this.oca = models.hasOca ? models.ocaLead(side) : NaN;
    this.cpa = models.cpa(side);
    this.log10P = models.log10P(side);
    this.path = models.path(side);
    this.pathSe = models.pathSe(side);
  }
}

/** Scores a pair in both directions and gives the verdict. The rules are in docs/verdicts.md. */
export class PairScorer {
  readonly models = new LocalModels();
  /** By the side that the direction starts from. */
  readonly from = [new DirectionScores(), new DirectionScores()];
  /** The side that the verdict calls the source: of those that have a score, an arrow's, else the likelier. */
  source: number = TRAIT_A;
  verdict = 0;
  reasons = 0;

  /** `varies` is what opening the frame returned. The frame's own correlations can be swapped for altered ones. */
  score(
    frame: PairFrame,
    varies: boolean,
    sets: AnchorSet[],
    correlations: Correlations = frame,
    n = frame.adjustedN,
  ): void {
    const { models, from } = this;
    const [setA, setB] = sets;
    from[TRAIT_A].clear();
    from[TRAIT_B].clear();
    this.source = setB.earnsScore && !setA.earnsScore ? TRAIT_B : TRAIT_A;

    if (n < Math.max(FEWEST_SAMPLES, setA.count + setB.count + 3)) return this.untestable(REASON_BIT.fewSamples);
    if (!varies) return this.untestable(REASON_BIT.constant);
    if (1 - Math.abs(correlations.r(TRAIT_A, TRAIT_B)) < SINGULAR) return this.untestable(REASON_BIT.duplicate);
    if (setA.count + setB.count === 0) return this.decide(VERDICT_CODE['no-anchor'], 0);

    for (let side = TRAIT_A; side <= TRAIT_B; side++) {
      const { count, markers } = sets[side];
      models.sides[side].count = count;
      for (let i = 0; i < count; i++) models.sides[side].variables[i] = frame.slotOf(markers[i]);
    }
    if (!models.fit(correlations, TRAIT_A, TRAIT_B, n)) return this.untestable(REASON_BIT.redundantAnchors);
    if (setA.earnsScore) from[TRAIT_A].read(models, TRAIT_A);
    if (setB.earnsScore) from[TRAIT_B].read(models, TRAIT_B);
    this.source = this.scored ? this.betterFit : this.source;
    this.judge(sets[this.source], sets[1 - this.source]);
  }

  /** The side whose direction scores higher, whichever confidence prefers. */
  get betterFit(): number {
    const [first, second] = this.from;
    return second.oca > first.oca || (Number.isNaN(first.cpa) && !Number.isNaN(second.cpa)) ? TRAIT_B : TRAIT_A;
  }

  /** Whether either direction has a score. */
  get scored(): boolean {
    return !Number.isNaN(this.from[TRAIT_A].cpa) || !Number.isNaN(this.from[TRAIT_B].cpa);
  }

  /**
   * After `score`: gives both directions their confidence, and lets it have its say in the verdict. It can take an arrow's
   * support away but never make one. A pair with no arrow is turned to its likelier direction, unless that has no score
   * to show and is unlikely too.
   */
  applyConfidence(confidence: ArrayLike<number>): void {
    const { from, source } = this;
    from[TRAIT_A].confidence = confidence[TRAIT_A];
    from[TRAIT_B].confidence = confidence[TRAIT_B];
    if (this.verdict > VERDICT_CODE.suggestive) {
      const other = from[1 - source];
      if (other.confidence > (Number.isNaN(other.cpa) ? BARS.confidence : from[source].confidence))
        this.source = 1 - source;
    } else if (from[source].confidence < BARS.confidence) {
      this.decide(VERDICT_CODE.suggestive, this.reasons | REASON_BIT.lowConfidence);
    }
  }

  private judge(source: AnchorSet, target: AnchorSet): void {
    const { models } = this;
    const { oca, cpa, log10P, path, pathSe } = this.from[this.source];
    if (!source.earnsArrow && !target.earnsArrow) return this.decide(VERDICT_CODE['no-anchor'], 0);

    if (source.earnsArrow && (models.hasOca ? oca >= BARS.oca : cpa >= BARS.cpa)) {
      const failed =
        (source.significant ? 0 : REASON_BIT.weakSource) |
        (!models.hasOca ? REASON_BIT.noOca : target.significant ? 0 : REASON_BIT.weakTarget) |
        (log10P > LOG10_P_BAR ? 0 : REASON_BIT.poorFit) |
        (Math.abs(path) >= WALD_BAR * pathSe ? 0 : REASON_BIT.noEdge) |
        (cpa >= BARS.cpaAgrees ? 0 : REASON_BIT.cpaDisagrees);
      return this.decide(failed === 0 ? VERDICT_CODE.supported : VERDICT_CODE.suggestive, failed);
    }
    if (!models.hasOca) return this.decide(VERDICT_CODE.undecided, REASON_BIT.noOca | REASON_BIT.closeCall);
    if (models.ocaLead(CONFOUNDED) >= BARS.oca) return this.decide(VERDICT_CODE.confounded, 0);
    if (models.ocaLead(SHARED_LOCI) >= BARS.oca) return this.decide(VERDICT_CODE['shared-loci'], 0);
    const arrowLeads = oca >= BARS.oca || models.ocaLead(1 - this.source) >= BARS.oca;
    this.decide(VERDICT_CODE.undecided, arrowLeads ? REASON_BIT.unanchoredSide : REASON_BIT.closeCall);
  }

  private untestable(reason: number): void {
    this.decide(VERDICT_CODE.untestable, reason);
  }

  private decide(verdict: number, reasons: number): void {
    this.verdict = verdict;
    this.reasons = reasons;
  }
}

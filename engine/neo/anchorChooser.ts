import { fisherZ } from '../numerics/tails.ts';
import type { Workspace } from '../numerics/workspace.ts';
import type { Cohort } from '../study/cohort.ts';
import { markerCorrelation, shareLocus } from '../study/markerMatrix.ts';
import { TRAIT_A, TRAIT_B, type PairFrame } from '../study/pairFrame.ts';
import { MANUAL, SIGNIFICANT, STAND_IN } from '../words/anchorFlags.ts';
import { AnchorSet, MOST_ANCHORS, type SelectionRules } from './anchors.ts';
import { LIST_WIDTH, listOf, type Candidates, type MarkerLists } from './candidates.ts';
import { pruneByAic, REDUNDANT_CORRELATION, shortlistByResidual } from './stepwise.ts';

/** The original's only bar for an anchor, and the most it keeps opposite a manual set. */
const LEAST_CORRELATION = 0.1;
const MOST_OPPOSITE_MANUAL = 5;
const ZEO_SHORTLIST = 5;

/** Shares two traits' candidate markers out between them. A side is TRAIT_A or TRAIT_B. */
export class AnchorChooser {
  readonly sets = [new AnchorSet(), new AnchorSet()];
  private readonly traits = new Int32Array(2);
  private readonly workspace: Workspace;
  private readonly cohort: Cohort;
  private readonly rules: SelectionRules;
  private readonly candidates: Candidates;
  private readonly frame: PairFrame;

  constructor(workspace: Workspace, cohort: Cohort, rules: SelectionRules, candidates: Candidates, frame: PairFrame) {
    this.workspace = workspace;
    this.cohort = cohort;
    this.rules = rules;
    this.candidates = candidates;
    this.frame = frame;
  }

  /** Fills `sets` for the pair that is open in the frame. */
  choose(a: number, b: number): void {
    this.traits[TRAIT_A] = a;
    this.traits[TRAIT_B] = b;
    this.takeManual(TRAIT_A);
    this.takeManual(TRAIT_B);
    if (this.rules.method !== 'significant') return this.takeAsOriginal();
    this.takeSignificant(TRAIT_A);
    this.takeSignificant(TRAIT_B);
    const [setA, setB] = this.sets;
    if (setA.count === 0 && setB.count > 0) this.takeStandIn(TRAIT_A);
    else if (setB.count === 0 && setA.count > 0) this.takeStandIn(TRAIT_B);
  }

  /** The markers of ZEO, for which the original picks again without its cap and chromosome rule. */
  zeoMarkers(): number[][] {
    const pooled = this.pool();
    return this.sets.map((set, side) => {
      if (this.rules.method === 'significant' || set.anyFlags & MANUAL)
        return set.toArray().map(({ marker }) => marker);
      const own = pooled.filter((entry) => entry.side === side).map(({ marker }) => marker);
      return pruneByAic(this.frame, side, shortlistByResidual(this.frame, side, own, ZEO_SHORTLIST), ZEO_SHORTLIST);
    });
  }

  private strength(marker: number, side: number): number {
    return Math.abs(this.frame.r(this.frame.slotOf(marker), side));
  }

  private significance(marker: number, side: number): number {
    if (!this.cohort.markers.eligible[marker]) return 0;
    const trait = this.traits[side];
    const alone = fisherZ(this.strength(marker, side), this.frame.adjustedN) > this.candidates.thresholds[trait];
    return alone || listOf(this.candidates.significant, trait).includes(marker) ? SIGNIFICANT : 0;
  }

  /** The marker in a side's list that shares this one's locus, or -1. */
  private linkedIn(lists: MarkerLists, side: number, marker: number): number {
    const trait = this.traits[side];
    for (let i = 0; i < lists.counts[trait]; i++) {
      const other = lists.markers[trait * LIST_WIDTH + i];
      if (shareLocus(this.workspace, this.cohort.markers, this.cohort.covariates.stride, marker, other)) return other;
    }
    return -1;
  }

  private takeManual(side: number): void {
    const { counts, markers } = this.candidates.manual;
    const trait = this.traits[side];
    this.sets[side].clear();
    for (let i = 0; i < counts[trait]; i++) {
      const marker = markers[trait * LIST_WIDTH + i];
      this.sets[side].add(marker, MANUAL | this.significance(marker, side));
    }
  }

  private takeSignificant(side: number): void {
    const { significant, manual } = this.candidates;
    const set = this.sets[side];
    const trait = this.traits[side];
    const other = 1 - side;
    if (set.count > 0) return;
    for (let i = 0; i < significant.counts[trait] && set.count < this.rules.maxAnchors; i++) {
      const marker = significant.markers[trait * LIST_WIDTH + i];
      if (this.linkedIn(manual, other, marker) >= 0) continue;
      // A locus goes to the trait it affects more, at whichever of the two traits' peaks that shows.
      let own = this.strength(marker, side);
      let others = this.strength(marker, other);
      const rival = this.linkedIn(significant, other, marker);
      if (rival >= 0) {
        own = Math.max(own, this.strength(rival, side));
        others = Math.max(others, this.strength(rival, other));
      }
      if (own > others) set.add(marker, SIGNIFICANT);
    }
  }

  private takeStandIn(side: number): void {
    const { standIns, significant, manual } = this.candidates;
    const trait = this.traits[side];
    const other = 1 - side;
    const othersLoci = this.sets[other].anyFlags & MANUAL ? manual : significant;
    for (let i = 0; i < standIns.counts[trait]; i++) {
      const marker = standIns.markers[trait * LIST_WIDTH + i];
      if (this.linkedIn(othersLoci, other, marker) < 0 && this.strength(marker, side) > 0) {
        return this.sets[side].add(marker, STAND_IN);
      }
    }
  }

  /** Both traits' markers, forward picks first, each with the side it affects more. */
  private pool(): { marker: number; side: number; strength: number }[] {
    const { markers, covariates } = this.cohort;
    const pooled: { marker: number; side: number; strength: number }[] = [];
    for (const lists of [this.candidates.forward, this.candidates.greedy]) {
      const entries = [...listOf(lists, this.traits[TRAIT_A]), ...listOf(lists, this.traits[TRAIT_B])].map((marker) => {
        const side = this.strength(marker, TRAIT_A) >= this.strength(marker, TRAIT_B) ? TRAIT_A : TRAIT_B;
        return { marker, side, strength: this.strength(marker, side) };
      });
      for (const entry of entries.sort((x, y) => y.strength - x.strength)) {
        const repeats = ({ marker }: { marker: number }): boolean =>
          marker === entry.marker ||
          (this.rules.dropRedundant &&
            Math.abs(markerCorrelation(this.workspace, markers, covariates.stride, marker, entry.marker)) >=
              REDUNDANT_CORRELATION);
        if (!pooled.some(repeats)) pooled.push(entry);
      }
    }
    return pooled.filter(({ strength }) => strength > LEAST_CORRELATION).sort((x, y) => y.strength - x.strength);
  }

  /** Pooling, consistency, the cap and AIC pruning, as the original NEO does them. */
  private takeAsOriginal(): void {
    const { chromosome } = this.cohort.markers;
    const { onePerChromosome, maxAnchors } = this.rules;
    const manual = this.sets.flatMap((set) => set.toArray().map(({ marker }) => marker));
    const taken = new Set(onePerChromosome ? manual.map((marker) => chromosome[marker]) : []);
    const pooled = this.pool().filter(({ marker }) => {
      if (manual.includes(marker) || (chromosome[marker] >= 0 && taken.has(chromosome[marker]))) return false;
      if (onePerChromosome && manual.length === 0) taken.add(chromosome[marker]);
      return true;
    });
    this.sets.forEach((set, side) => {
      if (set.count > 0) return;
      const own = pooled.filter((entry) => entry.side === side).map(({ marker }) => marker);
      const kept =
        manual.length > 0
          ? pruneByAic(this.frame, side, own, MOST_OPPOSITE_MANUAL)
          : pruneByAic(this.frame, side, own.slice(0, maxAnchors), MOST_ANCHORS);
      for (const marker of kept) set.add(marker, this.significance(marker, side));
    });
  }
}

import { AnchorSet, MOST_ANCHORS } from '../neo/anchors.ts';
import { PairScorer } from '../neo/pairScorer.ts';
import { conditionInPlace, partialCorrelation, type Correlations } from '../numerics/correlations.ts';
import { range, sum } from '../numerics/lists.ts';
import { fisherZ } from '../numerics/tails.ts';
import { TRAIT_A, TRAIT_B } from '../study/pairFrame.ts';
import { MANUAL, SIGNIFICANT, STAND_IN } from '../words/anchorFlags.ts';
import { isArrow, VERDICTS, type DirectionVerdict } from '../words/verdicts.ts';
import { anchorSlots, type Edge } from './edge.ts';

/** The verdict and OCA of the edge's own direction. */
export interface Rescored {
  verdict: DirectionVerdict;
  oca: number;
}

/** Scores an edge again on altered data, without searching for other markers. Its confidence is held as it was. */
export class Rescorer {
  /** Positions in the cohort of the edge's samples. */
  readonly samples: number[];
  private readonly edge: Edge;
  private readonly slots: number[][];
  /** The covariates, then the two traits and the anchors; and where each slot of the frame is among the latter. */
  private readonly columns: ArrayLike<number>[];
  private readonly variableOf: number[] = [];
  private readonly passedAtFirst: boolean[][];
  private readonly scorer = new PairScorer();
  private readonly sets = [new AnchorSet(), new AnchorSet()];

  constructor(edge: Edge) {
    const { frame } = edge.orienter;
    const { basis, stride, rank } = edge.orienting.cohort.covariates;
    this.edge = edge;
    this.samples = frame.samples();
    this.slots = anchorSlots(edge.orienter);
    const variables = [TRAIT_A, TRAIT_B, ...this.slots.flat()];
    variables.forEach((slot, variable) => (this.variableOf[slot] = variable));
    const covariates = range(0, rank).map((k) => edge.workspace.view(basis + k * stride, stride));
    this.columns = [
      ...covariates.map((column) => Float64Array.from(this.samples, (sample) => column[sample])),
      ...variables.map((slot) => frame.values(slot)),
    ];
    this.passedAtFirst = this.significance(frame, frame.adjustedN);
  }

  /** With each sample counted this many times. The covariates are refitted; the transform is not redone. */
  weighted(counts: Uint16Array): Rescored {
    const { columns, variableOf } = this;
    const products = columns.map(() => columns.map(() => 0));
    columns.forEach((x, i) => {
      for (let j = 0; j <= i; j++) {
        const y = columns[j];
        let sum = 0;
        for (let sample = 0; sample < counts.length; sample++) sum += counts[sample] * x[sample] * y[sample];
        products[i][j] = products[j][i] = sum;
      }
    });
    const adjusted = conditionInPlace(products, this.edge.orienting.cohort.covariates.rank);
    const correlations = { r: (i: number, j: number): number => adjusted.r(variableOf[i], variableOf[j]) };
    const n = sum(counts) - adjusted.rank + 1;
    return this.rescore(correlations, n, this.significance(correlations, n));
  }

  /** As if this share of one trait's variance were measurement error, and could be taken out. */
  withoutError(side: number, share: number): Rescored {
    const { frame } = this.edge.orienter;
    const correlations = {
      r: (i: number, j: number): number => frame.r(i, j) / ((i === side) !== (j === side) ? Math.sqrt(1 - share) : 1),
    };
    return this.rescore(correlations, frame.adjustedN, this.passedAtFirst);
  }

  /** Whether each anchor passes the threshold, alone or given its trait's earlier ones. */
  private significance(correlations: Correlations, n: number): boolean[][] {
    const { thresholds } = this.edge.orienting.candidates;
    return this.slots.map((own, side) =>
      own.map((slot, i) =>
        [[], own.slice(0, i)].some(
          (given) =>
            fisherZ(Math.abs(partialCorrelation(correlations, slot, side, given)), n - given.length) > thresholds[side],
        ),
      ),
    );
  }

  /** The same markers, shared out again. An automatic anchor goes over to the other trait if it now affects that more. */
  private reassign(correlations: Correlations, passes: boolean[][]): void {
    const { frame, sets } = this.edge.orienter;
    const anchors = sets.flatMap((set, side) =>
      set.toArray().map(({ marker, flags }, i) => {
        const slot = this.slots[side][i];
        const nearerOther = (among: Correlations): boolean =>
          Math.abs(among.r(slot, 1 - side)) > Math.abs(among.r(slot, side));
        const moves = !(flags & (MANUAL | STAND_IN)) && nearerOther(correlations) && !nearerOther(frame);
        // An anchor that rested on the altered samples loses its significance. One found on other samples keeps it.
        const lost = !moves && this.passedAtFirst[side][i] && !passes[side][i];
        return { marker, flags: lost ? flags & ~SIGNIFICANT : flags, side: moves ? 1 - side : side };
      }),
    );
    this.sets.forEach((set, side) => {
      const own = anchors.filter((anchor) => anchor.side === side);
      const real = own.filter(({ flags }) => !(flags & STAND_IN));
      set.assign((real.length > 0 ? real : own).slice(0, MOST_ANCHORS));
    });
  }

  private rescore(correlations: Correlations, n: number, passes: boolean[][]): Rescored {
    const { scorer, sets } = this;
    const { orienter } = this.edge;
    this.reassign(correlations, passes);
    const varies = correlations.r(TRAIT_A, TRAIT_A) > 0 && correlations.r(TRAIT_B, TRAIT_B) > 0;
    scorer.score(orienter.frame, varies, sets, correlations, n);
    scorer.applyConfidence(orienter.scorer.from.map(({ confidence }) => confidence));
    const verdict = VERDICTS[scorer.verdict];
    const { source } = orienter.scorer;
    return {
      verdict: isArrow(verdict) && scorer.source !== source ? 'reversed' : verdict,
      oca: scorer.from[source].oca,
    };
  }
}

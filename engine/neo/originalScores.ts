// The further scores of the original NEO's spreadsheet. No verdict uses them.
import { partialCorrelation, testCorrelation } from '../numerics/correlations.ts';
import { log10ChiSquareTail } from '../numerics/tails.ts';
import type { PairFrame } from '../study/pairFrame.ts';
import type { OriginalScores } from '../words/columns.ts';
import { CONFOUNDED } from './localModels.ts';
import type { PairOrienter } from './pairOrienter.ts';

/** How much of a marker's link to the other trait goes once its own trait is accounted for, in Fisher's Z. */
function blv(frame: PairFrame, marker: number, side: number): number {
  const z = (given: number[]): number =>
    Math.abs(testCorrelation(frame, frame.adjustedN, frame.slotOf(marker), 1 - side, given).z);
  return z([]) - z([side]);
}

/** The mean BLV, weighted by what each marker explains of its trait beyond the markers before it. */
function weightedBlv(frame: PairFrame, markers: number[], side: number): number {
  const slots = markers.map((marker) => frame.slotOf(marker));
  let unexplained = 1;
  let sum = 0;
  slots.forEach((slot, i) => {
    const explained = unexplained * partialCorrelation(frame, slot, side, slots.slice(0, i)) ** 2;
    unexplained -= explained;
    sum += explained * blv(frame, markers[i], side);
  });
  return sum / (1 - unexplained);
}

/** The scores from each side of the pair that the orienter has just oriented; NaN where there is none. */
export function originalScores(orienter: PairOrienter): OriginalScores[] {
  const { frame, scorer, sets } = orienter;
  const { models } = scorer;
  const weighted = orienter.zeoMarkers().map((markers, side) => weightedBlv(frame, markers, side));
  return sets.map((set, side) => {
    const { log10P } = scorer.from[side];
    if (Number.isNaN(log10P)) return { leoI: NaN, leoO: NaN, blv: NaN, zeo: NaN };
    const [independent, opposite] = models.hasOca
      ? [models.ocaLog10P[CONFOUNDED], models.ocaLog10P[1 - side]]
      : [
          log10ChiSquareTail(models.cpaChiSquare(side, 2), 1),
          log10ChiSquareTail(models.cpaChiSquare(side, 3), set.count),
        ];
    return {
      leoI: log10P - independent,
      leoO: log10P - opposite,
      blv: set.toArray().reduce((sum, { marker }) => sum + blv(frame, marker, side), 0) / set.count,
      zeo: (weighted[side] - weighted[1 - side]) / 2,
    };
  });
}

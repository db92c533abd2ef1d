// The data behind an edge, sample by sample, ready to plot.
import { leastSquares } from '../neo/pathModel.ts';
import { mean } from '../numerics/lists.ts';
import type { PairFrame } from '../study/pairFrame.ts';
import { anchorSlots, type Edge } from './edge.ts';

/** A trait's values in each genotype class, summarised. */
export interface GenotypeMeans {
  dosage: number;
  count: number;
  mean: number;
  se: number;
}

export interface ByGenotype {
  values: number[];
  means: GenotypeMeans[];
}

export interface AnchorPoints {
  marker: number;
  /** 0 for an anchor of the source, 1 for one of the target. */
  side: number;
  /** The nearest whole dosage of each sample, NaN where it was not typed. */
  genotypes: number[];
  own: ByGenotype;
  other: ByGenotype;
  otherGivenOwn: ByGenotype;
}

/** Traits are in standard deviations, after any transform and covariates. Each pair of lists is source, then target. */
export interface EdgePoints {
  samples: number[];
  traits: number[][];
  givenAnchors: number[][];
  anchors: AnchorPoints[];
}

function residuals(frame: PairFrame, slot: number, given: number[]): number[] {
  const paths = leastSquares(frame, slot, given);
  const columns = given.map((other) => frame.values(other));
  return Array.from(frame.values(slot), (value, sample) =>
    columns.reduce((rest, column, i) => rest - paths[i] * column[sample], value),
  );
}

export function byGenotype(values: number[], genotypes: number[]): ByGenotype {
  const means = [0, 1, 2].flatMap((dosage) => {
    const own = values.filter((_, sample) => genotypes[sample] === dosage);
    const centre = mean(own);
    const se = Math.sqrt(mean(own.map((value) => (value - centre) ** 2)) / (own.length - 1));
    return own.length > 0 ? [{ dosage, count: own.length, mean: centre, se }] : [];
  });
  return { values, means };
}

/** `dosagesOf` gives a marker's genotypes as imported, in the cohort's order of samples. */
export function edgePoints({ orienter }: Edge, dosagesOf: (marker: number) => ArrayLike<number>): EdgePoints {
  const { frame, scorer, sets } = orienter;
  const sides = [scorer.source, 1 - scorer.source];
  const samples = frame.samples();
  const traits = sides.map((side) => residuals(frame, side, []));
  return {
    samples,
    traits,
    givenAnchors: sides.map((side) => residuals(frame, side, anchorSlots(orienter).flat())),
    anchors: sides.flatMap((side, i) =>
      sets[side].toArray().map(({ marker }) => {
        const dosages = dosagesOf(marker);
        const genotypes = samples.map((sample) => Math.round(dosages[sample]));
        const [own, other, otherGivenOwn] = [traits[i], traits[1 - i], residuals(frame, 1 - side, [side])].map(
          (values) => byGenotype(values, genotypes),
        );
        return { marker, side: i, genotypes, own, other, otherGivenOwn };
      }),
    ),
  };
}

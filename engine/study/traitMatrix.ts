import { shared, type Block, type Workspace } from '../numerics/workspace.ts';
import { Adjustment, standardise, wordsPerSampleSet, type CovariateBasis } from './adjustment.ts';
import { FEWEST_SAMPLES, valuesAt } from './selection.ts';
import type { Study } from './study.ts';
import { normalScores } from './transforms.ts';

/** Traits ready for products: each adjusted on the samples that have it, of length 1, and zero where it is missing. */
export interface TraitMatrix {
  count: number;
  columns: number;
  /** For each trait, one bit a sample: set where the trait is missing. */
  absent: Int32Array;
  n: Int32Array;
  adjustedN: Int32Array;
  leverage: Float64Array;
  /** 0 for a trait that is constant, fully explained by covariates, or too rarely measured. */
  usable: Uint8Array;
}

/** Fills `storage` with `count` traits, whose values (NaN where missing) come from `valuesOf`. */
export function createTraitMatrix(
  workspace: Workspace,
  covariates: CovariateBasis,
  storage: Block,
  count: number,
  valuesOf: (trait: number) => Float64Array,
): TraitMatrix {
  const { sampleCount, stride } = covariates;
  const words = wordsPerSampleSet(sampleCount);
  const traits: TraitMatrix = {
    count,
    columns: storage.at,
    absent: shared(Int32Array, count * words),
    n: shared(Int32Array, count),
    adjustedN: shared(Int32Array, count),
    leverage: shared(Float64Array, count),
    usable: shared(Uint8Array, count),
  };
  const adjustment = new Adjustment(workspace, covariates);
  for (let trait = 0; trait < count; trait++) {
    const values = valuesOf(trait);
    for (let sample = 0; sample < sampleCount; sample++) {
      if (Number.isNaN(values[sample])) traits.absent[trait * words + (sample >> 5)] |= 1 << (sample & 31);
    }
    standardise(values, storage.values.subarray(trait * stride, (trait + 1) * stride));
    adjustment.useSamples(traits.absent, trait, trait);
    const varies = adjustment.adjust(storage.at + trait * stride, storage.at + trait * stride);
    traits.n[trait] = adjustment.n;
    traits.adjustedN[trait] = adjustment.adjustedN;
    traits.leverage[trait] = adjustment.largestLeverage();
    traits.usable[trait] = Number(varies && adjustment.adjustedN >= FEWEST_SAMPLES);
  }
  return traits;
}

/** One trait's adjusted values, NaN where it is missing. */
export function adjustedValues(
  workspace: Workspace,
  { sampleCount, stride }: CovariateBasis,
  traits: TraitMatrix,
  trait: number,
): Float64Array {
  const firstWord = trait * wordsPerSampleSet(sampleCount);
  const values = workspace.view(traits.columns + trait * stride, sampleCount).slice();
  if (traits.n[trait] === sampleCount) return values;
  return values.map((value, sample) => ((traits.absent[firstWord + (sample >> 5)] >> (sample & 31)) & 1 ? NaN : value));
}

/** Copies of traits in scratch space, with each sample given the value of the one that `from` names. */
export function movedTraits(
  workspace: Workspace,
  { covariates, traits }: { covariates: CovariateBasis; traits: TraitMatrix },
  copies: { trait: number; from: Int32Array }[],
): TraitMatrix {
  const moved = new Float64Array(covariates.sampleCount);
  return createTraitMatrix(
    workspace,
    covariates,
    workspace.scratch(copies.length * covariates.stride),
    copies.length,
    (copy) => {
      const { trait, from } = copies[copy];
      const values = adjustedValues(workspace, covariates, traits, trait);
      for (let sample = 0; sample < moved.length; sample++) moved[sample] = values[from[sample]];
      return moved;
    },
  );
}

/** These traits of a study as normal scores, in scratch space; and the places among them of those that are usable. */
export function normalScoreMatrix(
  workspace: Workspace,
  covariates: CovariateBasis,
  study: Study,
  traits: number[],
  samples: number[],
): { storage: Block; matrix: TraitMatrix; usable: number[] } {
  const storage = workspace.scratch(traits.length * covariates.stride);
  const matrix = createTraitMatrix(workspace, covariates, storage, traits.length, (i) =>
    normalScores(valuesAt(study.traitValues(traits[i]), samples)),
  );
  return { storage, matrix, usable: [...traits.keys()].filter((i) => matrix.usable[i]) };
}

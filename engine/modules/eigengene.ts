import { range, sum } from '../numerics/lists.ts';
import { Random } from '../numerics/random.ts';
import type { Workspace } from '../numerics/workspace.ts';
import type { CovariateBasis } from '../study/adjustment.ts';
import { adjustedValues, type TraitMatrix } from '../study/traitMatrix.ts';

export interface Eigengene {
  /** One a sample, with variance 1; NaN for a sample that lacks most of the members. */
  values: Float64Array;
  /** The share of the members' standardised variance that it explains. */
  explained: number;
}

const MOST_ROUNDS = 20_000;

/**
 * The first principal component of standardised traits, by power iteration. A missing value counts as the trait's mean.
 * Its sign follows the members' average, so that high means high; where they cancel out, it follows the first member.
 */
export function eigengene(
  workspace: Workspace,
  covariates: CovariateBasis,
  traits: TraitMatrix,
  members: number[],
): Eigengene {
  const { sampleCount, stride, everyone } = covariates;
  const { kernel } = workspace;
  const columns = members.map((trait) => traits.columns + trait * stride);
  const views = columns.map((column) => workspace.view(column, sampleCount));
  const [current, next] = [workspace.scratch(stride), workspace.scratch(stride)];
  const random = new Random(1, 'eigengene');
  for (let sample = 0; sample < sampleCount; sample++) current.values[sample] = random.normal();

  let loadings: number[] = [];
  for (let round = 0, moved = Infinity; moved > 1e-13 && round < MOST_ROUNDS; round++) {
    loadings = columns.map((column) => kernel.dot(column, current.at, stride));
    next.values.fill(0);
    views.forEach((column, member) => {
      for (let sample = 0; sample < sampleCount; sample++) next.values[sample] += loadings[member] * column[sample];
    });
    kernel.residual(next.at, next.at, everyone, 0, 0, stride, 0);
    moved = next.values.reduce((most, value, sample) => Math.max(most, Math.abs(value - current.values[sample])), 0);
    current.values.set(next.values);
  }

  const total = sum(loadings);
  const scale = Math.sign(Math.abs(total) > 1e-6 ? total : loadings[0]) * Math.sqrt(sampleCount - 1);
  const lacking = new Int32Array(sampleCount);
  for (const trait of members)
    adjustedValues(workspace, covariates, traits, trait).forEach(
      (value, sample) => (lacking[sample] += Number(Number.isNaN(value))),
    );
  return {
    values: Float64Array.from(range(0, sampleCount), (sample) =>
      lacking[sample] > members.length / 2 ? NaN : scale * current.values[sample],
    ),
    explained: loadings.reduce((sum, loading) => sum + loading * loading, 0) / members.length,
  };
}

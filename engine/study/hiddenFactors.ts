// Unrecorded influences on many traits at once, such as batch or cell mix, estimated as their principal components.
import { spreadSample } from '../numerics/lists.ts';
import { leadingComponents, sampleProducts } from '../numerics/principalComponents.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { counted, formatPercent } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';
import type { CovariateBasis } from './adjustment.ts';
import { traitsWorthTesting, type Study } from './study.ts';
import { normalScoreMatrix } from './traitMatrix.ts';

const MOST_TRAITS = 5000;
/** With fewer, a factor is largely one trait, and removing it would correlate the others. */
const TRAITS_A_FACTOR = 20;

/** From the whole project's traits, whichever are asked about, after the named covariates. */
export function findHiddenFactors(
  workspace: Workspace,
  study: Study,
  samples: number[],
  covariates: CovariateBasis,
  count: number,
): { factors: Float64Array[]; note: string } {
  const { stride, sampleCount } = covariates;
  const measured = traitsWorthTesting(study).filter((trait) => !study.modules.has(study.traits[trait]));
  const traits = spreadSample(measured, MOST_TRAITS);
  return workspace.withScratch(() => {
    const { storage, usable } = normalScoreMatrix(workspace, covariates, study, traits, samples);
    const most = Math.floor(Math.min(usable.length / TRAITS_A_FACTOR, sampleCount / 4));
    if (count > most) {
      throw new UserError({
        message: `At most ${counted(most, 'hidden factor')} can be estimated from ${counted(usable.length, 'trait')} and ${counted(sampleCount, 'sample')}.`,
        remedy: 'Remove fewer (--hidden-factors).',
      });
    }
    const products = sampleProducts(workspace, sampleCount, usable.length, (i) =>
      storage.values.subarray(usable[i] * stride),
    );
    const components = leadingComponents(products.values, sampleCount, count);
    const explained = components.reduce((sum, { value }) => sum + value, 0) / usable.length;
    return {
      factors: components.map(({ vector }) => vector),
      note: `The hidden factors are principal components of ${counted(usable.length, 'trait')}, and hold ${formatPercent(explained)} of their variance.`,
    };
  });
}

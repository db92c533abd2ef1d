// Samples unlike any other. Distance to near neighbours, unlike distance to the mean, is not misled by sexes or batches.
import { mean, range } from '../../numerics/lists.ts';
import { leadingComponents } from '../../numerics/principalComponents.ts';
import type { CheckResult } from '../../words/checks.ts';
import { counted, formatDecimal, formatPercent } from '../../words/numbers.ts';
import { findAttribute, SEX_NAME, type Study } from '../study.ts';
import { robustSpread, type TraitPanel } from './panels.ts';

const NEIGHBOURS = 5;
/** An outlier is so many robust standard deviations out on a log scale, and at least so many times the usual distance. */
const LEAST = { deviations: 4, ratio: 1.4 };

export function checkOutliers(study: Study, { title, samples, products, inProducts }: TraitPanel): CheckResult {
  const n = samples.length;
  const components = leadingComponents(products, n, 2);
  if (components.length < 2) return { findings: [], plots: [], notes: [] };
  const logDistances = range(0, n).map((i) => {
    const squares = Float64Array.from(
      samples,
      (_, j) => products[i * n + i] + products[j * n + j] - 2 * products[i * n + j],
    );
    return Math.log(Math.max(1e-12, squares.sort()[Math.min(NEIGHBOURS, n >> 2)])) / 2;
  });
  const { centre, sd } = robustSpread(logDistances);
  const limit = centre + Math.max(LEAST.deviations * sd, Math.log(LEAST.ratio));
  const sex = findAttribute(study, SEX_NAME);
  const [x, y] = components.map(({ vector, value }) =>
    vector.map((element) => element * Math.sqrt(value * inProducts)),
  );
  const points = samples.map((sample, i) => ({
    name: study.samples[sample],
    x: x[i],
    y: y[i],
    group: sex?.labels[sample],
    flagged: logDistances[i] > limit,
  }));
  const total = n * mean(range(0, n).map((i) => products[i * n + i]));
  const [first, second] = components.map(
    ({ value }, k) => `Component ${k + 1} (${formatPercent(value / total)} of the variance)`,
  );
  return {
    findings: points.flatMap(({ name, flagged }, i) => {
      const text = `In ${title} it is ${formatDecimal(Math.exp(logDistances[i] - centre), 1)} times as far from its nearest samples as is usual.`;
      return flagged ? [{ of: 'sample' as const, name, text }] : [];
    }),
    notes: [`${title}: ${counted(n, 'sample')}, by ${counted(inProducts, 'trait')}.`],
    plots: [{ title, x: first, y: second, points }],
  };
}

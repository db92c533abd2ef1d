// Samples that are too alike to be two animals.
import { median, range } from '../../numerics/lists.ts';
import { sampleProducts } from '../../numerics/principalComponents.ts';
import { normalQuantile } from '../../numerics/tails.ts';
import type { Workspace } from '../../numerics/workspace.ts';
import type { CheckResult } from '../../words/checks.ts';
import { counted, formatCount, formatDecimal } from '../../words/numbers.ts';
import type { Study } from '../study.ts';
import { robustSpread, type MarkerPanel, type TraitPanel } from './panels.ts';

const FEWEST_SHARED_MARKERS = 20;
const FEWEST_TRAITS = 50;

interface Comparison {
  title: string;
  what: string;
  samples: number[];
  /** 0 for identical samples. NaN where they share too little to tell. */
  difference: (i: number, j: number) => number;
  /** Of the usual difference, the share below which two samples are one. */
  most: number;
  describe: (i: number, j: number) => string;
}

function findTwins(study: Study, { title, what, samples, difference, most, describe }: Comparison): CheckResult {
  const n = samples.length;
  const nearest = range(0, n).map((i) => {
    const differences = Float64Array.from(samples, (_, j) => (i === j ? NaN : difference(i, j)));
    const j = differences.reduce((best, value, other) => (value < (differences[best] ?? Infinity) ? other : best), -1);
    return { i, j, least: differences[j], ...robustSpread(differences) };
  });
  const judged = nearest.filter(({ j, centre }) => j >= 0 && centre > 0);
  // With few chromosomes, two of many animals can be alike by chance. Differences are skewed away from 0, so this is strict.
  const typicalSd = median(judged.map(({ sd, centre }) => sd / centre));
  const beyondChance = 1 + 0.75 * normalQuantile(0.01 / n ** 2) * typicalSd;
  const typicalNearest = median(judged.map(({ least, centre }) => least / centre));
  const limit = Math.min(most, Math.max(beyondChance, typicalNearest / 20), typicalNearest / 3 || most);
  const points = judged.map(({ i, least, centre }) => ({
    name: study.samples[samples[i]],
    x: samples[i] + 1,
    y: least / centre,
    flagged: least / centre < limit,
  }));
  const findings = judged
    .filter((_, k) => points[k].flagged)
    .map(({ i, j }) => ({
      of: 'sample' as const,
      name: study.samples[samples[i]],
      text: `Its ${what} are nearly those of ${study.samples[samples[j]]} (${describe(i, j)}).`,
    }));
  const y = 'Difference from its nearest sample (1 is any two)';
  return {
    findings,
    notes: [`${title}: ${counted(n, 'sample')}.`],
    plots: points.length > 0 ? [{ title, x: 'Sample, in the order imported', y, points, line: limit }] : [],
  };
}

export function checkGenotypeDuplicates(
  workspace: Workspace,
  study: Study,
  { samples, typed }: MarkerPanel,
): CheckResult {
  const n = samples.length;
  if (typed.length < FEWEST_SHARED_MARKERS || n < 3)
    return { findings: [], plots: [], notes: [`Comparing genotypes needs ${FEWEST_SHARED_MARKERS} markers.`] };
  const products = (value: (dosage: number) => number): Float64Array =>
    sampleProducts(workspace, n, typed.length, (marker) => typed[marker].map(value)).values;
  const shared = products((dosage) => Number(dosage >= 0));
  const alike = [0, 1, 2].map((call) => products((dosage) => Number(Math.round(dosage) === call)));
  const same = (i: number, j: number): number => alike[0][i * n + j] + alike[1][i * n + j] + alike[2][i * n + j];
  // A few linked markers would agree by chance, so the two must share a good part of the panel.
  const enough = Math.max(FEWEST_SHARED_MARKERS, typed.length / 3);
  return findTwins(study, {
    title: 'Genotypes',
    what: 'genotypes',
    samples,
    difference: (i, j) => (shared[i * n + j] >= enough ? 1 - same(i, j) / shared[i * n + j] : NaN),
    most: 0.1,
    describe: (i, j) => `the same at ${formatCount(same(i, j))} of ${counted(shared[i * n + j], 'marker')} compared`,
  });
}

export function checkTraitDuplicates(study: Study, { title, samples, products, inProducts }: TraitPanel): CheckResult {
  if (inProducts < FEWEST_TRAITS) return { findings: [], plots: [], notes: [] };
  const n = samples.length;
  const r = (i: number, j: number): number =>
    products[i * n + j] / Math.sqrt(products[i * n + i] * products[j * n + j]);
  return findTwins(study, {
    title,
    what: `traits in ${title}`,
    samples,
    difference: (i, j) => 1 - r(i, j),
    most: 0.1,
    describe: (i, j) => `r = ${formatDecimal(r(i, j), 3)}`,
  });
}

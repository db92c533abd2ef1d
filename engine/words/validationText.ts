// A validation in sentences and tables, for the window, the command line and the workbook.
import { counted, formatCount, formatP, formatPercent } from './numbers.ts';
import type { TableColumn } from './tables.ts';
import {
  BASELINES,
  STATUS_WORDS,
  STATUSES,
  testedCount,
  type CurvePoint,
  type KnownSummary,
  type Ranking,
  type RegulatorResult,
  type ValidationSummary,
} from './validation.ts';

function describeKnown({ counts, curves, methods }: KnownSummary): string {
  const own = curves.find(({ scope, method }) => scope === 'all' && method === methods[0].name);
  const untested =
    counts[3] > 0 ? ` ${counted(counts[3], 'arrow starts', 'arrows start')} from a trait that was never tested.` : '';
  if (!own?.chance && own?.chance !== 0) return `No pair of this analysis starts from a tested regulator.${untested}`;
  if (own.precision === null) return `No tested regulator has an arrow.${untested}`;
  const calls = counted(own.truePositives + own.falsePositives, methods[0].label.toLowerCase().replace(/s$/, ''));
  const more = counts[0] - own.truePositives;
  const besides = counts[0] + counts[1] + counts[2] - own.truePositives - own.falsePositives;
  const reactive =
    besides > 0 ? ` Of ${counted(besides, 'reactive call')} besides, ${counted(more, 'is', 'are')} confirmed.` : '';
  const [precision, chance, random, correlation] = [
    own.precision,
    own.chance,
    own.randomTargets!,
    own.correlation!,
  ].map(formatPercent);
  return `Of ${calls} from tested regulators, ${counted(own.truePositives, 'is', 'are')} confirmed (${precision}). Chance gives ${chance} (Fisher's p = ${formatP(own.log10Greater)}), random targets of the same regulators ${random}, and plain correlation ${correlation}.${reactive}${untested}`;
}

export function describeValidation(summary: ValidationSummary): string {
  if (summary.kind === 'known') return describeKnown(summary);
  const { counts, chance, samples } = summary;
  const tested = testedCount(counts);
  if (tested === 0)
    return `None of the ${counted(counts[3], 'arrow')} could be tested in these ${counted(samples, 'sample')}.`;
  const share = (count: number, status: string): string =>
    `${counted(count, 'is', 'are')} ${status} (${formatPercent(count / tested)})`;
  const byChance = chance.rate > 0 ? formatPercent(chance.rate) : `under ${formatPercent(1 / chance.trials)}`;
  const untestable = counts[3] > 0 ? ` ${formatCount(counts[3])} more could not be tested.` : '';
  return `Of ${counted(tested, 'arrow')} tested in up to ${counted(samples, 'other sample')}, ${share(counts[0], 'replicated')} and ${share(counts[1], 'contradicted')}. Shuffled genotypes replicate ${byChance}.${untestable}`;
}

export function statusCounts({ kind, counts }: ValidationSummary): [string, number][] {
  return STATUSES[kind].map((status, i) => [STATUS_WORDS[status].label, counts[i]]);
}

const FISHER =
  "log10 of the p of Fisher's exact test that known links are commoner among the calls than among the other tested pairs.";

export const CURVE_COLUMNS: TableColumn<CurvePoint>[] = [
  {
    name: 'scope',
    shown: 'text',
    value: (point) => point.scope,
    meaning: 'All tested regulators, or those anchored at their own gene.',
  },
  {
    name: 'method',
    shown: 'text',
    value: (point) => point.method,
    meaning: 'What makes a call. The non-parametric tests are corrected by Benjamini-Hochberg.',
  },
  {
    name: 'threshold',
    shown: 'decimal',
    value: (point) => point.threshold,
    meaning: 'The level of the test, or the least score.',
  },
  {
    name: 'tp',
    shown: 'count',
    value: (point) => point.truePositives,
    meaning: 'True positives: calls that are known links.',
  },
  {
    name: 'fp',
    shown: 'count',
    value: (point) => point.falsePositives,
    meaning: 'False positives: calls from a tested regulator that are not.',
  },
  {
    name: 'precision',
    shown: 'decimal',
    value: (point) => point.precision,
    meaning: 'True positives as a share of all calls.',
  },
  { name: 'chance', shown: 'decimal', value: (point) => point.chance, meaning: BASELINES.chance.meaning },
  {
    name: 'random_targets',
    shown: 'decimal',
    value: (point) => point.randomTargets,
    meaning: BASELINES.randomTargets.meaning,
  },
  {
    name: 'correlation',
    shown: 'decimal',
    value: (point) => point.correlation,
    meaning: BASELINES.correlation.meaning,
  },
  { name: 'fisher_log10p', shown: 'decimal', value: (point) => point.log10Greater, meaning: FISHER },
  {
    name: 'fisher_two_sided_log10p',
    shown: 'decimal',
    value: (point) => point.log10TwoSided,
    meaning: 'The same, two-sided.',
  },
];

export const RANKING_COLUMNS: TableColumn<Ranking>[] = [
  {
    name: 'top',
    shown: 'count',
    value: (row) => row.length,
    meaning: 'How many of the best-ranked directions from tested regulators are taken.',
  },
  {
    name: 'without',
    shown: 'text',
    value: (row) => row.without,
    meaning: 'The regulator with the most confirmed arrows, where it is left out.',
  },
  {
    name: 'by_confidence',
    shown: 'decimal',
    value: (row) => row.confidence,
    meaning: 'The share of known links among them, when ranked by confidence.',
  },
  {
    name: 'by_local_first',
    shown: 'decimal',
    value: (row) => row.localFirst,
    meaning: 'The same with locally anchored sources first, and then by the size of the correlation.',
  },
  {
    name: 'by_correlation',
    shown: 'decimal',
    value: (row) => row.correlation,
    meaning: 'The same by the size of the correlation alone.',
  },
];

export const REGULATOR_COLUMNS: TableColumn<RegulatorResult>[] = [
  {
    name: 'regulator',
    shown: 'text',
    value: (row) => row.name,
    meaning: 'A tested regulator that is the source of some pair.',
  },
  {
    name: 'local',
    shown: 'count',
    value: (row) => Number(row.local),
    meaning: '1 where it is anchored at its own gene.',
  },
  { name: 'pairs', shown: 'count', value: (row) => row.pairs, meaning: 'Its pairs in this analysis.' },
  { name: 'known', shown: 'count', value: (row) => row.known, meaning: 'The known links among them.' },
  { name: 'called', shown: 'count', value: (row) => row.called, meaning: 'Its arrows, or causal calls.' },
  { name: 'confirmed', shown: 'count', value: (row) => row.confirmed, meaning: 'The known links among those.' },
  {
    name: 'by_chance',
    shown: 'decimal',
    value: (row) => (row.called * row.known) / row.pairs,
    meaning: 'How many random targets would confirm.',
  },
  { name: 'fisher_log10p', shown: 'decimal', value: (row) => row.log10Greater, meaning: FISHER },
];

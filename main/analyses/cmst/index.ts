import { callOf, citPs } from '../../../engine/cmst/agreement.ts';
import type { PairToTest, TestedPair } from '../../../engine/cmst/testPairs.ts';
import { chromosomeName } from '../../../engine/formats/mapTable.ts';
import { compareText, inBlocks, range } from '../../../engine/numerics/lists.ts';
import { adjustLog10P } from '../../../engine/numerics/multipleTesting.ts';
import { chromosomeAt } from '../../../engine/qtl/genome.ts';
import { CALLS, PENALTIES, pIndex, TESTS, UNTESTABLE, type Call } from '../../../engine/words/cmst.ts';
import {
  CONFIDENCE_METHOD,
  describeExpectation,
  describeUnjudged,
  expectationOf,
  type Expectation,
} from '../../../engine/words/confidence.ts';
import { counted, formatCount, listed } from '../../../engine/words/numbers.ts';
import { UserError } from '../../../engine/words/userError.ts';
import type { Cell } from '../../../engine/words/tables.ts';
import { runStep } from '../../jobs/steps.ts';
import { storeRows } from '../../project/resultRows.ts';
import type { AnalysisKind, RunContext } from '../kind.ts';
import {
  mappingFacts,
  mappingSummary,
  refuseCovariates,
  scanMethods,
  type MappingSummary,
} from '../mapping/scanning.ts';
import type { PreparedMapping } from '../mapping/tasks.ts';
import { titleOf } from '../words.ts';
import { planPairs, SCAN_SHARE } from './plan.ts';
import { cmstRequest, resolveCmstSettings, type CmstSettings } from './settings.ts';
import { cmstTable } from './table.ts';

export interface CmstSummary extends MappingSummary {
  pairs: number;
  counts: Record<Call, number>;
  /** The pairs that have a confidence; and what to expect of the causal calls. */
  judgedPairs: number;
  causal: Expectation;
  /** The sources, ranked as candidate master regulators by the targets that they are called to drive. */
  regulators: { name: string; local: boolean; targets: number; causal: number }[];
}

/** All are held in memory together, for the correction across pairs. */
const MOST_PAIRS = 1_000_000;
const TESTED_SHARE = 0.8;

/** For each model, every pair's log10 p under the chosen test, corrected over all the pairs. */
function callingPs(tested: TestedPair[], { test, penalty, fdr }: CmstSettings): ArrayLike<number>[] {
  return range(0, 4).map((model) => {
    const at = pIndex(TESTS.indexOf(test), PENALTIES.indexOf(penalty), model);
    const log10Ps = tested.map(({ log10P }) => log10P[at] ?? NaN);
    return fdr === 'none' ? log10Ps : adjustLog10P(log10Ps, fdr);
  });
}

/** Each pair's confidence from its source, and then from its target. A pair that could not be tested has none. */
async function judge(
  context: RunContext,
  { judging }: PreparedMapping,
  pairs: PairToTest[],
  tested: TestedPair[],
): Promise<Float64Array[]> {
  if (!judging) return [0, 1].map(() => new Float64Array(pairs.length).fill(NaN));
  const { memory, background } = judging;
  // By target, so that threads seldom need the same trait's neighbours at the same moment.
  const order = range(0, pairs.length)
    .filter((i) => !tested[i].untestable)
    .sort((i, j) => pairs[i].target - pairs[j].target);
  const blocks = inBlocks(order, 2000);
  const inputs = blocks.map((some) => ({
    memory,
    background,
    pairs: Int32Array.from(some.flatMap((i) => [pairs[i].source, pairs[i].target])),
  }));
  const found = await runStep(context, 'Weighing rivals', [TESTED_SHARE, 1], 'judgePairs', inputs);
  return [0, 1].map((side) => {
    const own = new Float64Array(pairs.length).fill(NaN);
    blocks.forEach((some, block) => some.forEach((i, k) => (own[i] = found[block][2 * k + side])));
    return own;
  });
}

async function run(context: RunContext, settings: CmstSettings): Promise<CmstSummary> {
  refuseCovariates(settings, [
    settings.target ?? '',
    ...(settings.pairs ?? []).flatMap(({ source, target }) => [source, target]),
  ]);
  context.job.report('Preparing the data', 0);
  const prepared = await context.pool.run('prepareMapping', {
    ...context.data,
    settings,
    withConfidence: !settings.withoutConfidence,
  });
  const { mapping, traits } = prepared;
  const { pairs, sources, threshold, local, notes } = await planPairs(context, prepared, settings);
  if (pairs.length > MOST_PAIRS) {
    throw new UserError({
      message: `These are ${formatCount(pairs.length)} pairs, and one analysis may test ${formatCount(MOST_PAIRS)}.`,
      remedy: 'Name fewer regulators, or raise the threshold.',
    });
  }
  const citShuffles = settings.cit ? settings.citShuffles : 0;
  const inputs = inBlocks(pairs, settings.cit ? 400 : 3000).map((some) => ({ ...mapping, pairs: some, citShuffles }));
  const tested = (await runStep(context, 'Testing pairs', [SCAN_SHARE, TESTED_SHARE], 'testPairs', inputs)).flat();
  const confidences = await judge(context, prepared, pairs, tested);

  const calling = callingPs(tested, settings);
  const calls = tested.map(({ untestable }, i) =>
    untestable
      ? 'untestable'
      : callOf(
          calling.map((ps) => ps[i]),
          settings.alpha,
        ),
  );
  const blanks = Array<number>(24).fill(NaN);
  const rows = tested.values().map(({ position, n, r, untestable, log10P, best, cit }, i): Cell[] => {
    const { source, target } = pairs[i];
    const ps = calling.map((own) => own[i]);
    const anchor =
      position < 0 ? [null, null] : [chromosomeAt(mapping.genome, position).name, mapping.genome.at[position]];
    const head = [
      traits[source],
      traits[target],
      ...anchor,
      n,
      r,
      calls[i],
      Math.min(...ps),
      Number(local.has(source)),
      best[0] + 1,
      best[1] + 1,
    ];
    return [
      ...head,
      ...ps,
      ...(untestable ? blanks : log10P),
      ...(cit ? citPs(cit) : [null, null]),
      ...confidences.map((own) => own[i]),
      untestable ? UNTESTABLE[untestable] : '',
    ];
  });
  storeRows(context.db, cmstTable, context.begin(), rows);

  const pairsOf = Map.groupBy(pairs.keys(), (i) => pairs[i].source);
  const regulators = sources.map((source) => {
    const own = pairsOf.get(source) ?? [];
    return {
      name: traits[source],
      local: local.has(source),
      targets: own.length,
      causal: own.filter((i) => calls[i] === 'causal').length,
    };
  });
  const judgedPairs = confidences[0].filter(Number.isFinite).length;
  const common = mappingSummary(prepared, threshold);
  return {
    ...common,
    notes: [
      ...notes,
      ...common.notes,
      ...(prepared.judging ? describeUnjudged(calls.filter((call) => call !== 'untestable').length, judgedPairs) : []),
    ],
    judgedPairs,
    causal: expectationOf(
      confidences[0],
      range(0, pairs.length).filter((i) => calls[i] === 'causal'),
    ),
    pairs: pairs.length,
    counts: Object.fromEntries(CALLS.map((call) => [call, calls.filter((other) => other === call).length])) as Record<
      Call,
      number
    >,
    regulators: regulators.sort((a, b) => b.causal - a.causal || b.targets - a.targets || compareText(a.name, b.name)),
  };
}

function question({ pairs, regulators, target, at }: CmstSettings): string {
  const [chr, pos] = at?.split(':') ?? [];
  const where = at ? ` at ${chromosomeName(chr)}:${Number(pos).toFixed(0)}` : '';
  if (pairs)
    return pairs.length === 1
      ? `Causal tests of ${pairs[0].source} and ${pairs[0].target}`
      : `Causal tests of ${counted(pairs.length, 'pair')}`;
  if (target) return `What drives ${target}${where}?`;
  return regulators
    ? `Causal tests of named regulators${where}`
    : at
      ? `What drives the hotspot${where}?`
      : 'Causal tests of local regulators';
}

function expectedOfCausal({ causal }: CmstSummary): string[] {
  return causal.judged > 0 ? [`${describeExpectation(causal, 'causal call')}.`] : [];
}

function describe({ target, fdr, alpha }: CmstSettings, summary: CmstSummary): string[] {
  const { pairs, counts, regulators } = summary;
  if (pairs === 0) return ['No trait maps to the same locus as a candidate, so there is nothing to test.'];
  const [top] = regulators;
  const leader =
    !target && regulators.length > 1 && top.causal > 0
      ? ` ${top.name} drives the most: ${formatCount(top.causal)} of its ${counted(top.targets, 'target')}.`
      : '';
  const headline = `Of ${counted(pairs, 'pair')} from ${counted(regulators.length, 'regulator')}, ${counts.causal === 0 ? 'none is' : counted(counts.causal, 'is', 'are')} called causal (p ≤ ${alpha}, ${fdr === 'none' ? 'uncorrected' : 'corrected'}).${leader}`;
  return [
    headline,
    ...CALLS.filter((call) => counts[call] > 0).map(
      (call) => `  ${call.padEnd(12)}${formatCount(counts[call]).padStart(9)}`,
    ),
    ...expectedOfCausal(summary),
  ];
}

const CORRECTIONS = {
  none: 'uncorrected',
  bh: 'corrected by Benjamini-Hochberg',
  by: 'corrected by Benjamini-Yekutieli',
};

function methods(settings: CmstSettings, summary: CmstSummary): string[] {
  const { test, penalty, fdr, alpha, cit, citShuffles, pairs: named } = settings;
  const { pairs, regulators, counts } = summary;
  const chosen = named
    ? 'were named in advance'
    : settings.target !== undefined || settings.at !== undefined
      ? "were formed at one locus, where the candidates had it in their 1.5-LOD interval, or had a peak at their own gene within the locus's interval"
      : "were formed between candidate regulators and the traits whose 1.5-LOD interval held the regulator's peak";
  const called = CALLS.slice(0, 4).map((call) => `${formatCount(counts[call])} ${call}`);
  return [
    scanMethods(settings, summary),
    `${counted(pairs, 'pair')}, from ${counted(regulators.length, 'regulator')}, ${chosen}.`,
    `At that locus, causal, reactive, independent and full models were compared by the ${test} causal model selection test (Chaibub Neto et al. 2013) with the ${penalty.toUpperCase()} penalty, ${CORRECTIONS[fdr]}, at a level of ${alpha}.`,
    `The calls were ${listed(called)}; ${counted(counts['no-call'], 'pair')} had no call.`,
    ...(cit
      ? [`The causal inference test (Millstein et al. 2009) was run with ${formatCount(citShuffles)} shuffles.`]
      : []),
    ...(summary.judgedPairs > 0 ? [CONFIDENCE_METHOD, ...expectedOfCausal(summary)] : []),
  ];
}

export const cmst: AnalysisKind<CmstSettings, CmstSummary> = {
  description: 'test which trait of a co-mapping pair drives the other (CMST and CIT)',
  request: cmstRequest,
  resolve: resolveCmstSettings,
  title: (settings) => titleOf(settings, question(settings)),
  run,
  longestStep: () => 'testPairs',
  caption: ({ samples, pairs }) => `${counted(samples, 'sample')} · ${counted(pairs, 'pair')}`,
  describe,
  facts: (settings, summary) => [
    ...mappingFacts(settings, summary),
    [
      'Calls',
      `The ${settings.test} test with ${settings.penalty.toUpperCase()}, ${CORRECTIONS[settings.fdr]}, at ${settings.alpha}`,
    ],
    ['CIT', settings.cit ? `${formatCount(settings.citShuffles)} shuffles` : 'Not run for all pairs'],
    ['Method', 'Causal model selection tests: Chaibub Neto and colleagues (2013), Genetics 193:1003'],
  ],
  methods,
  table: cmstTable,
};

import { FIELD, PAIR_FIELDS } from '../../../engine/neo/orientPairs.ts';
import { pairBlocks, pairCount } from '../../../engine/neo/scope.ts';
import { PairSample } from '../../../engine/neo/shuffled.ts';
import { restoreFindings } from '../../../engine/neo/traitFindings.ts';
import { inBlocks, range, sum } from '../../../engine/numerics/lists.ts';
import { correlationAtZ, lodOfCorrelation } from '../../../engine/numerics/tails.ts';
import { scanBlockSize, THRESHOLD_PERMUTATIONS, thresholdOf } from '../../../engine/qtl/threshold.ts';
import { describeUnjudged, expectationOf } from '../../../engine/words/confidence.ts';
import { formatCount } from '../../../engine/words/numbers.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { countsByVerdict, VERDICT_CODE, VERDICTS } from '../../../engine/words/verdicts.ts';
import type { OrientSummary } from '../../../preload/contract.ts';
import { runStep, stepThrough } from '../../jobs/steps.ts';
import type { TaskInput } from '../../jobs/tasks.ts';
import type { RunContext } from '../kind.ts';
import { ResultStore } from './resultStore.ts';
import { asksOneWay, type OrientSettings } from './settings.ts';
import { needsSurvey, survey } from './survey.ts';
import type { SharedAnalysis } from './tasks.ts';

/** A run of at most this many pairs keeps the unanchored ones too, since they can all be drawn. */
const SMALL_RUN = 2000;
export const MOST_STORED_PAIRS = 20_000_000;
const SHUFFLES_A_TASK = 10;

export function thresholdTasks(analysis: SharedAnalysis): TaskInput<'permuteForThreshold'>[] {
  return inBlocks(range(0, THRESHOLD_PERMUTATIONS), 2 * scanBlockSize(analysis.orienting.cohort)).map(
    (permutations) => ({ ...analysis, permutations }),
  );
}

/** Starts every trait at the shared threshold, and returns the tasks that find its candidate anchors. */
export function candidateTasks(analysis: SharedAnalysis, thresholdZ: number): TaskInput<'findCandidates'>[] {
  const { cohort, candidates } = analysis.orienting;
  candidates.thresholds.fill(thresholdZ);
  return inBlocks(range(0, cohort.traits.count), 2 * scanBlockSize(cohort)).map((traits) => ({ ...analysis, traits }));
}

function addCounts(total: number[], counts: number[]): void {
  counts.forEach((count, verdict) => (total[verdict] += count));
}

export async function runOrient(context: RunContext, settings: OrientSettings): Promise<OrientSummary> {
  const { pool, job } = context;
  job.report('Preparing the data', 0);
  const prepared = await pool.run('prepareOrienting', { ...context.data, settings });
  const { analysis, scope } = prepared;
  const { cohort, candidates } = analysis.orienting;
  const blocks = pairBlocks(scope);
  const possible = sum(blocks.map(pairCount));

  const filter = { minCor: settings.minCor, keepUnanchored: settings.minCor === null || possible <= SMALL_RUN };
  const surveying = needsSurvey(prepared, filter);

  // Rough costs in multiply-adds, only so that the progress bar moves evenly.
  const scanCost = cohort.markers.count * (cohort.covariates.stride + 200);
  const costs = [
    THRESHOLD_PERMUTATIONS * scanCost,
    scope.traits.length * scanCost,
    surveying ? possible * cohort.covariates.stride : 0,
    possible * (surveying ? 0 : cohort.covariates.stride) + Math.min(5000 * possible, 2e11),
    4000 * scanCost,
  ];
  const span = (step: number): number[] => [step, step + 1].map((end) => sum(costs.slice(0, end)) / sum(costs));

  const maxima = await runStep(
    context,
    'Setting the threshold',
    span(0),
    'permuteForThreshold',
    thresholdTasks(analysis),
  );
  const thresholdZ = thresholdOf(maxima.flat(), settings.alpha);
  const scans = candidateTasks(analysis, thresholdZ);
  const findings = await runStep(context, 'Finding anchors', span(1), 'findCandidates', scans);
  scans.forEach(({ traits }, i) => {
    // Only a scan that came from a checkpoint is not in shared memory already.
    if (candidates.peaks[traits[0]] === 0) restoreFindings(analysis.orienting, traits, findings[i]);
  });

  const toOrient = surveying ? await survey(context, span(2), analysis, blocks, filter) : { analysis, blocks };

  // A shard ends before its first result, and so never writes to the project.
  const store = new ResultStore(context.db, () => context.begin(), prepared);
  const counts = VERDICTS.map(() => 0);
  const asAsked = VERDICTS.map(() => 0);
  const [oneWay, sources, targets] = [asksOneWay(settings), new Set(scope.sources), new Set(scope.targets)];
  const sample = new PairSample(settings.seed, scope.traits.length);
  const ofSupported: number[] = [];
  let [block, screened, scoredPairs, judgedPairs] = [0, 0, 0, 0];
  for await (const result of stepThrough(
    context,
    'Orienting pairs',
    span(3),
    'orientBlock',
    toOrient.blocks.map((block) => ({ ...toOrient.analysis, block, filter })),
  )) {
    store.add(result);
    const { rows } = result;
    for (let at = 0; at < rows.length; at += PAIR_FIELDS.length) {
      const verdict = rows[at + FIELD.verdict];
      const confidence = rows[at + FIELD.confidence];
      if (oneWay && sources.has(rows[at + FIELD.source]) && targets.has(rows[at + FIELD.target])) asAsked[verdict]++;
      scoredPairs += +!(Number.isNaN(rows[at + FIELD.cpa]) && Number.isNaN(rows[at + FIELD.reverse_cpa]));
      if (Number.isNaN(confidence)) continue;
      judgedPairs++;
      if (verdict === VERDICT_CODE.supported) ofSupported.push(confidence);
    }
    addCounts(counts, result.counts);
    if (!settings.withoutChance) sample.add(result.considered);
    screened += pairCount(blocks[block++]);
    // A run that is heading far past the limit is stopped early, not at the limit.
    if (
      store.count > MOST_STORED_PAIRS ||
      (store.count > 1e6 && (store.count * possible) / screened > 3 * MOST_STORED_PAIRS)
    ) {
      throw new UserError({
        message: `This analysis would store more than ${formatCount(MOST_STORED_PAIRS)} pairs, the most that one may.`,
        remedy: 'Raise the least correlation (--min-cor), or name fewer traits.',
      });
    }
  }
  store.commit();

  const shuffles = sample.shuffles();
  const shuffled = VERDICTS.map(() => 0);
  const shuffling = inBlocks(shuffles, SHUFFLES_A_TASK).map((some) => ({ ...toOrient.analysis, shuffles: some }));
  for await (const some of stepThrough(context, 'Counting by chance', span(4), 'countByChance', shuffling))
    addCounts(shuffled, some);

  const considered = sum(counts);
  const trials = sum(shuffled);
  const lacksAnchor = (trait: number): boolean =>
    candidates.significant.counts[trait] + candidates.manual.counts[trait] === 0;
  const unanchored = settings.from ? scope.sources.filter(lacksAnchor).map((trait) => prepared.traits[trait]) : [];
  const n = cohort.covariates.sampleCount - cohort.covariates.rank + 1;
  return {
    samples: prepared.samples.length,
    traits: scope.traits.length,
    anchoredTraits: range(0, scope.traits.length).filter((trait) => candidates.significant.counts[trait] > 0).length,
    unanchoredDrivers: unanchored,
    possiblePairs: possible,
    consideredPairs: considered,
    storedPairs: store.count,
    counts: countsByVerdict(counts),
    asAsked: oneWay
      ? { supported: asAsked[VERDICT_CODE.supported], suggestive: asAsked[VERDICT_CODE.suggestive] }
      : null,
    chance: {
      shuffles: shuffles.length,
      trials,
      counts: countsByVerdict(shuffled.map((count) => (count * considered) / (trials || 1))),
    },
    judgedPairs,
    supported: expectationOf(ofSupported, range(0, ofSupported.length)),
    thresholdZ,
    thresholdLod: lodOfCorrelation(correlationAtZ(thresholdZ, n), n),
    adjustedFor: prepared.adjustedFor,
    notes: [...prepared.notes, ...(settings.withoutConfidence ? [] : describeUnjudged(scoredPairs, judgedPairs))],
  };
}

import type { Anchor } from '../../../engine/neo/anchors.ts';
import { FIELD, PAIR_FIELDS, type OrientedPairs } from '../../../engine/neo/orientPairs.ts';
import { pairBlocks, pairCount } from '../../../engine/neo/scope.ts';
import { PairSample } from '../../../engine/neo/shuffled.ts';
import { inBlocks, range } from '../../../engine/numerics/lists.ts';
import { correlationAtZ, lodOfCorrelation } from '../../../engine/numerics/tails.ts';
import { scanBlockSize, THRESHOLD_PERMUTATIONS, thresholdOf } from '../../../engine/qtl/threshold.ts';
import { formatCount } from '../../../engine/words/numbers.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { countsByVerdict, VERDICTS } from '../../../engine/words/verdicts.ts';
import type { OrientSummary } from '../../../preload/contract.ts';
import type { TaskInput, TaskName, TaskOutput } from '../../jobs/tasks.ts';
import { inTransaction, type Connection } from '../../project/connection.ts';
import { PairWriter, type StoredAnchorSet } from '../../project/pairs.ts';
import type { RunContext } from '../kind.ts';
import type { OrientSettings } from './settings.ts';
import type { PreparedAnalysis } from './tasks.ts';

/** A run of at most this many pairs keeps the unanchored ones too, since they can all be drawn. */
const SMALL_RUN = 2000;
export const MOST_STORED_PAIRS = 20_000_000;
const ROWS_A_COMMIT = 50_000;
const SHUFFLES_A_TASK = 10;

/** Collects workers' rows, gives their anchor sets project-wide numbers, and commits them in batches. */
class ResultStore {
  private readonly db: Connection;
  private readonly writer: PairWriter;
  private readonly prepared: PreparedAnalysis;
  private readonly setNumbers = new Map<string, number>();
  private newSets: StoredAnchorSet[] = [];
  private waiting: Float64Array[] = [];
  count = 0;

  constructor(db: Connection, analysis: number, prepared: PreparedAnalysis) {
    this.db = db;
    this.prepared = prepared;
    this.writer = new PairWriter(db, analysis);
    inTransaction(db, () => this.writer.addTraits(prepared.traits));
  }

  add({ rows, anchorSets }: OrientedPairs): void {
    const numbers = anchorSets.map((anchors) => this.numberOf(anchors));
    for (let at = 0; at < rows.length; at += PAIR_FIELDS.length) {
      rows[at + FIELD.source_anchors] = numbers[rows[at + FIELD.source_anchors]];
      rows[at + FIELD.target_anchors] = numbers[rows[at + FIELD.target_anchors]];
    }
    this.waiting.push(rows);
    this.count += rows.length / PAIR_FIELDS.length;
    if (this.count - this.writer.count >= ROWS_A_COMMIT) this.commit();
  }

  commit(): void {
    inTransaction(this.db, () => {
      this.writer.addAnchorSets(this.setNumbers.size - this.newSets.length, this.newSets);
      for (const rows of this.waiting) this.writer.addRows(rows);
    });
    this.newSets = [];
    this.waiting = [];
  }

  private numberOf(anchors: Anchor[]): number {
    const key = anchors.map(({ marker, flags }) => marker * 8 + flags).join();
    if (!this.setNumbers.has(key)) {
      this.setNumbers.set(key, this.setNumbers.size);
      this.newSets.push({
        markers: anchors.map(({ marker }) => this.prepared.markers[marker].name),
        flags: anchors.map(({ flags }) => flags),
      });
    }
    return this.setNumbers.get(key)!;
  }
}

function addCounts(total: number[], counts: number[]): void {
  counts.forEach((count, verdict) => (total[verdict] += count));
}

export async function runOrient(context: RunContext, settings: OrientSettings): Promise<OrientSummary> {
  const { pool, job } = context;
  job.report('Preparing the data', 0);
  const prepared = await pool.run('prepareOrienting', { project: context.path, data: context.data, settings });
  const { analysis, scope } = prepared;
  const { cohort, candidates } = analysis.orienting;
  const blocks = pairBlocks(scope);
  const possible = blocks.reduce((sum, block) => sum + pairCount(block), 0);

  // Rough costs in multiply-adds, only so that the progress bar moves evenly.
  const scanCost = cohort.markers.count * (cohort.covariates.stride + 200);
  const costs = [
    THRESHOLD_PERMUTATIONS * scanCost,
    scope.traits.length * scanCost,
    possible * (cohort.covariates.stride + 5000),
    4000 * scanCost,
  ];
  const wholeCost = costs.reduce((sum, cost) => sum + cost);
  let costDone = 0;
  async function* step<Name extends TaskName>(
    title: string,
    name: Name,
    inputs: TaskInput<Name>[],
  ): AsyncGenerator<TaskOutput<Name>> {
    const share = costs.shift()! / inputs.length;
    job.report(title, costDone / wholeCost);
    for await (const result of pool.each(name, inputs, job.signal)) {
      job.report(title, (costDone += share) / wholeCost);
      yield result;
    }
  }

  const size = 2 * scanBlockSize(cohort);
  const permuting = inBlocks(range(0, THRESHOLD_PERMUTATIONS), size).map((permutations) => ({
    ...analysis,
    permutations,
  }));
  const thresholdZ = thresholdOf(
    (await Array.fromAsync(step('Setting the threshold', 'permuteForThreshold', permuting))).flat(),
    settings.alpha,
  );
  candidates.thresholds.fill(thresholdZ);
  await Array.fromAsync(
    step(
      'Finding anchors',
      'findCandidates',
      inBlocks(range(0, scope.traits.length), size).map((traits) => ({ ...analysis, traits })),
    ),
  );

  const store = new ResultStore(context.db, context.begin(), prepared);
  const filter = { minCor: settings.minCor, keepUnanchored: settings.minCor === null || possible <= SMALL_RUN };
  const counts = VERDICTS.map(() => 0);
  const sample = new PairSample(settings.seed, scope.traits.length);
  let [block, screened] = [0, 0];
  for await (const result of step(
    'Orienting pairs',
    'orientBlock',
    blocks.map((block) => ({ ...analysis, block, filter })),
  )) {
    store.add(result);
    addCounts(counts, result.counts);
    sample.add(result.considered);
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
  const shuffling = inBlocks(shuffles, SHUFFLES_A_TASK).map((some) => ({ ...analysis, shuffles: some }));
  for await (const some of step('Counting by chance', 'countByChance', shuffling)) addCounts(shuffled, some);

  const considered = counts.reduce((sum, count) => sum + count);
  const trials = shuffled.reduce((sum, count) => sum + count);
  const n = cohort.covariates.sampleCount - cohort.covariates.rank + 1;
  return {
    samples: prepared.samples.length,
    traits: scope.traits.length,
    anchoredTraits: range(0, scope.traits.length).filter((trait) => candidates.significant.counts[trait] > 0).length,
    possiblePairs: possible,
    consideredPairs: considered,
    storedPairs: store.count,
    counts: countsByVerdict(counts),
    chance: {
      shuffles: shuffles.length,
      trials,
      counts: countsByVerdict(shuffled.map((count) => (count * considered) / (trials || 1))),
    },
    thresholdZ,
    thresholdLod: lodOfCorrelation(correlationAtZ(thresholdZ, n), n),
    adjustedFor: prepared.adjustedFor,
    notes: prepared.notes,
  };
}

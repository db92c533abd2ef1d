// Repeats a result's arrows in other samples.
import { randomUUID } from 'node:crypto';
import { basename, resolve } from 'node:path';
import type { Shuffle } from '../../engine/neo/shuffled.ts';
import { compareText, inBlocks, range, spreadSample, sum } from '../../engine/numerics/lists.ts';
import { Random } from '../../engine/numerics/random.ts';
import { thresholdOf } from '../../engine/qtl/threshold.ts';
import { replicationStatus, type Rescoring } from '../../engine/validation/replication.ts';
import { formatDecimal, listed } from '../../engine/words/numbers.ts';
import { withoutProjectEnding } from '../../engine/words/projectNames.ts';
import { UserError } from '../../engine/words/userError.ts';
import type { ReplicationSummary } from '../../engine/words/validation.ts';
import type { MappingResult } from '../analyses/mapping/result.ts';
import { OrientResult } from '../analyses/orient/result.ts';
import { candidateTasks, thresholdTasks } from '../analyses/orient/run.ts';
import { resolveOrientSettings, type OrientSettings } from '../analyses/orient/settings.ts';
import { subsetWords, TRANSFORMED } from '../analyses/words.ts';
import type { Job } from '../jobs/jobs.ts';
import { runStep } from '../jobs/steps.ts';
import type { OpenData } from '../jobs/studies.ts';
import { readProject } from '../project/connection.ts';
import { currentData } from '../project/data.ts';
import type { NewValidation } from '../project/validations.ts';
import type { PreparedReplication } from './replicationTasks.ts';
import type { ValidationSettings } from './request.ts';
import { tallyStatuses, type Arrow } from './scoredPairs.ts';

const ARROWS_A_TASK = 10_000;
const CHANCE = { shuffles: 200, arrows: 10, shufflesATask: 10 };
const MOST_POINTS = 2000;

/** The analysis's own rules, or a preset's, on other samples. Manual anchors are no part of a fresh choice. */
function settingsFor(
  result: OrientResult | MappingResult,
  { where, preset, seed }: ValidationSettings,
): OrientSettings {
  const { transform, adjust, hiddenFactors } = result.settings;
  const first =
    result instanceof OrientResult ? result.settings : resolveOrientSettings({ transform, adjust, hiddenFactors });
  const rules = preset ? resolveOrientSettings({ preset }) : first;
  // Whether sex needs adjusting for depends on the samples, not on what the first ones needed.
  const onlySex =
    rules.adjust !== 'sex-if-both' && rules.adjust.every((name) => name === 'sex') && rules.preset !== 'paper';
  const noQuestion = { from: undefined, to: undefined, pairs: undefined, anchors: [] };
  return { ...rules, ...noQuestion, where, seed, adjust: onlySex ? 'sex-if-both' : rules.adjust };
}

function rescoringOf({ traits, anchorSets }: PreparedReplication, arrows: Arrow[], same: boolean): Rescoring {
  return {
    pairs: arrows.flatMap(({ source, target }) => [traits[source], traits[target]]),
    anchors: same ? arrows.map(({ anchors }) => anchors!.map((set) => anchorSets.get(set)!)) : undefined,
  };
}

function canBeScored({ traits, anchorSets }: PreparedReplication, { source, target, anchors = [] }: Arrow): boolean {
  const sets = anchorSets.size > 0 ? anchors.map((set) => anchorSets.get(set)) : [];
  return traits[source] >= 0 && traits[target] >= 0 && traits[source] !== traits[target] && !sets.includes(null);
}

function tallyBy(
  arrows: Arrow[],
  statuses: Uint8Array,
  nameOf: (arrow: Arrow) => string,
): ReplicationSummary['groups'] {
  return [...Map.groupBy(arrows.keys(), (i) => nameOf(arrows[i]))]
    .map(([name, members]) => ({ name, counts: tallyStatuses(members.map((i) => statuses[i])) }))
    .sort((a, b) => b.counts[0] - a.counts[0] || compareText(a.name, b.name));
}

const CONFIDENCE_BANDS = [1, 0.8, 0.5, 0.2, 0.05, 0];

/** Bands of equal size make the two rankings comparable. */
function tallyBands(arrows: Arrow[], statuses: Uint8Array): ReplicationSummary['bands'] {
  const judged = range(0, arrows.length).filter((i) => !Number.isNaN(arrows[i].confidence));
  const byScore = judged.toSorted((a, b) => (arrows[b].score || 0) - (arrows[a].score || 0));
  const bands: ReplicationSummary['bands'] = { byConfidence: [], byScore: [] };
  const counts = (members: number[]): number[] => tallyStatuses(members.map((i) => statuses[i]));
  let taken = 0;
  CONFIDENCE_BANDS.slice(1).forEach((low, band) => {
    const high = CONFIDENCE_BANDS[band];
    const own = judged.filter((i) => arrows[i].confidence >= low && (band === 0 || arrows[i].confidence < high));
    if (own.length === 0) return;
    const same = byScore.slice(taken, (taken += own.length));
    const scores = [same.at(-1)!, same[0]].map((i) => formatDecimal(arrows[i].score));
    bands.byConfidence.push({ name: `${low} to ${high}`, counts: counts(own) });
    bands.byScore.push({ name: scores.join(' to '), counts: counts(same) });
  });
  return bands;
}

export async function replicate(
  result: OrientResult | MappingResult,
  now: OpenData,
  request: ValidationSettings,
  job: Job,
): Promise<NewValidation> {
  const same = (request.anchors ?? (request.preset || !(result instanceof OrientResult) ? 'fresh' : 'same')) === 'same';
  if (same && !(result instanceof OrientResult))
    throw new UserError({
      message: 'Causal tests anchor only the source, which is too little for LEO.NB.OCA.',
      remedy: 'Replicate them with fresh anchors (--anchors fresh).',
    });
  const path = request.in === undefined ? now.project : resolve(request.in);
  const other =
    path === now.project ? now : { project: path, session: randomUUID(), data: readProject(path, currentData) };
  const settings = settingsFor(result, request);
  const context = { pool: result.pool, job };

  job.report('Preparing the other samples', 0);
  const first = await result.prepared();
  const prepared = await result.pool.run('prepareReplication', {
    project: now.project,
    analysis: result.record.id,
    kind: result.record.kind,
    traits: first.traits,
    other,
    settings,
    usedSamples: first.samples,
    markers: same ? first.markers : undefined,
  });
  const { analysis, arrows } = prepared;
  if (!same) {
    const maxima = await runStep(
      context,
      'Setting the threshold',
      [0.1, 0.3],
      'permuteForThreshold',
      thresholdTasks(analysis),
    );
    await runStep(
      context,
      'Finding anchors',
      [0.3, 0.5],
      'findCandidates',
      candidateTasks(analysis, thresholdOf(maxima.flat(), settings.alpha)),
    );
  }
  const blocks = inBlocks(
    range(0, arrows.length).filter((i) => canBeScored(prepared, arrows[i])),
    ARROWS_A_TASK,
  );
  const rescoring = (some: number[]): Rescoring =>
    rescoringOf(
      prepared,
      some.map((i) => arrows[i]),
      same,
    );
  const scores = new Float64Array(2 * arrows.length).fill(NaN);
  const found = await runStep(
    context,
    'Scoring the arrows',
    [0.5, 0.7],
    'rescoreArrows',
    blocks.map((some) => ({ ...analysis, ...rescoring(some) })),
  );
  blocks.forEach((some, block) => some.forEach((i, k) => scores.set(found[block].subarray(2 * k, 2 * k + 2), 2 * i)));
  const statuses = Uint8Array.from(arrows, (_, i) => replicationStatus(scores[2 * i], scores[2 * i + 1]));

  const tested = range(0, arrows.length).filter((i) => statuses[i] < 3);
  const random = new Random(request.seed, 'replication');
  const shuffles = range(0, tested.length > 0 ? CHANCE.shuffles : 0).map((index): Shuffle => ({
    index,
    ...rescoring(
      tested.length <= CHANCE.arrows ? tested : range(0, CHANCE.arrows).map(() => tested[random.below(tested.length)]),
    ),
  }));
  const tasks = inBlocks(shuffles, CHANCE.shufflesATask).map((some) => ({ ...analysis, shuffles: some }));
  const byChance = await runStep(context, 'Counting by chance', [0.7, 1], 'replicateByChance', tasks);
  const trials = shuffles.length * Math.min(CHANCE.arrows, tested.length);

  const place =
    [other !== now && withoutProjectEnding(basename(path)), subsetWords(request.where)].filter(Boolean).join(', ') ||
    'the rest';
  const how = same
    ? 'the same anchors'
    : settings.preset === 'paper'
      ? 'fresh anchors, chosen as in the NEO paper'
      : 'fresh anchors';
  const adjusted =
    prepared.adjustedFor.length > 0 ? `adjusted for ${listed(prepared.adjustedFor, 30)}` : 'not adjusted';
  const preparedOtherwise =
    settings.transform === result.settings.transform && prepared.adjustedFor.join() === first.adjustedFor.join()
      ? []
      : [`In those samples the traits were ${TRANSFORMED[settings.transform]} and ${adjusted}.`];
  const points = spreadSample(
    tested.filter((i) => Number.isFinite(arrows[i].score + scores[2 * i])),
    MOST_POINTS,
  ).map((i) => ({
    name: `${first.traits[arrows[i].source]} → ${first.traits[arrows[i].target]}`,
    first: arrows[i].score,
    again: scores[2 * i],
    status: statuses[i],
  }));
  return {
    title:
      request.title ??
      `${place} (${same ? 'same' : settings.preset === 'paper' ? "the paper's fresh" : 'fresh'} anchors)`,
    pairs: Int32Array.from(arrows, ({ pair }) => pair),
    statuses,
    scores,
    summary: {
      kind: 'replication',
      counts: tallyStatuses(statuses),
      groups: tallyBy(arrows, statuses, ({ group }) => group),
      sources: tallyBy(arrows, statuses, ({ source }) => first.traits[source]),
      bands: tallyBands(arrows, statuses),
      chance: {
        rate: sum(byChance) / (trials || 1),
        trials,
        shuffles: shuffles.length,
      },
      samples: prepared.samples,
      how: `in ${prepared.samples} other samples (${place}), with ${how}`,
      points,
      caveats: [...prepared.caveats, ...preparedOtherwise],
      notes: prepared.notes,
    },
  };
}

// One edge of a result: its evidence, its data, and attempts to break it.
import {
  agreement,
  citOpinion,
  cmstOpinion,
  jointBic,
  neoOpinion,
  type Agreement,
} from '../../../engine/cmst/agreement.ts';
import { explainConfidence } from '../../../engine/confidence/explanation.ts';
import { BARS } from '../../../engine/words/verdicts.ts';
import type { EdgeSpec } from '../../../engine/edge/edge.ts';
import type { Evidence } from '../../../engine/edge/evidence.ts';
import { explain } from '../../../engine/edge/explanation.ts';
import { permutationP } from '../../../engine/edge/permutation.ts';
import { describeStability } from '../../../engine/edge/stabilityWords.ts';
import { FIELD } from '../../../engine/neo/orientPairs.ts';
import { manualAnchors } from '../../../engine/neo/scope.ts';
import { inBlocks, range } from '../../../engine/numerics/lists.ts';
import { locality } from '../../../engine/qtl/local.ts';
import { alongGenome, type GenomeCurves } from '../../../engine/qtl/lodCurves.ts';
import { thresholdOf } from '../../../engine/qtl/threshold.ts';
import { NameIndex, traitIndex } from '../../../engine/study/names.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { otherNamesOf } from '../../../engine/words/views.ts';
import type * as Contract from '../../../preload/contract.ts';
import type { Job } from '../../jobs/jobs.ts';
import { inWorkspace } from '../../jobs/workspaces.ts';
import type { StoredAnalysis } from '../stored.ts';
import type { EdgeInput } from './edgeTasks.ts';
import type { OrientResult, StoredEdge } from './result.ts';
import { thresholdTasks } from './run.ts';
import { resolveOrientSettings, selectionRules } from './settings.ts';
import type { PreparedAnalysis, SharedAnalysis } from './tasks.ts';

const SHUFFLES_A_TASK = 100;

function specOf(
  { summary }: OrientResult,
  { analysis, scope }: PreparedAnalysis,
  { traits, anchors }: StoredEdge,
): EdgeSpec {
  return {
    traits,
    anchors,
    rules: analysis.orienting.rules,
    thresholdZ: summary.thresholdZ,
    manual: traits.map((trait) => scope.manual.get(trait) ?? []),
  };
}

/** The anchors' threshold at any level. The permutations behind it are run once. */
export async function thresholdAt(result: StoredAnalysis, analysis: SharedAnalysis, alpha: number): Promise<number> {
  const maxima = await result.keep('maxima', null, () =>
    Promise.all(thresholdTasks(analysis).map((input) => result.pool.run('permuteForThreshold', input))),
  );
  return thresholdOf(maxima.flat(), alpha);
}

/** The edge as stored, or with its anchors chosen afresh under an edit. */
async function edgeInput(result: OrientResult, pair: number, edit?: Contract.AnchorEdit): Promise<EdgeInput> {
  const prepared = await result.prepared();
  const { analysis } = prepared;
  const [stored] = await result.storedEdges([pair]);
  if (!edit) return { ...analysis, edge: specOf(result, prepared, stored) };

  const settings = resolveOrientSettings({ ...result.settings, ...edit });
  const markerIndex = await result.keep('marker index', null, () =>
    Promise.resolve(new NameIndex(prepared.markers.map(({ name }) => name))),
  );
  const manual = manualAnchors(
    new NameIndex(stored.traits.map((trait) => result.traits[trait])),
    markerIndex,
    settings.anchors,
  );
  const thresholdZ =
    settings.alpha === result.settings.alpha
      ? result.summary.thresholdZ
      : await thresholdAt(result, analysis, settings.alpha);
  return {
    ...analysis,
    edge: {
      traits: stored.traits,
      rules: selectionRules(settings),
      thresholdZ,
      manual: [0, 1].map((side) => manual.get(side) ?? []),
    },
  };
}

function named(
  { analysis, traits, backgroundTraits, markers, genes, modules }: PreparedAnalysis,
  evidence: Evidence,
): Contract.EdgeEvidence {
  const ends = [evidence.source, evidence.target];
  const [source, target] = ends.map(({ trait }) => traits[trait]);
  const anchors = inWorkspace(analysis.memory, (workspace) =>
    ends.flatMap(({ trait, anchors }) =>
      anchors.map(
        ({ marker }) =>
          [
            marker,
            {
              ...markers[marker],
              locality: locality(workspace, analysis.orienting.cohort, markers, marker, genes[trait].place),
            },
          ] as const,
      ),
    ),
  );
  const member = [
    [source, target],
    [target, source],
  ].find(([trait, module]) => modules.get(module)?.includes(trait));
  return {
    ...evidence,
    names: { source, target },
    otherNames: otherNamesOf(
      [source, target],
      ends.map(({ trait }) => genes[trait]),
    ),
    markers: Object.fromEntries(anchors),
    explanation: explain(evidence, source, target, member),
    confidence: evidence.grounds && explainConfidence(evidence.grounds, source, target, backgroundTraits),
  };
}

export async function evidence(
  result: OrientResult,
  pair: number,
  edit?: Contract.AnchorEdit,
): Promise<Contract.EdgeEvidence> {
  const { edge, ...analysis } = await edgeInput(result, pair, edit);
  const [weighed] = await result.pool.run('weighEvidence', { ...analysis, edges: [edge] });
  return named(await result.prepared(), weighed);
}

export async function evidenceOfAll(result: OrientResult, pairs: number[], job: Job): Promise<Contract.EdgeEvidence[]> {
  const prepared = await result.prepared();
  const specs = (await result.storedEdges(pairs)).map((stored) => specOf(result, prepared, stored));
  const inputs = inBlocks(specs, 50).map((edges) => ({ ...prepared.analysis, edges }));
  return (await Array.fromAsync(result.pool.each('weighEvidence', inputs, job.signal)))
    .flat()
    .map((weighed) => named(prepared, weighed));
}

/** The curves of the stored source, then the target. */
export async function lodCurves(result: OrientResult, pair: number): Promise<GenomeCurves> {
  const input = await edgeInput(result, pair);
  const anchors = input.edge.anchors!.flat().map(({ marker }) => marker);
  return alongGenome((await result.prepared()).markers, await result.pool.run('scanMarkers', input), anchors);
}

export async function points(result: OrientResult, pair: number): Promise<Contract.NamedPoints> {
  const { samples, sampleNumbers } = await result.prepared();
  const found = await result.pool.run('gatherPoints', {
    ...(await edgeInput(result, pair)),
    open: result.data,
    samples: sampleNumbers,
  });
  return { ...found, samples: found.samples.map((sample) => samples[sample]) };
}

export async function robustness(result: OrientResult, pair: number): Promise<Contract.NamedRobustness> {
  const { markers } = await result.prepared();
  const steps = await result.pool.run('testRobustness', await edgeInput(result, pair));
  return steps.map((step) => ({
    ...step,
    markers: step.markers.map((own) => own.map((marker) => markers[marker].name)),
  }));
}

/** An edge with no score has nothing to break. */
async function scoredEdge(result: OrientResult, pair: number): Promise<EdgeInput> {
  const [{ row }] = await result.storedEdges([pair]);
  if (row[FIELD.cpa] === null) throw new UserError('This pair has no score, so there is nothing to put to the test.');
  return edgeInput(result, pair);
}

export async function stability(result: OrientResult, pair: number): Promise<Contract.NamedStability> {
  const { samples } = await result.prepared();
  const input = await scoredEdge(result, pair);
  const found = await result.pool.run('testStability', input);
  return {
    ...found,
    decisive: found.decisive.map((change) => ({ ...change, sample: samples[change.sample] })),
    words: describeStability(
      found,
      input.edge.traits.map((trait) => result.traits[trait]),
      samples,
    ),
  };
}

export async function permutation(
  result: OrientResult,
  pair: number,
  shuffles: number,
  job: Job,
): Promise<Contract.Permutation> {
  const input = await scoredEdge(result, pair);
  const tasks = inBlocks(range(0, shuffles), SHUFFLES_A_TASK).map((some) => ({ ...input, shuffles: some }));
  let [asStrong, done] = [0, 0];
  for await (const count of result.pool.each('permuteEdge', tasks, job.signal)) {
    asStrong += count;
    job.report('Shuffling genotypes', ++done / tasks.length);
  }
  return { shuffles, asStrong, p: permutationP(asStrong, shuffles) };
}

/** The pair of two named traits, in either order. */
export async function findPair(result: OrientResult, names: string[]): Promise<number> {
  const [a, b] = traitIndex(await result.prepared()).findAll(names, 'trait in this analysis');
  const { source, target } = await result.index();
  const pair = source.findIndex(
    (from, pair) => (from === a && target[pair] === b) || (from === b && target[pair] === a),
  );
  if (pair >= 0) return pair;
  throw new UserError({
    message: `Analysis ${result.record.id} did not store this pair: it is too weakly correlated, has no anchor, or was not asked about.`,
    remedy: 'Orient it by itself first, with --from and --to.',
  });
}

/** CMST and CIT at the source's first anchor, beside the edge's own verdict. */
export async function compareMethods(result: OrientResult, pair: number): Promise<Agreement> {
  const {
    analysis: {
      memory,
      orienting: { cohort },
      seed,
    },
    sampleNumbers: samples,
  } = await result.prepared();
  const neo = await evidence(result, pair);
  const genome = await result.keep('genome', null, () =>
    result.pool.run('addGenome', { ...result.data, memory, cohort, samples }),
  );
  const positions = neo.source.anchors
    .map(({ marker }) => genome.marker.indexOf(marker))
    .filter((position) => position >= 0)
    .slice(0, 1);
  const pairs = [{ source: neo.source.trait, target: neo.target.trait, positions }];
  const [tested] = await result.pool.run('testPairs', { memory, cohort, genome, seed, pairs, citShuffles: 1000 });
  const names = [neo.names.source, neo.names.target];
  return agreement(
    [
      neoOpinion(neo, neo.source.trait, names),
      cmstOpinion(tested, jointBic(tested), BARS.p, names),
      citOpinion(tested.cit, BARS.p, names),
    ],
    names,
  );
}

// The workers' part in replicating a result.
import type { Anchor } from '../../engine/neo/anchors.ts';
import type { Shuffle } from '../../engine/neo/shuffled.ts';
import { NameIndex, traitIndex } from '../../engine/study/names.ts';
import { ALREADY_USED } from '../../engine/study/selection.ts';
import type { Marker, Study } from '../../engine/study/study.ts';
import { countReplicatedByChance, markerFinder, rescore, type Rescoring } from '../../engine/validation/replication.ts';
import { MANUAL } from '../../engine/words/anchorFlags.ts';
import { counted, listed } from '../../engine/words/numbers.ts';
import { UserError } from '../../engine/words/userError.ts';
import type { OrientSettings } from '../analyses/orient/settings.ts';
import { prepareStudy, type SharedAnalysis } from '../analyses/orient/tasks.ts';
import { studyOf, type OpenData } from '../jobs/studies.ts';
import { inWorkspace } from '../jobs/workspaces.ts';
import { readProject } from '../project/connection.ts';
import { readAnchorSets } from '../project/pairs.ts';
import { readScoredPairs, type Arrow, type StoredPairs } from './scoredPairs.ts';

export interface ReplicationInput extends StoredPairs {
  project: string;
  other: OpenData;
  settings: OrientSettings;
  /** Those of the analysis. In its own project they are left out, as they would only confirm themselves. */
  usedSamples: string[];
  /** Those of the analysis, if its anchors are to be used again. */
  markers?: Marker[];
}

export interface PreparedReplication {
  analysis: SharedAnalysis;
  arrows: Arrow[];
  /** For each trait of the first analysis, its number in this one, or -1. */
  traits: Int32Array;
  /** By the number of the stored set; null if a marker has no counterpart. */
  anchorSets: Map<number, Anchor[] | null>;
  samples: number;
  /** What the traits were adjusted for. */
  adjustedFor: string[];
  caveats: string[];
  notes: string[];
}

function withoutUsedSamples(study: Study, { project, other, usedSamples }: ReplicationInput): Study {
  if (other.project !== project) return study;
  const used = new Set(usedSamples);
  return {
    ...study,
    excluded: study.excluded.map((reason, i) => reason ?? (used.has(study.samples[i]) ? ALREADY_USED : null)),
  };
}

function findAnchors(
  input: ReplicationInput,
  arrows: Arrow[],
  study: Study,
  notes: string[],
): PreparedReplication['anchorSets'] {
  if (!input.markers) return new Map();
  const stored = readProject(input.project, (db) =>
    readAnchorSets(
      db,
      input.analysis,
      arrows.flatMap(({ anchors = [] }) => anchors),
    ),
  );
  const [find, wanted] = [markerFinder(study.markers), new Set([...stored.values()].flatMap(({ markers }) => markers))];
  const found = new Map(
    input.markers.filter(({ name }) => wanted.has(name)).map((marker) => [marker.name, find(marker)]),
  );
  const lost = [...found].filter(([, marker]) => marker < 0).map(([name]) => name);
  const moved = [...found].filter(
    ([name, marker]) => marker >= 0 && study.markers[marker].name.toLowerCase() !== name.toLowerCase(),
  );
  if (moved.length > 0)
    notes.push(
      `${counted(moved.length, 'anchor was', 'anchors were')} not typed here, and the nearest marker stood in.`,
    );
  if (lost.length > 0)
    notes.push(`${counted(lost.length, 'anchor has', 'anchors have')} no marker near: ${listed(lost)}.`);
  // Each is used as given, so that the reverse direction gets a score too.
  return new Map(
    [...stored].map(([set, { markers }]) => {
      const own = [...new Set(markers.map((name) => found.get(name)!))];
      return [set, own.includes(-1) ? null : own.map((marker) => ({ marker, flags: MANUAL }))];
    }),
  );
}

export function prepareReplication(input: ReplicationInput): PreparedReplication {
  const { arrows } = readProject(input.project, (db) => readScoredPairs(db, input));
  if (arrows.length === 0) throw new UserError('This analysis has no arrow to replicate.');
  const notes: string[] = [];
  const study = withoutUsedSamples(studyOf(input.other), input);
  if (
    study.excluded.includes(ALREADY_USED) &&
    study.samples.every((_, i) => study.excluded[i] !== null || !study.genotyped[i])
  )
    throw new UserError({
      message: 'This analysis used every sample, so none is left to replicate it in.',
      remedy: 'Analyse one subset, such as the females, and replicate that in another; or use another project.',
    });
  const index = traitIndex(study);
  const attributes = new NameIndex(study.attributes.map(({ name }) => name));
  const { adjust } = input.settings;
  const lacking =
    adjust === 'sex-if-both'
      ? []
      : adjust.filter((name) => attributes.matches(name).length + index.matches(name).length === 0);
  if (lacking.length > 0) notes.push(`Not adjusted for ${listed(lacking)}, which these samples lack.`);

  const ends = [...new Set(arrows.flatMap(({ source, target }) => [source, target]))];
  const { matched = [], unmatched = [] } = Object.groupBy(ends, (trait) =>
    index.matches(input.traits[trait]).length === 1 ? 'matched' : 'unmatched',
  );
  const names = (traits: number[]): string[] => traits.map((trait) => input.traits[trait]);
  if (matched.length < 2)
    throw new UserError({
      message: `The other project lacks these arrows' traits: ${listed(names(unmatched))}.`,
      remedy: 'If it has them under other names, import a table that lists both into it.',
    });
  if (unmatched.length > 0)
    notes.push(
      `${counted(unmatched.length, 'trait matches', 'traits match')} no one trait there: ${listed(names(unmatched))}.`,
    );

  const prepared = prepareStudy(study, {
    ...input.settings,
    among: names(matched),
    withoutConfidence: true,
    adjust: adjust === 'sex-if-both' ? adjust : adjust.filter((name) => !lacking.includes(name)),
  });
  const shared = new Set(prepared.samples).intersection(new Set(input.usedSamples)).size;
  const caveats =
    shared > 0
      ? [
          `${counted(shared, 'sample id is', 'sample ids are')} in both projects. If they are the same animals, this is no independent test.`,
        ]
      : [];
  const places = new Map(prepared.scope.traits.map((trait, place) => [trait, place]));
  const traits = new Int32Array(input.traits.length).fill(-1);
  for (const trait of matched) traits[trait] = places.get(index.matches(input.traits[trait])[0])!;
  const anchorSets = findAnchors(input, arrows, study, notes);
  return {
    analysis: prepared.analysis,
    arrows,
    traits,
    anchorSets,
    samples: prepared.samples.length,
    adjustedFor: prepared.adjustedFor,
    caveats,
    notes: [...notes, ...prepared.notes],
  };
}

export function rescoreArrows({ memory, orienting, ...rescoring }: SharedAnalysis & Rescoring): Float64Array {
  return inWorkspace(memory, (workspace) => rescore(workspace, orienting, rescoring));
}

export function replicateByChance({
  memory,
  orienting,
  seed,
  shuffles,
}: SharedAnalysis & { shuffles: Shuffle[] }): number {
  return inWorkspace(memory, (workspace) => countReplicatedByChance(workspace, orienting, seed, shuffles));
}

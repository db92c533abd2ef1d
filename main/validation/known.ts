// Sets a result against known relationships. This runs on a worker.
import { basename } from 'node:path';
import { asPlainList, listOf, readGmt, readSif, type KnownLinks } from '../../engine/formats/knownLinks.ts';
import { readKnownTable } from '../../engine/formats/knownTable.ts';
import { locality } from '../../engine/qtl/local.ts';
import { traitIndex, type NameIndex } from '../../engine/study/names.ts';
import type { Gene, Marker } from '../../engine/study/study.ts';
import { fileStem } from '../../engine/study/tables.ts';
import { compareWithKnown } from '../../engine/validation/curves.ts';
import { Knowledge } from '../../engine/validation/knowledge.ts';
import { STAND_IN } from '../../engine/words/anchorFlags.ts';
import { listed } from '../../engine/words/numbers.ts';
import { UserError } from '../../engine/words/userError.ts';
import type { SharedAnalysis } from '../analyses/orient/tasks.ts';
import { readGrid, readText } from '../import/readFile.ts';
import { studyOf, type OpenData } from '../jobs/studies.ts';
import { inWorkspace } from '../jobs/workspaces.ts';
import { readProject } from '../project/connection.ts';
import { readAnchorSets } from '../project/pairs.ts';
import { readKnownSet, type NewValidation } from '../project/validations.ts';
import type { ValidationSettings } from './request.ts';
import { readScoredPairs, tallyStatuses, type ScoredDirection, type StoredPairs } from './scoredPairs.ts';

export interface KnownInput extends StoredPairs {
  /** The project as it is now, whose gene names may be newer than the analysis. */
  open: OpenData;
  settings: ValidationSettings;
  /** For an orienting, to tell which anchors are local. */
  anchoring?: { analysis: SharedAnalysis; markers: Marker[] };
  progress: Float64Array;
}

async function readKnownFile(
  path: string,
  regulator: string | undefined,
  traits: NameIndex,
): Promise<KnownLinks & { name: string }> {
  const file = basename(path);
  const format = /\.(sif|gmt)(\.txt)?(\.gz)?$/i.exec(file)?.[1].toLowerCase();
  const text = /\.(xls\w?|ods|zip)$/i.test(file) ? undefined : await readText(path);
  const list = text && !format ? asPlainList(text) : undefined;
  const find = (name: string): number | undefined => traits.matches(name).at(0);
  const read = format
    ? (format === 'sif' ? readSif : readGmt)(file, text!, regulator, find)
    : list
      ? listOf(fileStem(file), list, regulator)
      : readKnownTable(await readGrid(path), regulator, find);
  if (read.groups.length === 0)
    throw new UserError({ file, message: 'It lists no relationships.', remedy: 'Check that this is the right file.' });
  return { ...read, name: regulator ? `${file} (targets of ${regulator})` : file };
}

function localTest(
  { open, analysis, anchoring }: KnownInput,
  genes: Gene[],
  directions: ScoredDirection[],
): (direction: ScoredDirection) => boolean {
  if (!anchoring) return ({ local }) => local === true;
  const {
    markers,
    analysis: { memory, orienting },
  } = anchoring;
  const numbers = new Map(markers.map(({ name }, marker) => [name, marker]));
  const sets = readProject(open.project, (db) =>
    readAnchorSets(
      db,
      analysis,
      directions.map(({ local }) => Number(local)),
    ),
  );
  const judged = new Map<number, boolean>();
  const isLocal = (trait: number, marker: number): boolean =>
    judged.getOrInsertComputed(trait * markers.length + marker, () =>
      inWorkspace(
        memory,
        (workspace) => locality(workspace, orienting.cohort, markers, marker, genes[trait].place) === 'local',
      ),
    );
  return ({ source, local }) => {
    const { markers: names, flags } = sets.get(Number(local))!;
    return names.some((name, i) => !(flags[i] & STAND_IN) && isLocal(source, numbers.get(name)!));
  };
}

export async function validateByKnown(input: KnownInput): Promise<NewValidation> {
  const { open, settings, traits, progress } = input;
  const study = studyOf(open);
  const geneOf = new Map(study.traits.map((name, trait) => [name, study.genes[trait]]));
  const genes = traits.map((name) => geneOf.get(name)!);
  const measured = traitIndex(study);
  const known =
    settings.known === undefined
      ? readProject(open.project, (db) => readKnownSet(db, settings.knownSet!))
      : await readKnownFile(settings.known, settings.regulator, measured);
  const knowledge = new Knowledge(known.groups, traitIndex({ traits, genes }));
  const { regulators, targets } = knowledge.unmatched;
  const noSource = !traits.some((_, trait) => knowledge.isTested(trait));
  // Targets that the analysis left out still count as measured. Other ids altogether would make every arrow look false.
  const noTarget =
    targets.length > 0 &&
    known.groups.every(({ members }) => members.every((name) => measured.matches(name).length === 0));
  if (noSource || noTarget) {
    const [what, names] = noSource && regulators.length > 0 ? ['regulators', regulators] : ['targets', targets];
    throw new UserError({
      file: known.name,
      message: `None of its ${what} (${listed(names, 3)}) matches a trait of this analysis (${listed(traits, 3)}).`,
      remedy: 'If they are the same genes under other names, import a table that lists both names.',
    });
  }
  progress[0] = 0.2;
  const scored = readProject(open.project, (db) => readScoredPairs(db, input));
  progress[0] = 0.6;
  const { directions, methods } = scored.directionsFrom((source) => knowledge.isTested(source));
  const isLocal = localTest(input, genes, directions);
  const judged = directions.map((direction) => ({
    ...direction,
    local: isLocal(direction),
    known: knowledge.links(direction.source, direction.target),
  }));
  const statuses = Uint8Array.from(scored.arrows, ({ source, target }) => knowledge.statusOf(source, target));
  const withoutCit = input.kind === 'cmst' && !methods.some(({ name }) => name === 'cit');
  return {
    title: settings.title ?? known.name,
    known: settings.known === undefined ? undefined : known,
    pairs: Int32Array.from(scored.arrows, ({ pair }) => pair),
    statuses,
    summary: {
      kind: 'known',
      counts: tallyStatuses(statuses),
      thresholdLabel: scored.thresholdLabel,
      ...compareWithKnown(judged, methods, traits),
      unmatched: knowledge.unmatched,
      caveats: [...known.notes, ...knowledge.notes],
      notes: withoutCit ? ['CIT has no curve, since the analysis did not run it on every pair (--cit).'] : [],
    },
  };
}

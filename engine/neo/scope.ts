// Turns the traits, pairs and anchors that the user named into blocks of work.
import { inBlocks } from '../numerics/lists.ts';
import type { Tile } from '../study/correlatedPairs.ts';
import { NameIndex, traitIndex } from '../study/names.ts';
import { traitsWorthTesting, type Study } from '../study/study.ts';
import { UserError } from '../words/userError.ts';
import { MOST_ANCHORS } from './anchors.ts';

export interface ScopeRequest {
  from?: string[];
  to?: string[];
  among?: string[];
  pairs?: { source: string; target: string }[];
  anchors: { trait: string; marker: string }[];
}

/** Some pairs, as a tile to screen or as a list [a, b, ...] with a < b. */
export type PairBlock = Tile | { pairs: number[] };

/** `traits` indexes the study; everything else indexes `traits`. */
export interface Scope {
  traits: number[];
  /** Pairs run between a source and a target; or they are listed. */
  sources: number[];
  targets: number[];
  listed: number[] | null;
  manual: Map<number, number[]>;
}

/** Among many traits few pairs correlate, so small tiles would spend their time being sent to and fro. */
function tileSide(traitCount: number): number {
  return traitCount > 8000 ? 720 : 240;
}
const PAIRS_A_LIST = 20_000;

function distinctSorted(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/** Each trait's markers, in the order given. */
export function manualAnchors(
  traits: NameIndex,
  markers: NameIndex,
  anchors: ScopeRequest['anchors'],
): Map<number, number[]> {
  const numbers = markers.findAll(
    anchors.map(({ marker }) => marker),
    'marker',
  );
  const manual = new Map<number, number[]>();
  traits
    .findAll(
      anchors.map(({ trait }) => trait),
      'trait',
    )
    .forEach((trait, i) => {
      const own = [...new Set([...(manual.get(trait) ?? []), numbers[i]])];
      if (own.length > MOST_ANCHORS)
        throw new UserError(`${anchors[i].trait} has more than ${MOST_ANCHORS} anchors, the most that a trait may.`);
      manual.set(trait, own);
    });
  return manual;
}

export function resolveScope(study: Study, request: ScopeRequest, covariateTraits: number[]): Scope {
  if (study.markers.length === 0 || study.traits.length < 2) {
    throw new UserError({
      message: 'Orienting needs genotypes and at least two traits.',
      remedy: 'Import them first.',
    });
  }
  const index = traitIndex(study);
  const { from = request.among, to = request.among, pairs, anchors } = request;
  const pairNames = pairs?.flatMap(({ source, target }) => [source, target]);
  const named = index.findAll(
    [...(from ?? []), ...(to ?? []), ...(pairNames ?? []), ...anchors.map(({ trait }) => trait)],
    'trait',
  );
  const both = named.find((trait) => covariateTraits.includes(trait));
  if (both !== undefined)
    throw new UserError(`${study.traits[both]} cannot be both a covariate and a trait to orient.`);

  const all = traitsWorthTesting(study).filter((trait) => !covariateTraits.includes(trait));
  const find = (names: string[] | undefined): number[] => (names ? index.findAll(names, 'trait') : all);
  const [sources, targets] = pairNames ? [find(pairNames), []] : [find(from), find(to)];
  const traits = distinctSorted([...sources, ...targets]);
  if (traits.length < 2) throw new UserError('Name at least two different traits.');
  const position = new Map(traits.map((trait, i) => [trait, i]));
  const own = (list: number[]): number[] => list.map((trait) => position.get(trait)!);

  const keys = inBlocks(own(sources), 2).flatMap(([a, b]) =>
    pairNames && a !== b ? [Math.min(a, b) * traits.length + Math.max(a, b)] : [],
  );
  const listed = pairNames
    ? distinctSorted(keys).flatMap((key) => [Math.floor(key / traits.length), key % traits.length])
    : null;

  if (listed?.length === 0) throw new UserError('Each named pair has the same trait twice.');

  const everyManual = manualAnchors(index, new NameIndex(study.markers.map(({ name }) => name)), anchors);
  const manual = new Map(
    [...everyManual].flatMap(([trait, markers]) => (position.has(trait) ? [[position.get(trait)!, markers]] : [])),
  );
  return { traits, sources: distinctSorted(own(sources)), targets: distinctSorted(own(targets)), listed, manual };
}

export function pairCount(block: PairBlock): number {
  if ('pairs' in block) return block.pairs.length / 2;
  return block.rows.length * (block.columns ? block.columns.length : (block.rows.length - 1) / 2);
}

export function pairsOf(block: PairBlock): number[] {
  if ('pairs' in block) return block.pairs;
  return block.rows.flatMap((a, i) =>
    (block.columns ?? block.rows.slice(i + 1)).flatMap((b) => [Math.min(a, b), Math.max(a, b)]),
  );
}

/** Each pair of the scope once. The blocks depend on the scope alone, never on the number of workers. */
export function pairBlocks({ traits, sources, targets, listed }: Scope): PairBlock[] {
  if (listed) return inBlocks(listed, 2 * PAIRS_A_LIST).map((pairs) => ({ pairs }));
  const side = tileSide(traits.length);
  const [isSource, isTarget] = [new Set(sources), new Set(targets)];
  const between = (rows: number[], columns: number[]): Tile[] =>
    inBlocks(rows, side).flatMap((some) => inBlocks(columns, side).map((others) => ({ rows: some, columns: others })));
  const both = sources.filter((trait) => isTarget.has(trait));
  const within = inBlocks(both, side).flatMap((rows, i): Tile[] => [
    { rows, columns: null },
    ...between(rows, both.slice((i + 1) * side)),
  ]);
  return [
    ...within,
    ...between(
      sources.filter((trait) => !isTarget.has(trait)),
      targets,
    ),
    ...between(
      both,
      targets.filter((trait) => !isSource.has(trait)),
    ),
  ];
}

// A result as a whole: the part to draw, its heatmap, its cycles and its global fit.
import { FIELD } from '../../../engine/neo/orientPairs.ts';
import { arrowsOnCycles, stronglyConnected } from '../../../engine/network/cycles.ts';
import { describeFit } from '../../../engine/network/globalFit.ts';
import { NOT_INDEXED, type EdgeFilter } from '../../../engine/network/pairIndex.ts';
import { readablePart, tallyUndrawn } from '../../../engine/network/readablePart.ts';
import { cutTree } from '../../../engine/numerics/clustering.ts';
import { traitIndex } from '../../../engine/study/names.ts';
import { STAND_IN } from '../../../engine/words/anchorFlags.ts';
import { expectationOf, type Expectation } from '../../../engine/words/confidence.ts';
import { counted, listed } from '../../../engine/words/numbers.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { BARS, isArrow, reverseVerdict, VERDICTS } from '../../../engine/words/verdicts.ts';
import type { Heatmap, Network, NetworkFit, NetworkQuery } from '../../../preload/contract.ts';
import { readPairs } from '../../project/pairs.ts';
import { dressed } from '../overlay.ts';
import type { OrientResult } from './result.ts';

const MOST_IN_HEATMAP = 40;
const MOST_FITTED_TRAITS = 60;

/**
 * The markers that anchor a trait in every one of these pairs that it is in. A locus inherited from upstream anchors a
 * trait against its targets but not against its driver, and so is left to the driver. A stand-in anchors nothing.
 */
async function anchorsOf(result: OrientResult, pairs: number[]): Promise<Network['anchors']> {
  const { markers } = await result.prepared();
  const kept = new Map<number, number[]>();
  for (const { traits, anchors } of await result.storedEdges(pairs)) {
    traits.forEach((trait, side) => {
      const own = anchors[side].filter(({ flags }) => !(flags & STAND_IN)).map(({ marker }) => marker);
      kept.set(trait, kept.get(trait)?.filter((marker) => own.includes(marker)) ?? own);
    });
  }
  return [...kept].flatMap(([trait, own]) => own.map((marker) => ({ marker, name: markers[marker].name, trait })));
}

export async function network(
  result: OrientResult,
  { filter, selected, withAnchors, overlay, colourBy, ...part }: NetworkQuery,
): Promise<Network> {
  const own = await result.index(filter.verdicts);
  const index = selected !== null && own.verdict[selected] === NOT_INDEXED ? await result.index() : own;
  const { source, target, verdict, oca } = index;
  const matching = await result.matching(filter);
  // OCA's threshold hides edges but does not choose them, so that the picture holds still while it moves.
  const candidates =
    filter.hideExplained || part.whole ? matching : await result.matching({ ...filter, minOca: BARS.oca });
  const chosen = readablePart(index, candidates, part);
  const unpinned = [...chosen];
  if (selected !== null && selected < source.length && !chosen.includes(selected)) chosen.push(selected);

  const { matches, hidden } = tallyUndrawn(index, matching, chosen, result.traits.length);
  const shown = chosen.filter((pair) => matches[pair]);

  const onCycles = arrowsOnCycles(
    index,
    Int32Array.from(shown.filter((pair) => isArrow(VERDICTS[verdict[pair]]))),
    hidden.length,
  );
  const traits = new Set([
    ...part.expanded.filter((trait) => trait < hidden.length),
    ...chosen.flatMap((pair) => [source[pair], target[pair]]),
  ]);
  const rows = readPairs(result.db, result.record.id, chosen);
  const drawn: Network = {
    of: 'orient',
    nodes: [...traits].map((trait) => ({ trait, name: result.traits[trait], hiddenEdges: hidden[trait] })),
    edges: chosen.map((pair, i) => ({
      pair,
      source: source[pair],
      target: target[pair],
      verdict: VERDICTS[verdict[pair]],
      oca: oca[pair],
      r: rows[i][FIELD.r] ?? NaN,
      visible: matches[pair] === 1 || pair === selected,
      onCycle: onCycles.includes(pair),
    })),
    anchors: withAnchors ? await anchorsOf(result, chosen) : [],
    part: unpinned.filter((pair) => matches[pair]),
    shown: shown.length,
    matching: matching.length,
    highestOca: candidates.reduce((highest, pair) => (oca[pair] > highest ? oca[pair] : highest), BARS.oca),
  };
  return dressed(result, drawn, { overlay, colourBy });
}

/** Every stored score among the traits of these pairs, or of as many of the first as fit, ordered by clustering. */
export async function heatmap(result: OrientResult, pairs: Iterable<number>, most = MOST_IN_HEATMAP): Promise<Heatmap> {
  const { source, target } = await result.index();
  const all = new Set<number>();
  for (const pair of pairs) all.add(source[pair]).add(target[pair]);
  const chosen = [...all].slice(0, most).sort((a, b) => a - b);
  if (chosen.length === 0) return { traits: [], ofTraits: 0, merges: [], order: [], cells: [] };

  const merges = await result.pool.run('clusterTraits', { ...(await result.prepared()).analysis, traits: chosen });
  const place = new Int32Array(result.traits.length).fill(-1);
  chosen.forEach((trait, i) => (place[trait] = i));
  const among: number[] = [];
  for (let pair = 0; pair < source.length; pair++)
    if (place[source[pair]] >= 0 && place[target[pair]] >= 0) among.push(pair);
  const cells = readPairs(result.db, result.record.id, among).flatMap((row, i) => {
    const [pair, verdict] = [among[i], VERDICTS[row[FIELD.verdict]!]];
    const [from, to] = [place[source[pair]], place[target[pair]]];
    return [
      { pair, from, to, verdict, oca: row[FIELD.oca] },
      { pair, from: to, to: from, verdict: reverseVerdict(verdict), oca: row[FIELD.reverse_oca] },
    ];
  });
  return {
    traits: chosen.map((trait) => result.traits[trait]),
    ofTraits: all.size,
    merges,
    order: cutTree(merges, Infinity)[0],
    cells,
  };
}

async function arrowsAmong(result: OrientResult, pairs: Iterable<number>): Promise<number[]> {
  const { verdict } = await result.index();
  return [...pairs].filter((pair) => isArrow(VERDICTS[verdict[pair]]));
}

/** The groups of traits within which these arrows lead round from any one to any other, largest first. */
async function cycles(result: OrientResult, arrows: number[]): Promise<string[][]> {
  const component = stronglyConnected(await result.index(), arrows, result.traits.length);
  return [...Map.groupBy(result.traits, (_, trait) => component[trait]).values()]
    .filter(({ length }) => length > 1)
    .sort((a, b) => b.length - a.length);
}

/** The pairs that pass a filter and, if traits are named, join two of them. */
export async function selectPairs(result: OrientResult, filter: EdgeFilter, among?: string[]): Promise<number[]> {
  const pairs = [...(await result.matching(filter))];
  if (!among) return pairs;
  const { source, target } = await result.index();
  const named = new Set(traitIndex(await result.prepared()).findAll(among, 'trait in this analysis'));
  return pairs.filter((pair) => named.has(source[pair]) && named.has(target[pair]));
}

export interface Structure {
  arrows: number;
  expectation: Expectation;
  cycles: string[][];
}

export async function structure(result: OrientResult, pairs: number[]): Promise<Structure> {
  const arrows = await arrowsAmong(result, pairs);
  const expectation = expectationOf((await result.index()).confidence, arrows);
  return { arrows: arrows.length, expectation, cycles: await cycles(result, arrows) };
}

/** Fits the arrows among these pairs as one model. Lines with no direction are no part of it. */
export async function networkFit(
  result: OrientResult,
  pairs: Iterable<number>,
  withAnchors: boolean,
): Promise<NetworkFit> {
  const { source, target } = await result.index();
  const arrows = await arrowsAmong(result, pairs);
  const traits = [...new Set(arrows.flatMap((pair) => [source[pair], target[pair]]))].sort((a, b) => a - b);
  if (traits.length === 0 || traits.length > MOST_FITTED_TRAITS) {
    throw new UserError({
      message:
        arrows.length === 0
          ? 'There is no arrow to fit.'
          : `These arrows join ${counted(traits.length, 'trait')}, and at most ${MOST_FITTED_TRAITS} can be fitted together.`,
      remedy: 'Choose other verdicts, another threshold, or fewer traits (--among).',
    });
  }
  const [cycle] = await cycles(result, arrows);
  if (cycle) {
    throw new UserError({
      message: `The arrows form a cycle through ${listed(cycle)}, and only an acyclic network can be fitted.`,
      remedy: 'Raise the threshold until the cycle breaks.',
    });
  }

  const anchors = withAnchors ? await anchorsOf(result, arrows) : [];
  const markers = [...new Map(anchors.map(({ marker, name }) => [marker, name]))].sort(([a], [b]) => a - b);
  const equations = traits.map((trait, child) => ({
    child,
    parents: [
      ...arrows.filter((pair) => target[pair] === trait).map((pair) => traits.indexOf(source[pair])),
      ...anchors
        .filter((anchor) => anchor.trait === trait)
        .map(({ marker }) => traits.length + markers.findIndex(([other]) => other === marker)),
    ],
  }));
  const fit = await result.pool.run('fitNetwork', {
    ...(await result.prepared()).analysis,
    traits,
    markers: markers.map(([marker]) => marker),
    equations,
  });
  const names = [...traits.map((trait) => result.traits[trait]), ...markers.map(([, name]) => name)];
  return { ...fit, names, traits: traits.length, arrows: arrows.length, sentence: describeFit(fit) };
}

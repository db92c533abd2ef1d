// Chooses what to draw of a network that may have a million edges.
import type { Ends } from './pairIndex.ts';

/** Up to this many edges are drawn whole, unless one trait's would make a row too long to read. */
const DRAWN_WHOLE = 60;
const WIDEST_FAN = 16;
const OVERVIEW_BRANCHES = 16;
const OVERVIEW_EDGES = 20;
const BRANCHES_A_TRAIT = 5;
const STRONGEST_CONSIDERED = 2000;
export const EDGES_AN_EXPANSION = 10;
/** Beyond this a layout is neither quick nor legible. */
export const MOST_DRAWN = 250;

/** Grows trees from the strongest edges, at most four layers deep, so that the picture is compact and no hub fills it. */
function overview({ source, target }: Ends, strongestFirst: Int32Array): number[] {
  const strongest = [...strongestFirst.subarray(0, STRONGEST_CONSIDERED)];
  const chosen = new Set<number>();
  const degree = new Map<number, number>();
  const shownEnds = (pair: number): number => +degree.has(source[pair]) + +degree.has(target[pair]);
  const layer = new Map<number, number>();
  const newLayer = (pair: number): number =>
    layer.has(source[pair]) ? layer.get(source[pair])! + 1 : layer.get(target[pair])! - 1;
  const branches = (pair: number): boolean =>
    shownEnds(pair) === 1 &&
    (degree.get(source[pair]) ?? degree.get(target[pair])!) < BRANCHES_A_TRAIT &&
    newLayer(pair) >= -1 &&
    newLayer(pair) <= 2;
  while (chosen.size < OVERVIEW_BRANCHES) {
    const next =
      strongest.find(branches) ??
      strongest.find((pair) => shownEnds(pair) === 0) ??
      strongest.find((pair) => shownEnds(pair) === 1);
    if (next === undefined) break;
    chosen.add(next);
    if (shownEnds(next) === 0) layer.set(source[next], 0);
    layer.set(layer.has(source[next]) ? target[next] : source[next], newLayer(next));
    for (const trait of [source[next], target[next]]) degree.set(trait, (degree.get(trait) ?? 0) + 1);
  }
  const joinsNeighbouringLayers = (pair: number): boolean =>
    shownEnds(pair) === 2 && layer.get(target[pair]) === newLayer(pair);
  for (const pair of strongest) if (chosen.size < OVERVIEW_EDGES && joinsNeighbouringLayers(pair)) chosen.add(pair);
  return [...chosen];
}

function fitsWhole({ source, target }: Ends, pairs: Int32Array): boolean {
  if (pairs.length > DRAWN_WHOLE) return false;
  const ends = [...pairs].flatMap((pair) => [source[pair], target[pair]]);
  return [...Map.groupBy(ends, (trait) => trait).values()].every(({ length }) => length <= WIDEST_FAN);
}

export interface PartRequest {
  /** Whether to start from the strongest edges overall, or only from the expanded traits. */
  overview: boolean;
  /** Each mention of a trait adds its next strongest edges. */
  expanded: number[];
  /** Draws the strongest that a picture can hold, however crowded. */
  whole?: boolean;
}

/** The pairs to draw, out of those that match the filter. */
export function readablePart(index: Ends, strongestFirst: Int32Array, request: PartRequest): number[] {
  if (request.whole) return [...strongestFirst.subarray(0, MOST_DRAWN)];
  const start = fitsWhole(index, strongestFirst) ? strongestFirst : overview(index, strongestFirst);
  const drawn = new Set(request.overview ? start : []);
  for (const trait of request.expanded) {
    const most = Math.min(drawn.size + EDGES_AN_EXPANSION, MOST_DRAWN);
    for (let i = 0; i < strongestFirst.length && drawn.size < most; i++) {
      const pair = strongestFirst[i];
      if (index.source[pair] === trait || index.target[pair] === trait) drawn.add(pair);
    }
  }
  return [...drawn];
}

/** Which pairs match, and for each trait how many of its matching pairs are not drawn. */
export function tallyUndrawn(
  { source, target }: Ends,
  matching: Int32Array,
  drawn: number[],
  traitCount: number,
): { matches: Uint8Array; hidden: Int32Array } {
  const matches = new Uint8Array(source.length);
  const hidden = new Int32Array(traitCount);
  const count = (pair: number, step: number): void => {
    matches[pair] = 1;
    hidden[source[pair]] += step;
    hidden[target[pair]] += step;
  };
  for (let i = 0; i < matching.length; i++) count(matching[i], 1);
  for (const pair of drawn) if (matches[pair]) count(pair, -1);
  return { matches, hidden };
}

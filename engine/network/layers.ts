// The layered layout: drivers first, and unconnected parts side by side.
import dagre, { type Graph } from '@dagrejs/dagre';

interface Size {
  width: number;
  height: number;
}

/** A trait together with the row of anchors above it, placed by its centre. */
export interface Box extends Size {
  id: string;
  x: number;
  y: number;
}

export type Links = { source: string; target: string }[];
type Part = Size & { boxes: Box[] };
const LAYER_GAP = 64;
const PART_GAP = 26;
const LEAST_READABLE_ZOOM = 0.7;
const FEWEST_IN_BUTTERFLY = 9;

/** Lines up each layer's near edges, and widens the gap before it so that a fan of arrows is not too steep to follow. */
function spreadLayers(boxes: Box[], links: Links, across: boolean): void {
  const [along, aside, size, slope] = across
    ? (['x', 'y', 'width', 0.5] as const)
    : (['y', 'x', 'height', 0.2] as const);
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const into = Map.groupBy(links, ({ target }) => target);
  let end = 0;
  for (const [, layer] of [...Map.groupBy(boxes, (box) => box[along])].sort(([a], [b]) => a - b)) {
    const reaches = layer.flatMap((box) =>
      (into.get(box.id) ?? []).map(({ source }) => Math.abs(byId.get(source)![aside] - box[aside])),
    );
    const start = end + Math.max(LAYER_GAP, slope * Math.max(...reaches));
    for (const box of layer) box[along] = start + box[size] / 2;
    end = start + Math.max(...layer.map((box) => box[size]));
  }
}

/** Moved so that its corner is at 0, 0. */
function partOf(boxes: Box[]): Part {
  const left = Math.min(...boxes.map(({ x, width }) => x - width / 2));
  const top = Math.min(...boxes.map(({ y, height }) => y - height / 2));
  return {
    boxes: boxes.map((box) => ({ ...box, x: box.x - left, y: box.y - top })),
    width: Math.max(...boxes.map(({ x, width }) => x + width / 2)) - left,
    height: Math.max(...boxes.map(({ y, height }) => y + height / 2)) - top,
  };
}

function graphOf(boxes: Box[], links: Links): Graph<object, object, object> {
  const graph = new dagre.graphlib.Graph<object, object, object>();
  for (const { id, width, height } of boxes) graph.setNode(id, { width, height });
  for (const { source, target } of links) graph.setEdge(source, target, {});
  return graph;
}

function inLayers(boxes: Box[], links: Links, across: boolean): Part {
  const graph = graphOf(boxes, links);
  graph.setGraph({ rankdir: across ? 'LR' : 'TB', nodesep: across ? 10 : 14, ranksep: LAYER_GAP, edgesep: 8 });
  dagre.layout(graph);
  const placed = boxes.map((box) => ({ ...box, ...(graph.node(box.id) as Box) }));
  spreadLayers(placed, links, across);
  return partOf(placed);
}

/** One trait with many partners and nothing else: half go on each side of it, which makes it half as tall. */
function asButterfly(boxes: Box[], links: Links): Part | undefined {
  const hub = boxes.find(({ id }) => links.every(({ source, target }) => source === id || target === id));
  if (!hub || boxes.length < FEWEST_IN_BUTTERFLY) return undefined;
  const drives = (id: string): number => +links.some(({ source }) => source === id);
  const partners = boxes.filter((box) => box !== hub).sort((a, b) => drives(b.id) - drives(a.id));
  const left = new Set(partners.slice(0, partners.length >> 1).map(({ id }) => id));
  const wings = partners.map(({ id }) =>
    left.has(id) ? { source: id, target: hub.id } : { source: hub.id, target: id },
  );
  const part = inLayers(boxes, wings, true);
  // Names on the left end in a line, so that no arrow passes behind a longer one.
  const edge = Math.max(...part.boxes.filter(({ id }) => left.has(id)).map(({ x, width }) => x + width / 2));
  for (const box of part.boxes) if (left.has(box.id)) box.x = edge - box.width / 2;
  return part;
}

/** Parts are stacked in columns no taller than `most`. */
function inColumns(parts: Part[], most: number): Part {
  let [left, top, right] = [0, 0, 0];
  const boxes = parts.flatMap(({ boxes: own, width, height }) => {
    if (top > 0 && top + height > most) [left, top] = [right + PART_GAP, 0];
    const placed = own.map((box) => ({ ...box, x: box.x + left, y: box.y + top }));
    [top, right] = [top + height + PART_GAP, Math.max(right, left + width)];
    return placed;
  });
  return partOf(boxes);
}

/** Layers run down the page or across it, whichever lets the names be larger. */
export function layered(boxes: Box[], links: Links, frame: Size, acrossOnly: boolean): Box[] {
  const connected = dagre.graphlib.alg.components(graphOf(boxes, links)).map((ids) => new Set(ids));
  const attempts = (acrossOnly ? [true] : [false, true]).flatMap((across) => {
    const parts = connected
      .map((ids) =>
        inLayers(
          boxes.filter(({ id }) => ids.has(id)),
          links.filter(({ source }) => ids.has(source)),
          across,
        ),
      )
      .sort((a, b) => b.boxes.length - a.boxes.length);
    let stacked = 0;
    return parts.map(({ height }) => inColumns(parts, (stacked += height + PART_GAP)));
  });
  const butterfly = connected.length === 1 && asButterfly(boxes, links);
  const zoom = ({ width, height }: Size): number => Math.min(frame.width / width, frame.height / height);
  const best = attempts.reduce((first, other) => (zoom(other) > zoom(first) ? other : first));
  // Drivers come first unless that leaves the names too small to read.
  return (butterfly && zoom(best) < Math.min(LEAST_READABLE_ZOOM, zoom(butterfly)) ? butterfly : best).boxes;
}

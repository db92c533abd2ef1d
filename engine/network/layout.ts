// Places a network's nodes. Each layout gives the same picture every time.
import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { Positions, Scene, SceneNode } from '../figures/networkScene.ts';
import { layered, type Box, type Links } from './layers.ts';

export type Layout = 'layered' | 'force' | 'circle';

export interface LayoutRequest {
  nodes: Pick<SceneNode, 'id' | 'width' | 'height' | 'isAnchor'>[];
  edges: Pick<Scene['edges'][number], 'source' | 'target'>[];
  layout: Layout;
  /** The room that the picture will be fitted into. */
  frame: { width: number; height: number };
}

const ANCHOR_RISE = 42;
const GAP = 12;
/** Enough to show an arrow's line and head, and a validation's mark. */
const ARROW_GAP = 36;

/** The least room between two names: `plain`, unless an edge joins them. */
function gapsOf(links: Links, plain: number): (a: Box, b: Box) => number {
  const joined = new Map<string, Set<string>>();
  for (const { source, target } of links) joined.getOrInsert(source, new Set()).add(target);
  return (a, b) => (joined.get(a.id)?.has(b.id) || joined.get(b.id)?.has(a.id) ? ARROW_GAP : plain);
}

/** Forces treat nodes as points, so overlapping names are pushed apart afterwards, the shorter way. */
function separate(boxes: Box[], links: Links): void {
  const gapOf = gapsOf(links, GAP);
  for (let round = 0, clear = false; !clear && round < 400; round++) {
    clear = true;
    for (const [i, a] of boxes.entries()) {
      for (const b of boxes.slice(0, i)) {
        const gap = gapOf(a, b);
        const overlap = {
          x: (a.width + b.width) / 2 + gap - Math.abs(a.x - b.x),
          y: (a.height + b.height) / 2 + gap - Math.abs(a.y - b.y),
        };
        if (overlap.x <= 0 || overlap.y <= 0) continue;
        const axis = overlap.x < overlap.y ? 'x' : 'y';
        const push = (a[axis] < b[axis] ? -1 : 1) * (overlap[axis] / 2 + 0.5);
        a[axis] += push;
        b[axis] -= push;
        clear = false;
      }
    }
  }
}

function byForce(boxes: Box[], links: Links, { width, height }: LayoutRequest['frame']): Box[] {
  const nodes = boxes.map((box) => ({ ...box, x: NaN, y: NaN }));
  const flatness = Math.min(3, Math.max(1, width / height));
  forceSimulation(nodes)
    .force(
      'links',
      forceLink<Box, Links[number]>(links.map((link) => ({ ...link })))
        .id(({ id }) => id)
        .distance(115),
    )
    .force('apart', forceManyBody().strength(-520))
    .force('x', forceX().strength(0.05))
    .force('y', forceY().strength(0.05 * flatness))
    .stop()
    .tick(300);
  separate(nodes, links);
  return nodes;
}

/** Neighbours follow one another round the ring. A trait that is joined to most of the others sits in the middle. */
function inCircle(boxes: Box[], links: Links): Box[] {
  const neighbours = Map.groupBy(
    links.flatMap(({ source, target }) => [
      [source, target],
      [target, source],
    ]),
    ([id]) => id,
  );
  const hub =
    boxes.length > 5 ? boxes.find(({ id }) => (neighbours.get(id)?.length ?? 0) > 0.8 * (boxes.length - 1)) : undefined;
  const order = new Set(hub ? [hub.id] : []);
  const visit = (id: string): void => {
    if (!order.has(id) && order.add(id)) for (const [, other] of neighbours.get(id) ?? []) visit(other);
  };
  for (const { id } of boxes) visit(id);
  const ring = [...order].slice(hub ? 1 : 0).map((id) => boxes.find((box) => box.id === id)!);
  const gapOf = gapsOf(links, 4);
  // Names need more room side by side than one above another, so each takes as much of the ring as it needs there.
  for (let radius = 110; ; radius *= 1.03) {
    const at = (box: Box, angle: number): Box => ({
      ...box,
      x: radius * Math.sin(angle),
      y: -radius * Math.cos(angle),
    });
    const apart = (a: Box, b: Box): boolean =>
      Math.abs(a.x - b.x) > (a.width + b.width) / 2 + gapOf(a, b) ||
      Math.abs(a.y - b.y) > (a.height + b.height) / 2 + gapOf(a, b);
    const angles = [0];
    for (let i = 1, angle = 0; i <= ring.length && angle < 7; i++) {
      const before = ring.slice(Math.max(0, i - 3), i).map((box, k, last) => at(box, angles[i - last.length + k]));
      while (angle < 7 && !before.every((box) => apart(box, at(ring[i % ring.length], angle)))) angle += 2 / radius;
      angles.push(angle);
    }
    const whole = angles.at(-1)!;
    if (whole > 2 * Math.PI && ring.length > 2) continue;
    const spare = (2 * Math.PI - whole) / ring.length;
    const placed = ring.map((box, i) => at(box, ring.length > 2 ? angles[i] + i * spare : i * Math.PI));
    separate(placed, links);
    return [...(hub ? [hub] : []), ...placed];
  }
}

export function layOutNetwork({ nodes, edges, layout, frame }: LayoutRequest): Positions {
  const anchors = new Map(nodes.filter(({ isAnchor }) => isAnchor).map((node) => [node.id, node]));
  const owners = new Map(edges.map(({ source, target }) => [source, target]));
  const rows = Map.groupBy(anchors.values(), ({ id }) => owners.get(id));
  const rowWidth = (row: { width: number }[]): number => row.reduce((sum, { width }) => sum + width + 4, 0);
  const boxes = nodes
    .filter(({ isAnchor }) => !isAnchor)
    .map(({ id, width, height }) => ({
      id,
      x: 0,
      y: 0,
      width: Math.max(width, rowWidth(rows.get(id) ?? [])),
      height: height + (rows.has(id) ? ANCHOR_RISE : 0),
    }));
  if (boxes.length === 0) return {};
  const links = edges.filter(({ source }) => !anchors.has(source));
  // Arrows that came from above would run through the anchors.
  const placed =
    layout === 'layered'
      ? layered(boxes, links, frame, anchors.size > 0)
      : layout === 'force'
        ? byForce(boxes, links, frame)
        : inCircle(boxes, links);
  const points = placed.flatMap(({ id, x, y }) => {
    const row = rows.get(id) ?? [];
    const above = row.map((anchor, i) => ({
      id: anchor.id,
      x: x - rowWidth(row) / 2 + rowWidth(row.slice(0, i)) + rowWidth([anchor]) / 2,
      y: y - ANCHOR_RISE / 2,
    }));
    return [{ id, x, y: y + (row.length > 0 ? ANCHOR_RISE / 2 : 0) }, ...above];
  });
  return Object.fromEntries(points.map(({ id, x, y }) => [id, { x: Math.round(x), y: Math.round(y) }]));
}

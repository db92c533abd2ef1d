// A network as shapes with real text, for files.
import { LOWERS, ON_CYCLE, STATUS_BADGES } from './badges.ts';
import { edgeSides, lineOf, type Side } from './edgeEnds.ts';
import { withLegend } from './legend.ts';
import {
  DASHES,
  FONT_SIZES,
  networkLegend,
  sceneOf,
  type Network,
  type Positions,
  type SceneEdge,
  type SceneNode,
} from './networkScene.ts';
import { PAPER } from './palette.ts';
import { label, moved, shape, type Picture, type Shape } from './svg.ts';

type Placed = SceneNode & Positions[string];

/** How far from a node's centre its outline lies, along a direction of length 1. A trait's ends are round. */
function reach({ width, height, isAnchor }: Placed, dx: number, dy: number): number {
  const box = Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy));
  const straight = (width - height) / 2;
  if (isAnchor || box * Math.abs(dx) <= straight) return box;
  return straight * Math.abs(dx) + Math.sqrt((height / 2) ** 2 - (straight * dy) ** 2);
}

function edgeShapes(edge: SceneEdge, from: Placed, to: Placed, side?: Side): { line: Shape[]; badges: Shape[] } {
  const [a, b] = lineOf(from, to, side);
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const [dx, dy] = [(b.x - a.x) / length, (b.y - a.y) / length];
  const [start, end] = side ? [0, length - 1] : [reach(from, dx, dy), length - reach(to, dx, dy) - 1];
  if (!(end > start)) return { line: [], badges: [] };
  const at = (along: number, aside = 0): [number, number] => [
    a.x + along * dx - aside * dy,
    a.y + along * dy + aside * dx,
  ];
  const point = (along: number, aside = 0): string =>
    at(along, aside)
      .map((value) => value.toFixed(1))
      .join(' ');
  const { thickness, head } = {
    arrow: { thickness: 2.6, head: 11 },
    line: { thickness: 1.5, head: 0 },
    anchor: { thickness: 1, head: 6 },
  }[edge.kind];
  const colour = edge.colour ?? 'var(--plain)';
  const badges = [STATUS_BADGES[edge.status ?? 3], edge.onCycle ? ON_CYCLE : [], edge.lowers ? LOWERS : []].filter(
    ({ length: count }) => count > 0,
  );
  return {
    line: [
      shape('path', {
        d: `M${point(start)}L${point(end - 0.8 * head)}`,
        stroke: colour,
        'stroke-width': thickness,
        'stroke-dasharray': edge.dashed ? DASHES.join(' ') : undefined,
      }),
      ...(head > 0
        ? [
            shape('path', {
              d: `M${point(end)}L${point(end - head, head / 2)}L${point(end - head, -head / 2)}Z`,
              fill: colour,
            }),
          ]
        : []),
    ],
    // Near the target, where a regulator's many arrows have spread apart.
    badges: badges.map((badge, i) =>
      moved(badge, ...at(Math.max((start + end - head) / 2 + 7.5 * (badges.length - 1), end - head - 22) - 15 * i)),
    ),
  };
}

function nodeShape({ x, y, width, height, label: text, isAnchor, fill }: Placed): Shape {
  const frame = isAnchor
    ? { fill: 'var(--hover)' }
    : { rx: height / 2, fill: fill ?? 'var(--page)', stroke: 'var(--node)', 'stroke-width': 1.3 };
  return shape('g', {}, [
    shape('rect', { x: x - width / 2, y: y - height / 2, width, height, ...frame }),
    label(text, x, y, FONT_SIZES[isAnchor ? 'anchor' : 'trait'], {
      'text-anchor': 'middle',
      fill: isAnchor ? 'var(--soft)' : 'var(--text)',
    }),
  ]);
}

/** What the window only fades or hides is left out. */
export function networkPicture(network: Network, positions: Positions): Picture {
  const scene = sceneOf(network, PAPER.ramp);
  const faded = new Set(scene.nodes.filter((node) => node.faded).map(({ id }) => id));
  const edges = scene.edges.filter(({ hidden, target }) => !hidden && !faded.has(target));
  const nodes = scene.nodes
    .filter(({ id, isAnchor }) => (isAnchor ? edges.some(({ source }) => source === id) : !faded.has(id)))
    .map((node): Placed => ({ ...node, ...positions[node.id] }));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const sides = edgeSides({ nodes, edges }, positions);
  const drawn = edges.map((edge, i) => edgeShapes(edge, byId.get(edge.source)!, byId.get(edge.target)!, sides[i]));
  const [left, right] = [-1, 1].map(
    (side) => side * Math.max(...nodes.map(({ x, width }) => side * x + width / 2 + 2)),
  );
  const [top, bottom] = [-1, 1].map(
    (side) => side * Math.max(...nodes.map(({ y, height }) => side * y + height / 2 + 2)),
  );
  const shapes = [
    ...drawn.flatMap(({ line }) => line),
    ...nodes.map(nodeShape),
    ...drawn.flatMap(({ badges }) => badges),
  ];
  return withLegend(
    { shapes: [moved(shapes, -left, -top)], width: right - left, height: bottom - top },
    networkLegend(network, PAPER.ramp),
  );
}

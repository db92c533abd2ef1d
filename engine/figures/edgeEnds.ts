// Where arrows leave and meet their nodes.
import type { Positions, Scene, SceneNode } from './networkScene.ts';

type Placed = SceneNode & Positions[string];
type Line = [Positions[string], Positions[string]];

/** The side by which an edge leaves its source. It meets the opposite side of its target. */
export const SIDES = { right: [1, 0], left: [-1, 0], down: [0, 1], up: [0, -1] };
export type Side = keyof typeof SIDES;
const LEAST_RUN = 24;

/** With no side, from centre to centre. */
export function lineOf(from: Placed, to: Placed, side?: Side): Line {
  const [dx, dy] = side ? SIDES[side] : [0, 0];
  return [
    { x: from.x + (dx * from.width) / 2, y: from.y + (dy * from.height) / 2 },
    { x: to.x - (dx * to.width) / 2, y: to.y - (dy * to.height) / 2 },
  ];
}

function faces(from: Placed, to: Placed, side: Side): boolean {
  const [a, b] = lineOf(from, to, side);
  return (b.x - a.x) * SIDES[side][0] + (b.y - a.y) * SIDES[side][1] >= LEAST_RUN;
}

function crosses([a, b]: Line, { x, y, width, height }: Placed): boolean {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  return (
    Math.abs(a.x + b.x - 2 * x) < width + Math.abs(dx) &&
    Math.abs(a.y + b.y - 2 * y) < height + Math.abs(dy) &&
    2 * Math.abs(dx * (y - a.y) - dy * (x - a.x)) < width * Math.abs(dy) + height * Math.abs(dx)
  );
}

/** For each edge. A fan aimed at centres runs under its neighbours' names, so the way with the fewest crossings is used. */
export function edgeSides({ nodes, edges }: Scene, positions: Positions): (Side | undefined)[] {
  const placed = new Map(nodes.map((node) => [node.id, { ...node, ...positions[node.id] }]));
  const ways: Side[][] = [[], ['right', 'left'], ['down', 'up']];
  const attempts = ways.map((way) => {
    let crossings = 0;
    const sides = edges.map(({ source, target, kind }) => {
      if (kind === 'anchor') return undefined;
      const [from, to] = [placed.get(source)!, placed.get(target)!];
      const side = way.find((tried) => faces(from, to, tried));
      const line = lineOf(from, to, side);
      for (const node of placed.values()) if (node !== from && node !== to && crosses(line, node)) crossings++;
      return side;
    });
    return { sides, crossings };
  });
  return attempts.reduce((best, other) => (other.crossings < best.crossings ? other : best)).sides;
}

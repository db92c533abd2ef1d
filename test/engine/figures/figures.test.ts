import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edgeSides } from '../../../engine/figures/edgeEnds.ts';
import { sceneOf } from '../../../engine/figures/networkScene.ts';
import { PAPER } from '../../../engine/figures/palette.ts';
import { layOutNetwork } from '../../../engine/network/layout.ts';
import { range } from '../../../engine/numerics/lists.ts';
import { root } from '../../support/files.ts';

const frame = { width: 800, height: 500 };

function scene(links: number[][], anchored: number[] = []) {
  const traits = [...new Set(links.flat())];
  return sceneOf(
    {
      nodes: traits.map((trait) => ({ trait, name: `G${'ene'.repeat(trait % 6)}`, hiddenEdges: 0 })),
      edges: links.map(([source, target], pair) => ({
        pair,
        source,
        target,
        verdict: 'supported',
        oca: 1,
        r: 1,
        visible: true,
      })),
      anchors: anchored
        .filter((trait) => traits.includes(trait))
        .map((trait, marker) => ({ marker, trait, name: 'rs1234567' })),
      highestOca: 1,
    },
    PAPER.ramp,
  );
}

test.each(['layered', 'force', 'circle'] as const)(
  'the %s layout is repeatable, no names overlap, and every arrow has room to be seen',
  async (layout) => {
    const link = fc.uniqueArray(fc.nat(24), { minLength: 2, maxLength: 2 });
    const links = fc.uniqueArray(link, {
      minLength: 1,
      maxLength: 40,
      size: 'max',
      selector: (ends) => ends.toSorted().join(),
    });
    await fc.assert(
      fc.property(links, fc.array(fc.nat(24)), (some, anchored) => {
        const drawn = scene(some, anchored);
        const at = layOutNetwork({ ...drawn, layout, frame });
        expect(layOutNetwork({ ...drawn, layout, frame })).toEqual(at);
        const apart = (a, b, gap = 0) =>
          Math.abs(at[a.id].x - at[b.id].x) >= (a.width + b.width) / 2 + gap ||
          Math.abs(at[a.id].y - at[b.id].y) >= (a.height + b.height) / 2 + gap;
        expect(drawn.nodes.filter((a, i) => !drawn.nodes.slice(0, i).every((b) => apart(a, b)))).toEqual([]);
        const ends = drawn.edges.map(({ source, target }) =>
          drawn.nodes.filter(({ id }) => [source, target].includes(id)),
        );
        expect(ends.filter(([a, b]) => !a.isAnchor && !b.isAnchor && !apart(a, b, 30))).toEqual([]);
      }),
      { numRuns: 25 },
    );
  },
);

test("a regulator's many arrows end at the near side of their targets, clear of other names", () => {
  const fan = scene(range(1, 20).map((target) => [0, target]));
  const sides = (height) =>
    new Set(edgeSides(fan, layOutNetwork({ ...fan, layout: 'layered', frame: { width: 700, height } })));
  expect(sides(200)).toEqual(new Set(['left', 'right']));
  expect(sides(700)).toEqual(new Set(['right']));
});

test("exports have the light theme's colours", () => {
  const theme = readFileSync(join(root, 'renderer', 'theme.css'), 'utf8');
  for (const [name, colour] of Object.entries(PAPER))
    expect(new RegExp(`--${name}: (.*);`).exec(theme)[1]).toBe(colour);
});

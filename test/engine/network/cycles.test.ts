import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { arrowsOnCycles, explainedArrows } from '../../../engine/network/cycles.ts';
import { range } from '../../../engine/numerics/lists.ts';

const TRAITS = 40;
const graphs = fc
  .uniqueArray(fc.tuple(fc.nat(TRAITS - 1), fc.nat(TRAITS - 1)), {
    selector: (ends) => ends.toSorted().join(),
    maxLength: 70,
    size: 'max',
  })
  .map((arrows) => arrows.filter(([a, b]) => a !== b));
const indexOf = (arrows) =>
  [
    { source: Int32Array.from(arrows, ([a]) => a), target: Int32Array.from(arrows, ([, b]) => b) },
    Int32Array.from(arrows.keys()),
  ] as const;

function reachable(arrows, from) {
  const found = new Set([from]);
  for (const trait of found) for (const [a, b] of arrows) if (a === trait) found.add(b);
  return found;
}

test('an arrow is on a cycle exactly when its target leads back to its source', async () => {
  await fc.assert(
    fc.property(graphs, (arrows) => {
      expect([...arrowsOnCycles(...indexOf(arrows), TRAITS)]).toEqual(
        [...arrows.keys()].filter((i) => reachable(arrows, arrows[i][1]).has(arrows[i][0])),
      );
    }),
  );
});

test('without cycles, an arrow is explained exactly when another path joins its ends', async () => {
  await fc.assert(
    fc.property(graphs, (any) => {
      const arrows = any.map((ends) => ends.toSorted((a, b) => ((7 * a) % TRAITS) - ((7 * b) % TRAITS)));
      const expected = [...arrows.keys()].filter((i) =>
        reachable(arrows.toSpliced(i, 1), arrows[i][0]).has(arrows[i][1]),
      );
      expect([...explainedArrows(...indexOf(arrows), TRAITS).sort()]).toEqual(expected);
    }),
  );
});

test('with cycles too, hiding the explained arrows disconnects nothing', async () => {
  await fc.assert(
    fc.property(graphs, (arrows) => {
      const explained = explainedArrows(...indexOf(arrows), TRAITS);
      const kept = arrows.filter((_, i) => !explained.includes(i));
      for (const trait of range(0, TRAITS)) expect(reachable(kept, trait).size).toBe(reachable(arrows, trait).size);
    }),
  );
});

test('a ring of 50,000 traits does not overflow the stack', () => {
  const ring = range(0, 50_000).map((i) => [i, (i + 1) % 50_000]);
  expect(arrowsOnCycles(...indexOf(ring), 50_000)).toHaveLength(50_000);
});

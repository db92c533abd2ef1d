import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pairBlocks, pairCount, pairsOf } from '../../../engine/neo/scope.ts';
import { inBlocks, range } from '../../../engine/numerics/lists.ts';

test('blocks hold every pair of a source and a target exactly once', async () => {
  const span = fc
    .tuple(fc.nat(300), fc.integer({ min: 1, max: 300 }))
    .map(([start, length]) => range(start, start + length));
  await fc.assert(
    fc.property(span, span, (sources, targets) => {
      const blocks = pairBlocks({ traits: [], sources, targets, listed: null, manual: new Map() });
      const found = inBlocks(blocks.flatMap(pairsOf), 2).map(([a, b]) => a * 1000 + b);
      const expected = new Set(
        sources.flatMap((a) => targets.filter((b) => b !== a).map((b) => Math.min(a, b) * 1000 + Math.max(a, b))),
      );
      expect(Int32Array.from(found).sort().join()).toBe(Int32Array.from(expected).sort().join());
      expect(blocks.reduce((sum, block) => sum + pairCount(block), 0)).toBe(expected.size);
    }),
    { numRuns: 15 },
  );
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../../engine/numerics/lists.ts';
import { Random } from '../../../engine/numerics/random.ts';
import { createSharedMemory, paddedLength, Workspace } from '../../../engine/numerics/workspace.ts';
import { expectNear } from '../../support/naive.ts';

const workspace = new Workspace(createSharedMemory());

test('the matrix product equals plain loops at any shape, and writes nothing beyond its output', async () => {
  const side = fc.integer({ min: 1, max: 11 });
  await fc.assert(
    fc.property(fc.nat(), side, side, fc.integer({ min: 1, max: 70 }), (seed, rows, columns, n) =>
      workspace.withScratch(() => {
        const random = new Random(seed, 'kernel');
        const stride = paddedLength(n);
        const matrix = workspace.scratch(12 * stride);
        for (const column of range(0, 12))
          for (const i of range(0, n)) matrix.values[column * stride + i] = random.normal();
        const [left, right] = [rows, columns].map((count) => range(0, count).map(() => random.below(12)));
        const out = workspace.scratch(rows * columns + 8);
        const list = (chosen) => workspace.columnList(matrix.at, stride, chosen);
        workspace.kernel.product(list(left), rows, list(right), columns, stride, out.at);
        left.forEach((a, i) =>
          right.forEach((b, j) => {
            const plain = range(0, n).reduce(
              (sum, k) => sum + matrix.values[a * stride + k] * matrix.values[b * stride + k],
              0,
            );
            expectNear(out.values[i * columns + j], plain, 1e-12);
            expectNear(workspace.kernel.dot(matrix.at + a * stride, matrix.at + b * stride, stride), plain, 1e-12);
          }),
        );
        expect([...out.values.slice(rows * columns)]).toEqual(Array(8).fill(0));
      }),
    ),
  );
});

test('scratch space is reused, and comes back as zeros', () => {
  const first = workspace.withScratch(() => {
    const block = workspace.scratch(100);
    block.values.fill(7);
    return block.at;
  });
  const second = workspace.scratch(100);
  expect([second.at, second.values.some(Boolean)]).toEqual([first, false]);
});

test('neighbouring seeds and tasks give unrelated random numbers', () => {
  for (const draw of [(i) => new Random(i, 'a').uniform(), (i) => new Random(1, 'a', i).uniform()]) {
    const firsts = range(0, 2000).map(draw).sort();
    expect(Math.max(...firsts.map((value, i) => Math.abs(value - i / 2000)))).toBeLessThan(0.04);
  }
});

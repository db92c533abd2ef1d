import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../../engine/numerics/lists.ts';
import { Random } from '../../../engine/numerics/random.ts';
import { createSharedMemory, paddedLength, Workspace } from '../../../engine/numerics/workspace.ts';
import { byColumn, roughColumn, roughen, roughError, roughSizes } from '../../../engine/study/roughColumns.ts';
import { expectNear } from '../../support/naive.ts';

const workspace = new Workspace(createSharedMemory());

test('the matrix product equals plain loops at any shape, and writes nothing beyond its output', async () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 26 }), fc.integer({ min: 94, max: 110 }));
  await fc.assert(
    fc.property(
      fc.nat(),
      side,
      fc.integer({ min: 1, max: 7 }),
      fc.integer({ min: 1, max: 70 }),
      (seed, rows, columns, n) =>
        workspace.withScratch(() => {
          const random = new Random(seed, 'kernel');
          const stride = paddedLength(n);
          const matrix = workspace.scratch(12 * stride);
          for (const column of range(0, 12))
            for (const i of range(0, n)) matrix.values[column * stride + i] = random.normal();
          const [left, right] = [rows, columns].map((count) => range(0, count).map(() => random.below(12)));
          const out = workspace.scratch(rows * columns + 8);
          const list = (chosen) => workspace.columnList(matrix.at, stride, chosen);
          workspace.product(list(left), rows, list(right), columns, stride, out.at);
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

test('rough products are within their stated error of plain sums, for any shape, and are searched and counted rightly', async () => {
  const [rows, samples] = [fc.integer({ min: 1, max: 20 }), fc.integer({ min: 2, max: 300 })];
  const { kernel } = workspace;
  await fc.assert(
    fc.property(rows, samples, fc.nat(), (count, n, draw) =>
      workspace.withScratch(() => {
        const [random, stride] = [new Random(draw, 'rough'), paddedLength(n)];
        const matrix = workspace.scratch(count * stride);
        const columns = range(0, count).map((i) => {
          // The first column is a single spike, the most that 16 bits must hold.
          const values = range(0, n).map((sample) => (i === 0 ? Number(sample === 0) : random.normal()));
          matrix.values.set(
            values.map((value) => value / Math.hypot(...values)),
            i * stride,
          );
          return matrix.values.subarray(i * stride, (i + 1) * stride);
        });
        const exact = (i, j) => columns[i].reduce((sum, value, sample) => sum + value * columns[j][sample], 0);
        const rough = roughen(workspace, matrix.at, count, stride, 'scratch');
        const sizesAgainst = (others) =>
          roughSizes(workspace, { rough, covariates: { stride } }, range(0, count), others);
        const table = sizesAgainst(range(0, count));
        const others = range(0, 1 + random.below(40)).map(() => random.below(count));
        const turned = byColumn(workspace, sizesAgainst(others));
        others.forEach((other, j) => expect(turned.row(j).values).toEqual(table.row(other).values));
        for (const i of range(0, count)) {
          const { at, values } = table.row(i);
          const six = range(0, 6).map((k) => k % count);
          const products = workspace.columnList(
            0,
            1,
            six.map((j) => roughColumn(rough, stride, j)),
          );
          kernel.roughSix(roughColumn(rough, stride, i), products, stride);
          six.forEach((j, k) => {
            const dot = kernel.roughDot(roughColumn(rough, stride, i), roughColumn(rough, stride, j), stride);
            expect(workspace.view(products, 6)[k]).toBe(dot);
            expect(Math.abs(dot - exact(i, j))).toBeLessThan(roughError(stride));
          });
          values.forEach((size, j) => expect(Math.abs(size - Math.abs(exact(i, j)))).toBeLessThan(roughError(stride)));
          expect(kernel.countAtLeast(at, count, 0.125)).toBe(values.filter((size) => size >= 0.125).length);
          expect(kernel.nextAtLeast(at, 0, count, 0.125)).toBe(values.findIndex((size) => size >= 0.125));
        }
      }),
    ),
  );
});

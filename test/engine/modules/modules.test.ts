import { expect, test } from 'vitest';
import { buildModules } from '../../../engine/modules/modules.ts';
import { traitTree } from '../../../engine/modules/traitTree.ts';
import { range } from '../../../engine/numerics/lists.ts';
import { createSharedMemory, Workspace } from '../../../engine/numerics/workspace.ts';
import { reference } from '../../support/files.ts';
import { expectNear, pearson } from '../../support/naive.ts';
import { Cross, modularCross } from '../../support/simulated.ts';

const expected = reference().modules;
const name = (i) => `T${String(i).padStart(2, '0')}`;

function fromR() {
  const cross = new Cross(1, 50);
  for (const i of range(0, 30)) cross.traits[name(i)] = Float64Array.from(expected.values.slice(50 * i, 50 * i + 50));
  return cross;
}

const build = (cross, request) =>
  buildModules(new Workspace(createSharedMemory()), cross.study(), {
    cluster: false,
    minCor: 0.5,
    minSize: 2,
    where: [],
    ...request,
  });

test("an eigengene is R's first principal component, with the sign of its members' average", () => {
  const { values, notes } = build(fromR(), { traits: expected.members.map(name) });
  expected.eigengene.forEach((value, sample) => expectNear(values[sample], value, 1e-9));
  expect(notes[0]).toBe(`ME: 10 traits, ${Math.round(100 * expected.explained)}% of their variance.`);
});

test("clustering gives hclust's heights and cutree's clusters", () => {
  const { workspace, cohort } = fromR().prepare();
  const heights = traitTree(workspace, cohort.covariates.stride, cohort.traits, range(0, 30)).map(
    ({ height }) => height,
  );
  heights.sort((a, b) => a - b).forEach((height, i) => expectNear(height, expected.heights[i], 1e-12));
  const clusters = [...Map.groupBy(range(0, 30), (i) => expected.clusters[i]).values()].filter(
    ({ length }) => length > 1,
  );
  expect(clusters.length).toBeGreaterThan(2);
  expect(build(fromR(), { cluster: true, minCor: 0.4 }).members.toSorted()).toEqual(
    clusters.map((members) => members.map(name)).sort(),
  );
});

test('clustering finds planted modules that span several blocks of the matrix', () => {
  const { members } = build(modularCross(1, 200, 600, 3), { cluster: true, minCor: 0.2, minSize: 20 });
  expect(members.map((own) => [own.length, new Set(own.map((trait) => Number(trait.slice(1)) % 3)).size])).toEqual(
    Array(3).fill([200, 1]),
  );
});

test('a module around a trait leaves the trait out', () => {
  const cross = fromR();
  const { names, members } = build(cross, { around: 't00', minCor: 0.3 });
  const correlated = range(1, 30)
    .map(name)
    .filter((other) => Math.abs(pearson(cross.traits.T00, cross.traits[other])) >= 0.3);
  expect([names, members]).toEqual([['ME_T00'], [correlated]]);
});

test('a list skips unassigned traits, names the unknown ones, and gives no value to a sample that lacks its members', () => {
  const cross = fromR();
  for (const i of [0, 3]) cross.traits[name(i)][7] = NaN;
  const list = [
    ['T00', 'blue'],
    ['t03', 'Blue'],
    ['T06', 'blue'],
    ['Nope', 'blue'],
    ['T01', 'grey'],
    ['T04', 'grey'],
  ].map(([trait, module]) => ({ trait, module }));
  const table = build(cross, { list });
  expect([table.names, table.members, table.samples.includes('m7')]).toEqual([
    ['MEblue'],
    [['T00', 'T03', 'T06']],
    false,
  ]);
  expect(table.notes.join()).toMatch(/1 name .*: Nope/);
});

test('two opposed traits still give an eigengene, which follows the first', () => {
  const cross = new Cross(1, 80).add('A').add('B', { A: -0.8 });
  expect(pearson(build(cross, { traits: ['B', 'A'] }).values, cross.traits.A)).toBeGreaterThan(0.9);
});

import { expect, test } from 'vitest';
import { range } from '../../../engine/numerics/lists.ts';
import { fillExpectedDosagesInPlace } from '../../../engine/study/expectedDosage.ts';
import { PairFrame } from '../../../engine/study/pairFrame.ts';
import { Cross } from '../../support/simulated.ts';

function twoSexes() {
  const cross = new Cross(1, 60, 2).add('A').add('B');
  cross.attributes.sex = cross.ids.map((_, i) => 'FM'[i % 2]);
  return cross;
}

test('sex is adjusted for by default only when both sexes are present', () => {
  expect(twoSexes().prepare({ adjust: 'sex-if-both' }).adjustedFor).toEqual(['sex']);
  const females = twoSexes().prepare({ adjust: 'sex-if-both', where: [{ attribute: 'SEX', labels: ['female'] }] });
  expect([females.adjustedFor, females.samples.length, females.notes]).toEqual([[], 30, []]);
  expect(twoSexes().prepare({ adjust: [] }).notes.join()).toMatch(/without adjusting for sex/);
});

test('a covariate that repeats another is dropped and named', () => {
  const cross = twoSexes();
  cross.attributes.cage = cross.attributes.sex.map((sex) => `cage ${sex}`);
  const { adjustedFor, notes, cohort } = cross.prepare({ adjust: ['sex', 'cage'] });
  expect([adjustedFor, cohort.traits.adjustedN[0]]).toEqual([['sex'], 59]);
  expect(notes.join()).toMatch(/Not adjusted for cage/);
});

test('a trait that is constant within a subset is set aside by name', () => {
  const cross = twoSexes();
  cross.traits.B = cross.traits.B.map((value, i) => (i % 2 ? value : 0));
  const { cohort, notes } = cross.prepare({ where: [{ attribute: 'sex', labels: ['F'] }] });
  expect([...cohort.traits.usable]).toEqual([1, 0]);
  expect(notes.join()).toMatch(/Could not test 1 trait .*: B\./);
});

test('adjusting for a skewed trait removes the correlation that it causes', () => {
  const cross = new Cross(1, 300, 1).add('W');
  cross.traits.W = cross.traits.W.map((value) => Math.exp(1.5 * value));
  for (const name of ['P', 'Q'])
    cross.traits[name] = cross.traits.W.map((value) => value * Math.exp(0.2 * cross.random.normal()));
  const { workspace, cohort } = cross.prepare({ traits: [0, 1], adjust: ['W'], transform: 'normal' });
  const frame = new PairFrame(workspace, cohort);
  frame.open(0, 1);
  expect(Math.abs(frame.r(0, 1))).toBeLessThan(0.25);
});

test('X among Roman numerals is an autosome', () => {
  const cross = twoSexes();
  for (const marker of cross.markers) marker.chromosome = marker.chromosome === '1' ? 'IX' : 'X';
  expect(cross.prepare().cohort.markers.eligible.every(Boolean)).toBe(true);
});

test('an unknown attribute or label is refused with the known ones', () => {
  expect(() => twoSexes().prepare({ where: [{ attribute: 'diet', labels: ['x'] }] })).toThrow(
    /no attribute named "diet".*sex/,
  );
  expect(() => twoSexes().prepare({ where: [{ attribute: 'sex', labels: ['1'] }] })).toThrow(/values are F and M/);
});

test('a missing genotype gets close to its exact expectation given the flanking markers', () => {
  const { markers } = new Cross(1, 4000, 1, 10);
  const chromosome = markers.map(({ dosages }) => dosages.slice());
  chromosome[4].fill(NaN, 0, 400);
  fillExpectedDosagesInPlace(chromosome);

  const r = (1 - Math.exp(-0.2)) / 2;
  const step = [
    [(1 - r) ** 2, 2 * r * (1 - r), r * r],
    [r * (1 - r), (1 - r) ** 2 + r * r, r * (1 - r)],
    [r * r, 2 * r * (1 - r), (1 - r) ** 2],
  ];
  const errors = range(0, 400).map((i) => {
    const weights = [0, 1, 2].map((g) => step[markers[3].dosages[i]][g] * step[g][markers[5].dosages[i]]);
    return Math.abs(chromosome[4][i] - (weights[1] + 2 * weights[2]) / (weights[0] + weights[1] + weights[2]));
  });
  expect(Math.max(...errors)).toBeLessThan(0.06);
  expect(chromosome[4].slice(400)).toEqual(markers[4].dosages.slice(400));
});

test('a marker with no neighbour gets its mean', () => {
  const alone = [Float64Array.of(0, 2, NaN, 1, 2)];
  fillExpectedDosagesInPlace(alone);
  expect(alone[0][2]).toBe(1.25);
});

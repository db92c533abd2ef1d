import { describe, expect, test } from 'vitest';
import { range } from '../../../engine/numerics/lists.ts';
import { createSharedMemory, Workspace } from '../../../engine/numerics/workspace.ts';
import { checkStudy } from '../../../engine/study/checks/checks.ts';
import { flaggedNames } from '../../../engine/words/checks.ts';
import { expressionCross, plantSwaps } from '../../support/simulated.ts';

const check = (cross) => checkStudy(new Workspace(createSharedMemory()), cross.study(), () => undefined);
const named = (results, name) => [...new Set(results[name].findings.map((finding) => finding.name))].sort();

test.each([
  [60, 400],
  [130, 300],
  [300, 100],
])(
  'among %i animals with %i genes, 19 swaps in 20 are found, and under 1 sound sample in 100 is flagged',
  (n, genes) => {
    let [found, planted, wrong, sound] = [0, 0, 0, 0];
    for (const seed of range(1, 6)) {
      const cross = expressionCross(seed, n, genes);
      const swapped = plantSwaps(cross, Math.round(n / 30));
      const results = check(cross);
      found += named(results, 'mix-ups').filter((id) => swapped.has(id)).length;
      wrong += flaggedNames(results, 'sample').filter((id) => !swapped.has(id)).length;
      planted += swapped.size;
      sound += n - swapped.size;
    }
    expect(found / planted).toBeGreaterThanOrEqual(0.95);
    expect(wrong / sound).toBeLessThan(0.01);
  },
);

test('a swap names the other animal, and a stranger names nobody', () => {
  const cross = expressionCross(1, 150, 400);
  const stranger = expressionCross(1, 150, 400, 2);
  for (const [name, values] of cross.measured)
    [values[3], values[8], values[20]] = [values[8], values[3], stranger.traits[name][0]];
  expect(check(cross)['mix-ups'].findings.map(({ name, text }) => `${name}: ${text}`)).toEqual([
    expect.stringMatching(/^m3: .* fit the genotypes of m8, not its own, and the other way round/),
    expect.stringMatching(/^m8: .* of m3/),
    expect.stringMatching(/^m20: .* nor clearly those of any one animal/),
  ]);
});

test('traits without loci, or all alike at a few, flag no mix-up', () => {
  const cross = expressionCross(1, 150, 0).add('~curve', { sim1_003: 0.5, sim2_003: 0.5 });
  for (const i of range(0, 100)) cross.add(`T${i}`, { '~curve': 0.95 });
  expect(check(cross)['mix-ups']).toMatchObject({
    findings: [],
    plots: [],
    notes: [expect.stringContaining('too few traits')],
  });
});

describe('sex', () => {
  function withX(labels = 'FM') {
    const cross = expressionCross(2, 80, 40);
    const male = (i) => i % 2 === 1;
    for (const marker of cross.markers.filter(({ chromosome }) => chromosome === '19')) {
      marker.chromosome = 'X';
      marker.dosages = marker.dosages.map((dosage, i) => (male(i) ? 2 * (dosage % 2) : i === 0 ? 1 : dosage % 2));
    }
    cross.add('Xist').traits.Xist.forEach((noise, i, values) => (values[i] = (male(i) ? 0 : 8) + noise / 3));
    cross.attributes.sex = range(0, 80).map((i) => labels[Number(male(i))]);
    return cross;
  }

  test.each(['FM', '01', '21'])('coded %s is checked by X and by expression', (labels) => {
    const cross = withX(labels);
    expect(check(cross).sex.findings).toEqual([]);
    const recombinantMale = range(0, 80).find(
      (i) =>
        i % 2 &&
        [0, 2].every(
          (call) =>
            cross.markers.filter((marker) => marker.chromosome === 'X' && marker.dosages[i] === call).length > 2,
        ),
    );
    [cross.attributes.sex[0], cross.attributes.sex[recombinantMale]] = [labels[1], labels[0]];
    const { findings } = check(cross).sex;
    for (const by of [/on X/, /other sex/])
      expect(
        findings
          .filter(({ text }) => by.test(text))
          .map(({ name }) => name)
          .sort(),
      ).toEqual(['m0', `m${recombinantMale}`]);
  });

  test('a male among females alone is found by Xist', () => {
    const cross = expressionCross(2, 80, 40).add('Xist');
    cross.traits.Xist = cross.traits.Xist.map((noise, i) => (i === 5 ? 0 : 8) + noise / 3);
    cross.attributes.sex = Array(80).fill('F');
    expect(named(check(cross), 'sex')).toEqual(['m5']);
  });
});

test('duplicates, outliers, gaps, parents and distorted markers are each found by their own check', () => {
  const cross = expressionCross(3, 120, 200);
  cross.markers.forEach(({ dosages }, i) => {
    dosages[1] = i % 50 === 0 ? 0 : dosages[0];
    dosages[2] = i % 2 ? NaN : dosages[2];
    dosages[3] = 2;
  });
  for (const [, values] of cross.measured)
    [values[5], values[6]] = [values[4] + 0.1 * cross.random.normal(), 4 * cross.random.normal()];
  cross.markers[7].dosages = cross.markers[7].dosages.map((dosage) => (dosage === 0 ? 1 : dosage));
  cross.markers[9].dosages = cross.markers[9].dosages.map((dosage, i) => (i % 2 ? NaN : dosage));
  const results = check(cross);
  expect(['duplicates', 'outliers', 'missing', 'segregation'].map((name) => named(results, name))).toEqual([
    ['m0', 'm1', 'm4', 'm5'],
    ['m6'],
    ['m2', cross.markers[9].name],
    ['m3', cross.markers[7].name],
  ]);
});

test("segregation's p-value is that of R's chisq.test", () => {
  const cross = expressionCross(3, 163, 0);
  cross.markers[0].dosages = Float64Array.from(range(0, 163), (i) => (i < 65 ? 0 : i < 145 ? 1 : 2));
  // chisq.test(c(65, 80, 18), p = c(1, 2, 1) / 4)$p.value
  expect(10 ** -check(cross).segregation.plots[0].points[0].y / 1.26586535e-6).toBeCloseTo(1, 6);
});

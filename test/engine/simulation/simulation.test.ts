import { expect, test } from 'vitest';
import { range } from '../../../engine/numerics/lists.ts';
import { Random } from '../../../engine/numerics/random.ts';
import { simulateMarkers } from '../../../engine/simulation/cross.ts';
import { borrowGenotypes } from '../../../engine/simulation/genotypes.ts';
import { simulateOnce } from '../../../engine/simulation/study.ts';
import { animalsNeeded, NO_COUNTS, STRUCTURES } from '../../../engine/words/simulation.ts';
import { resolveSimulation } from '../../../main/simulation/request.ts';
import { pearson, regression } from '../../support/naive.ts';
import { Cross } from '../../support/simulated.ts';
import { runStudy } from '../../support/simulation.ts';

test.each(['f2', 'bc'] as const)('in a %s, markers correlate as Haldane says, at any spacing', (cross) => {
  const [a, b, c] = simulateMarkers(new Random(1, 'test'), 20_000, cross, [[0, 5, 40]]).map(({ dosages }) => dosages);
  expect(pearson(a, b)).toBeCloseTo(Math.exp(-0.1), 1);
  expect(pearson(b, c)).toBeCloseTo(Math.exp(-0.7), 1);
  expect(Math.max(...a)).toBe(cross === 'f2' ? 2 : 1);
});

test('a single edge has the correlation and heritability that were asked for, however much is confounded', () => {
  const { genotypes, traits } = simulateOnce(
    resolveSimulation({ design: 'single-edge', samples: [5000], loci: 1, heritability: 0.3, effect: 0.45 }),
  );
  for (const first of [0, 2, 4]) {
    expect(Math.abs(pearson(traits[first].values, traits[first + 1].values) - 0.45)).toBeLessThan(0.035);
    const best = Math.max(...genotypes.markers.map(({ dosages }) => pearson(dosages, traits[first].values) ** 2));
    expect(Math.abs(best - 0.3)).toBeLessThan(0.03);
  }
  expect(traits.map(({ upstream }) => upstream)).toEqual([[], [0], [], [2], [], []]);
});

test.each(STRUCTURES.filter((structure) => structure !== 'modules'))(
  'in a clean network of %s, two traits correlate only if the truth links them or gives them an ancestor in common',
  (structure) => {
    const { traits } = simulateOnce(
      resolveSimulation({
        structures: [structure],
        samples: [2000],
        traits: 50,
        heritability: 0,
        factors: 0,
        error: 0,
      }),
    );
    const lineage = traits.map(({ upstream }, trait) => new Set([trait, ...upstream]));
    const pairs = range(0, 50).flatMap((a) => range(0, a).map((b) => [a, b]));
    const sizes = Object.groupBy(pairs, ([a, b]) => (lineage[a].isDisjointFrom(lineage[b]) ? 'apart' : 'related'));
    const largest = (some) => Math.max(...some.map(([a, b]) => Math.abs(pearson(traits[a].values, traits[b].values))));
    expect(largest(sizes.apart)).toBeLessThan(0.1);
    expect(largest(sizes.related)).toBeGreaterThan(0.5);
    expect(
      traits.every(({ upstream }, trait) => upstream.every((other) => lineage[other].isSubsetOf(lineage[trait]))),
    ).toBe(true);
  },
);

test('non-linear effects leave a curve that a straight line misses', () => {
  const curvature = (nonLinear) => {
    const { traits } = simulateOnce(
      resolveSimulation({ samples: [3000], traits: 20, factors: 0, error: 0, heritability: 0, nonLinear }),
    );
    return Math.max(
      ...traits.flatMap(({ values, upstream }) =>
        upstream.map((parent) => {
          const x = traits[parent].values;
          const fit = regression([x], range(0, 300));
          return Math.abs(pearson(fit.residuals(values), fit.residuals(x.map((value) => value ** 3))));
        }),
      ),
    );
  };
  expect([curvature(false) < 0.18, curvature(true) > 0.22]).toEqual([true, true]);
});

test('borrowed genotypes keep their linkage, and more animals do not keep chance likenesses between chromosomes', () => {
  const cross = new Cross(1, 40).add('A');
  const { markers } = borrowGenotypes(new Random(1, 'test'), cross.study(), 4000);
  const [borrowed, own] = [
    (name) => markers.find((marker) => marker.name === name).dosages,
    (name) => cross.marker(name),
  ];
  expect(pearson(borrowed('sim1_001'), borrowed('sim1_002'))).toBeCloseTo(pearson(own('sim1_001'), own('sim1_002')), 1);
  const across = (of) =>
    Math.max(...range(2, 9).map((chromosome) => Math.abs(pearson(of('sim1_001'), of(`sim${chromosome}_001`)))));
  expect([across(own) > 0.15, across(borrowed) < 0.06]).toEqual([true, true]);
});

// The right rates are from an independent simulation in R. The tolerances are for these few replicates.
test("CMST's models A to E give the known power and miss-calling", () => {
  const find = runStudy({ design: 'models', samples: [112], replicates: 100 });
  const known = {
    bic: [0.62, 0.38],
    cit: [0.64, 0.23],
    parametric: [0.2, 0.09],
    nonparametric: [0.34, 0.16],
    joint: [0.08, 0.04],
  };
  for (const [method, [power, missCalling]] of Object.entries(known)) {
    expect(Math.abs(find('All', method).power - power), method).toBeLessThan(0.065);
    expect(Math.abs(find('All', method).missCalling - missCalling), method).toBeLessThan(0.065);
  }
});

test("the original's scores call arrows between traits with no locus, and ours do not", () => {
  const find = runStudy({ design: 'pitfalls', samples: [135], replicates: 75 });
  const calls = (scenario, method) => (find(scenario, method).forward + find(scenario, method).backward) / 75;
  expect(calls('Confounded, no loci', 'original_oca')).toBeGreaterThan(0.3);
  expect(calls('Confounded, no loci', 'supported')).toBe(0);
  expect(find('A → B', 'oca').power).toBeGreaterThan(0.75);
  expect(find('Confounded', 'oca').power).toBeNull();
  // An arrow from the trait with no locus fits these data perfectly, and must still not be believed.
  expect(calls('Confounded, only A has loci', 'confidence_50')).toBeLessThan(0.2);
  expect(calls('Confounded', 'confidence_50')).toBeLessThan(0.35);
});

test('the animals needed are read off between the sizes that were simulated', () => {
  const rows = (...powers) =>
    powers.map((power, i) => ({
      ...NO_COUNTS,
      scenario: '',
      method: 'oca',
      samples: 100 * 2 ** i,
      findable: 100,
      correct: power,
    }));
  expect([rows(20, 70, 90), rows(85, 99), rows(10, 79)].map((own) => animalsNeeded(own, 'oca'))).toEqual([
    300,
    100,
    null,
  ]);
});

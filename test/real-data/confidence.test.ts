import { expect, test } from 'vitest';
import { findIn } from '../support/simulation.ts';
import { bench } from '../support/workbench.ts';
import { data, femaleLiver, knockedOut, rowsOf, yeast } from './data.ts';

test("on yeast, the top 400 by confidence have over twice joint CMST's precision, as counted from the CSV", async () => {
  const { importFiles, workbench, folder } = bench();
  await importFiles(yeast(), { cross: 'haploid' });
  const id = await workbench.runs.runAnalysis('cmst', { regulators: knockedOut(), threshold: 3.48 });
  await workbench.results.validate(id, { known: data('yeast/knockouts.csv') });
  await workbench.results.exportAnalysis(id, folder.at('pairs.csv'));
  const known = new Set(rowsOf(data('yeast/knockouts.csv')).map((link) => link.join()));
  const [header, ...rows] = rowsOf(folder.at('pairs.csv'));
  const [confidenceAt, callAt] = ['confidence', 'call'].map((name) => header.indexOf(name));
  const others = (without) => rows.filter(([source]) => source !== without);
  const top = (without) =>
    others(without)
      .sort((a, b) => Number(b[confidenceAt]) - Number(a[confidenceAt]))
      .slice(0, 400);
  const confirmed = (pairs) => pairs.filter(([source, target]) => known.has(`${source},${target}`));
  const precision = (pairs) => confirmed(pairs).length / pairs.length;
  const [[best]] = [...Map.groupBy(confirmed(top(null)), ([source]) => source)].sort(
    (a, b) => b[1].length - a[1].length,
  );
  const ranked = workbench.results
    .validations(id)
    .validations[0].summary.rankings.filter(({ length }) => length === 400);
  expect(ranked.map(({ without, confidence }) => [without, confidence])).toEqual(
    [null, best].map((without) => [without, precision(top(without))]),
  );
  for (const without of [null, best]) {
    const called = others(without).filter((row) => row[callAt] === 'causal');
    expect(precision(top(without))).toBeGreaterThan(2 * precision(called));
  }
});

// Percentages called A → B and B → A by an independent simulation in R, on these genotypes, from 1,000 pairs each.
const ERROR_RATES = {
  'A → B': { original_oca: [96, 1], original_cpa: [94, 5], oca: [88, 0], cpa: [93, 0] },
  'A → B, weak loci': { original_oca: [64, 8], original_cpa: [75, 25], oca: [22, 2], cpa: [43, 15] },
  'A → B, only A has loci': { original_oca: [73, 11], original_cpa: [91, 52], oca: [3, 1], cpa: [91, 5] },
  Confounded: { original_oca: [3, 3], original_cpa: [4, 5], oca: [1, 0], cpa: [2, 1] },
  'Confounded, only A has loci': { original_oca: [2, 52], original_cpa: [3, 34], oca: [0, 4], cpa: [1, 3] },
  'Confounded, no loci': { original_oca: [23, 26], original_cpa: [48, 52], oca: [0, 0], cpa: [3, 3] },
  'Linked loci': { original_oca: [4, 3], original_cpa: [1, 1], oca: [0, 0], cpa: [0, 0] },
  'A → B, A is noisy': { original_oca: [89, 3], original_cpa: [85, 12], oca: [54, 0], cpa: [62, 3] },
  'A → B, A is noisy, only A has loci': { original_oca: [23, 63], original_cpa: [72, 93], oca: [1, 1], cpa: [27, 84] },
  "A tracks B's hidden driver": { original_oca: [95, 2], original_cpa: [94, 8], oca: [75, 0], cpa: [82, 1] },
};

test('on BxH genotypes, the ten hard pairs have the known error rates', async () => {
  const { importFiles, workbench } = bench();
  await importFiles(femaleLiver().slice(0, 2));
  const replicates = 300;
  const find = findIn(
    (await workbench.runs.simulate({ design: 'pitfalls', samples: [135], replicates, ownGenotypes: true })).rows,
  );
  for (const [scenario, byMethod] of Object.entries(ERROR_RATES)) {
    for (const [method, percents] of Object.entries(byMethod)) {
      ['forward', 'backward'].forEach((way, i) => {
        const [ours, known] = [find(scenario, method)[way] / replicates, percents[i] / 100];
        const error = Math.sqrt(Math.max(0.01, known * (1 - known)) * (1 / replicates + 1 / 1000));
        expect(Math.abs(ours - known), `${scenario}, ${method}, ${way}`).toBeLessThan(3.5 * error);
      });
    }
  }
});

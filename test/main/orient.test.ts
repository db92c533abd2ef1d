import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { Random } from '../../engine/numerics/random.ts';
import design from '../../resources/example.json' with { type: 'json' };
import { networkFile, readCsv, transposed } from '../support/files.ts';
import { expectNear, pearson } from '../support/naive.ts';
import { modularCross } from '../support/simulated.ts';
import { bench } from '../support/workbench.ts';

test("the paper preset gives the original program's markers and scores", async () => {
  const { importFiles, orient } = bench();
  await importFiles([networkFile('genotypes.csv'), networkFile('traits.csv')]);
  const { rows } = await orient({ preset: 'paper', minCor: 0 });
  expect(rows).toHaveLength(30);
  for (const expected of readCsv(networkFile('expected.csv'))) {
    const row = rows.find(({ source, target }) => source === expected.from && target === expected.to);
    expect([row.source_anchors, row.target_anchors]).toEqual([expected.markers_from, expected.markers_to]);
    for (const [ours, theirs] of Object.entries({
      r: 'cor',
      leo_nb_oca: 'oca',
      leo_nb_cpa: 'cpa',
      model_log10p: 'model_log10p',
    })) {
      expectNear(Number(row[ours]), Number(expected[theirs]), 1e-8);
    }
    expectNear(Number(row.path) / Number(row.path_se), Number(expected.orig_path_z), 5e-3);
  }
});

function untidyCross() {
  const cross = modularCross(2, 120, 260);
  cross.attributes.sex = cross.ids.map((_, i) => 'FM'[i % 2]);
  for (const name of Object.keys(cross.traits).filter((_, i) => i % 4 === 1)) cross.lose(name, 0.05);
  for (const { dosages } of cross.markers) dosages[cross.random.below(cross.n)] = NaN;
  cross.markers.push({ ...cross.markers[3], name: 'twin' });
  return cross;
}

test.each(['default', 'paper'])(
  'row order, column order, orientation and workers change nothing (%s)',
  async (preset) => {
    const random = new Random(1, 'order');
    const shuffleRows = ([header, ...rows]) => [header, ...random.shuffleInPlace(rows)];
    const tables = untidyCross().tables();
    const shuffled = Object.fromEntries(
      Object.entries(tables).map(([name, rows]) => [
        name,
        name === 'map' ? shuffleRows(rows) : shuffleRows(transposed(shuffleRows(rows))),
      ]),
    );
    const results = [];
    for (const [files, workers] of [
      [tables, 1],
      [shuffled, 3],
    ] as const) {
      const { folder, importFiles, orient } = bench({ workers });
      await importFiles(folder.writeTables(files));
      results.push(await orient({ preset }));
    }
    expect(results[0].rows.length).toBeGreaterThan(5000);
    expect(JSON.stringify(results[1]) === JSON.stringify(results[0])).toBe(true);
  },
);

test('every correlated pair is counted, on the samples that have both traits', async () => {
  const cross = untidyCross();
  const { folder, importFiles, orient } = bench();
  await importFiles(folder.writeTables(cross.tables()));
  const { rows, summary } = await orient({ transform: 'none', adjust: [] });
  const measure = (a, b) => {
    const has = (_, i) => !Number.isNaN(a[i] + b[i]);
    return { n: a.filter(has).length, r: pearson(a.filter(has), b.filter(has)) };
  };
  const traits = Object.values(cross.traits);
  expect(summary.consideredPairs).toBe(
    traits.flatMap((a, i) => traits.slice(0, i).filter((b) => Math.abs(measure(a, b).r) >= 0.3)).length,
  );
  expect(summary.storedPairs).toBe(summary.consideredPairs - summary.counts['no-anchor']);
  for (const row of rows.slice(0, 500)) {
    const { n, r } = measure(cross.traits[row.source], cross.traits[row.target]);
    expect(Number(row.n)).toBe(n);
    expectNear(Number(row.r), r);
  }
});

test('a pair scores the same alone, in a screen, in its evidence and through SQL', async () => {
  const { folder, importFiles, orient, workbench, project } = bench();
  await importFiles(folder.writeTables(untidyCross().tables()));
  const whole = await orient();
  const { rows } = await workbench.results.pairPage(whole.id, {
    filter: { verdicts: ['supported', 'suggestive', 'confounded', 'undecided'], minOca: 0.3 },
    sort: { field: 'n', descending: false },
    start: 0,
    count: 40,
  });
  for (const row of rows) {
    const evidence = await workbench.results.evidence(whole.id, row.pair);
    expect([evidence.verdict, evidence.names.source, evidence.n]).toEqual([row.verdict, row.source, row.n]);
    expectNear(evidence.source.scores.oca, row.oca);
    expectNear(evidence.ocaModels[0].log10P, row.log10P);
  }
  const key = ({ source, target }) => `${source} ${target}`;
  const byKey = new Map(whole.rows.map((row) => [key(row), row]));
  const named = await orient({ pairs: rows.map(({ source, target }) => ({ source, target })) });
  expect(named.rows).toEqual(named.rows.map((row) => byKey.get(key(row))));
  expect(named.rows).toHaveLength(80);

  const db = new Sqlite(project, { readonly: true });
  const queried = db
    .prepare<[number], Record<string, unknown>>('SELECT * FROM directions WHERE analysis = ?')
    .all(named.id);
  db.close();
  expect(queried).toHaveLength(80);
  for (const { analysis, ...row } of queried) {
    expect(analysis).toBe(named.id);
    expect(byKey.get(key(row as never))).toMatchObject(
      Object.fromEntries(Object.entries(row).map(([name, value]) => [name, String(value ?? '')])),
    );
  }
});

test('named pairs are answered whatever their correlation, and screens keep the bar', async () => {
  const { folder, importFiles, orient } = bench();
  await importFiles(folder.writeTables(untidyCross().tables()));
  const { rows } = await orient({ from: ['t0'], to: ['T1', 'T2'] });
  expect(rows.map(({ r }) => Math.abs(Number(r)) < 0.3)).toEqual([true, true, true, true]);
  const screen = await orient({ from: ['T0'] });
  expect(screen.rows.length).toBeGreaterThan(100);
  expect(
    screen.rows.filter(({ source, target, r }) => Math.abs(Number(r)) < 0.3 || ![source, target].includes('T0')),
  ).toEqual([]);
});

test('the counts by chance match analyses of really shuffled genotypes', async () => {
  const cross = modularCross(4, 150, 60, 10);
  const tables = cross.tables();
  const { folder, workbench, importFiles, orient } = bench();
  await importFiles(folder.writeTables(tables));
  const { chance, consideredPairs } = (await orient()).summary;
  const mean = { suggestive: 0, 'no-anchor': 0 };
  for (let shuffle = 0; shuffle < 40; shuffle++) {
    const ids = cross.random.shuffleInPlace(cross.ids);
    await workbench.closeProject();
    await importFiles(
      folder.writeTables({
        ...tables,
        genotypes: tables.genotypes.map((row, i) => (i ? row.with(0, ids[i - 1]) : row)),
      }),
    );
    const { counts } = workbench.results.result(await workbench.runs.runAnalysis('orient', {})).summary;
    for (const verdict of Object.keys(mean)) mean[verdict] += counts[verdict] / 40;
  }
  expect(Math.abs(chance.counts['no-anchor'] - mean['no-anchor']) / consideredPairs).toBeLessThan(0.03);
  expect(Math.abs(chance.counts.suggestive - mean.suggestive) / consideredPairs).toBeLessThan(0.015);
  expect(chance.counts.suggestive).toBeGreaterThan(0);
});

test('an example whose making was cut short gets its analysis on opening, and only once', async () => {
  const { workbench, project } = bench();
  await workbench.data.previewImport('example');
  await workbench.data.acceptImport(project);
  for (let opening = 0; opening < 2; opening++) expect((await workbench.openExample(project)).analyses).toHaveLength(1);
});

test("the example's supported arrows are all true, and are most of the true ones", async () => {
  const { workbench, project, orient } = bench();
  await workbench.createExample(project);
  const traits = design.network.map(({ trait }) => trait);
  const truth = design.network.flatMap(({ trait, causes }) =>
    Object.keys(causes)
      .filter((cause) => traits.includes(cause))
      .map((cause) => `${cause} > ${trait}`),
  );
  const supported = (await orient()).rows
    .filter(({ verdict }) => verdict === 'supported')
    .map(({ source, target }) => `${source} > ${target}`);
  expect(truth).toEqual(expect.arrayContaining(supported));
  expect(supported.length).toBeGreaterThan(0.8 * truth.length);
});

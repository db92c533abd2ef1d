import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Random } from '../../engine/numerics/random.ts';
import { lodestone, parseCsv, readCsv, run } from '../support/files.ts';
import { expectNear } from '../support/naive.ts';
import { networkTables } from '../support/simulation.ts';
import { bench } from '../support/workbench.ts';

async function network(request = {}, lose?) {
  const own = bench();
  const { tables, isTrue } = networkTables({ samples: [250], traits: 300, structures: ['cascade'], ...request }, lose);
  await own.importFiles(own.folder.writeTables(tables));
  return { ...own, isTrue };
}

const key = ({ source, target }) => `${source} ${target}`;

test('confidence changes no published number, and takes support from just the arrows under 0.5', async () => {
  const { orient } = await network();
  const [{ rows, summary }, plain] = [await orient(), await orient({ withoutConfidence: true, withoutChance: true })];
  const before = new Map(plain.rows.map((row) => [key(row), row]));
  const demoted = rows.filter((row) => before.get(key(row)).verdict === 'supported' && Number(row.confidence) < 0.5);
  expect(demoted.length).toBeGreaterThan(5);
  for (const row of rows) {
    const { verdict, reason, confidence, weak_anchors, ...numbers } = before.get(key(row));
    expect([confidence, weak_anchors]).toEqual(['', row.weak_anchors]);
    expect(row).toMatchObject({
      ...numbers,
      ...(demoted.includes(row)
        ? { verdict: 'suggestive', reason: 'the confidence is under 0.5' }
        : { verdict, reason: expect.stringContaining(reason) }),
    });
  }
  const supported = rows.filter(({ verdict }) => verdict === 'supported');
  expectNear(
    summary.supported.expectedFalse,
    supported.reduce((sum, { confidence }) => sum + 1 - Number(confidence), 0),
  );
});

test('a direction has one confidence, however it is asked about, and its evidence shows the same', async () => {
  const { orient, workbench, folder } = await network();
  const { id, rows } = await orient();
  const some = rows.filter(({ verdict }) => verdict === 'supported').slice(0, 8);
  const pairs = some.map(({ source, target }) => ({ source, target }));
  const evidence = await workbench.results.evidence(
    id,
    await workbench.results.findPair(id, [some[0].target, some[0].source]),
  );
  expect(evidence.confidence.confidence).toBe(Number(some[0].confidence));

  const tested = await workbench.runs.runAnalysis('cmst', {
    pairs: pairs.map((pair) => ({ ...pair, chr: '1', pos: 10 })),
  });
  await workbench.results.exportAnalysis(tested, folder.at('cmst.csv'));
  const others = [
    (await orient({ pairs })).rows,
    (await orient({ pairs, selection: 'combined', seed: 9 })).rows,
    readCsv(folder.at('cmst.csv')),
  ];
  for (const other of others)
    expect(some.map((row) => other.find((same) => key(same) === key(row)).confidence)).toEqual(
      some.map(({ confidence }) => confidence),
    );
});

test('with a tenth of the values missing it is still not overconfident; it filters, ranks and counts', async () => {
  const random = new Random(1, 'missing');
  const { orient, workbench, isTrue, project } = await network({ samples: [400] }, () => random.uniform() < 0.1);
  const { id, rows } = await orient();
  const sure = rows.filter(({ confidence }) => Number(confidence) >= 0.7);
  expect(sure.length).toBeGreaterThan(60);
  expect(sure.filter(isTrue).length / sure.length).toBeGreaterThan(0.85);

  const exported = parseCsv(run('export', project, '--min-confidence', '0.7', '--out', '-'));
  expect(exported.map(key).sort()).toEqual(
    sure
      .filter(({ verdict }) => verdict !== 'reversed')
      .map(key)
      .sort(),
  );
  const arrows = exported.filter(({ verdict }) => /^su/.test(verdict)).length;
  expect(JSON.parse(run('network', project, '--min-confidence', '0.7', '--json')).arrows).toBe(arrows);
  const filter = { verdicts: ['supported' as const], minOca: 0.3, minConfidence: 0.7 };
  const page = await workbench.results.pairPage(id, { filter, sort: null, start: 0, count: 1000 });
  const shown = page.rows.map(({ confidence }) => Math.fround(confidence));
  expect(shown).toEqual(shown.toSorted((a, b) => b - a));
  expectNear(
    page.expectation.expectedFalse,
    page.rows.reduce((sum, { confidence }) => sum + 1 - confidence, 0),
  );
});

test('a project of few traits says why it has no confidence, and keeps its supported arrows', async () => {
  const { orient, project } = await network({ traits: 30 });
  const { rows, summary } = await orient();
  expect(lodestone('export', project, '--min-confidence', '0.5', '--out', '-').stderr).toContain('cannot be filtered');
  expect([rows.every(({ confidence }) => confidence === ''), summary.counts.supported > 0]).toEqual([true, true]);
  expect(summary.notes.join()).toContain('No confidence is given');
});

test('an eigengene has no confidence with its own members, and building it changes no other', async () => {
  const { orient, workbench } = await network();
  const before = (await orient()).rows.filter(({ verdict }) => verdict === 'supported').slice(0, 3);
  const members = [...new Set(before.flatMap(({ source, target }) => [source, target]))];
  await workbench.data.buildModules({ traits: members });
  const after = (await orient()).rows;
  const own = after.filter(({ source, target }) => source === 'ME' && members.includes(target));
  expect([own.length > 0, own.every(({ confidence }) => confidence === '')]).toEqual([true, true]);
  expect(before.map((row) => after.find((same) => key(same) === key(row)).confidence)).toEqual(
    before.map(({ confidence }) => confidence),
  );
});

test('by command, a study is the same on any number of workers, and can borrow genotypes', async () => {
  const { project } = await network({ traits: 10, samples: [100] });
  const study = (...more) =>
    run('simulate', '--design', 'plan', '--samples', '60,240', '--replicates', '120', '--out', '-', ...more);
  const [own, borrowed] = [study('--workers', '1'), study(project)];
  expect(study('--workers', '2')).toBe(own);
  expect(borrowed).not.toBe(own);
  for (const table of [own, borrowed]) {
    const [few, many] = parseCsv(table).filter(({ method }) => method === 'supported');
    expect([few.tests, Number(few.power) < 0.4, Number(many.power) > 0.75]).toEqual(['120', true, true]);
  }
});

test.each(['network', 'pitfalls', 'hotspots'])(
  'a simulation of %s opens as a project, with its truth over the arrows',
  async (design) => {
    const { folder, workbench } = bench();
    const path = folder.at('simulated.lodestone');
    const { analyses } = await workbench.createSimulation(path, {
      design,
      samples: [300],
      ...(design === 'network' && { traits: 200 }),
    });
    const { id, kind, title } = analyses[0];
    const [{ id: overlay, summary }] = workbench.results.validations(id).validations;
    expect(title).toContain('(simulated)');
    expect(
      (kind === 'orient' ? workbench.results.result(id) : await workbench.results.mappingInfo(id)).view.overlay,
    ).toBe(overlay);
    // Confirmed arrows outnumber reversed ones, and none is untested.
    expect([summary.counts[0] > summary.counts[1], summary.counts[3]]).toEqual([true, 0]);
  },
);

test.each([
  [['--design', 'models', '--traits', '50'], 'no use for --traits'],
  [['--design', 'single-edge', '--heritability', '0.7'], 'no variance of their own'],
  [['--samples', '130,many'], 'samples is not valid'],
  [['--out', 'table.xlsx'], 'written as CSV'],
])('simulate %s is refused', (flags, message) => {
  const { folder } = bench();
  const { status, stderr } = lodestone(
    'simulate',
    ...flags,
    ...(flags[0] === '--out' ? [] : ['--as-project', folder.at('new.lodestone')]),
  );
  expect([status, stderr, existsSync(folder.at('new.lodestone'))]).toEqual([
    1,
    expect.stringContaining(message),
    false,
  ]);
});

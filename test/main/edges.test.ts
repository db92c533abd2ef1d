import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { networkFile, readCsv, reference, run, transposed } from '../support/files.ts';
import { expectNear } from '../support/naive.ts';
import { Cross } from '../support/simulated.ts';
import { bench } from '../support/workbench.ts';

const ARROWS = { verdicts: ['supported' as const, 'suggestive' as const], minOca: 0.3 };

async function paperNetwork() {
  const made = bench();
  await made.importFiles([networkFile('genotypes.csv'), networkFile('traits.csv')]);
  return { ...made, ...(await made.orient({ preset: 'paper', minCor: 0 })) };
}

async function chain() {
  const cross = new Cross(3, 500)
    .add('A', { sim1_004: 0.5 })
    .add('B', { A: 0.65, sim2_004: 0.4 })
    .add('C', { B: 0.65, sim3_004: 0.4 });
  const tables = cross.tables();
  const map = tables.map.map((row, i) => [...row, i ? String(2 * Number(row[2])) : 'Mb']);
  const genes = [
    ['probe', 'symbol', 'aliases', 'chr', 'start', 'end'],
    ['A', 'Srebf2', 'SREBP-2|bHLHd2', 'chr1', '61000000', '61050000'],
    ['B', 'Hmgcr', '', '2', '150000000', '150100000'],
  ];
  const made = bench();
  await made.importFiles(made.folder.writeTables({ ...tables, map, genes }));
  return { ...made, cross };
}

test("LEO.I, LEO.O, BLV and ZEO match the original program's spreadsheet, from the command line", async () => {
  const { folder, project } = await paperNetwork();
  run('export', project, '--original-scores', '--out', folder.at('all.csv'));
  const rows = readCsv(folder.at('all.csv'));
  for (const expected of readCsv(networkFile('expected.csv'))) {
    const row = rows.find(({ source, target }) => source === expected.from && target === expected.to);
    for (const score of ['leo_i', 'leo_o', 'blv', 'zeo'])
      expect(Number(Number(row[score]).toPrecision(3))).toBe(Number(expected[`orig_${score}`]));
  }
});

test('the network command fits the arrows with their anchors as lavaan does, and writes the heatmap', async () => {
  const { folder, project, rows } = await paperNetwork();
  const { arrows, cycles, fit } = JSON.parse(
    run(
      'network',
      project,
      '--verdicts',
      'supported,suggestive',
      '--fit',
      '--json',
      '--heatmap',
      folder.at('heat.csv'),
    ),
  );
  expect([arrows, cycles]).toEqual([4, []]);
  expectNear(fit.model.chiSquare, reference().networks[1].measures[0], 1e-6);
  const heat = readCsv(folder.at('heat.csv'));
  for (const { source, target, leo_nb_oca } of rows)
    expect(heat.find((row) => row.source === source)[target]).toBe(leo_nb_oca);
  expect(run('network', project, '--among', 'E1,E2,E3', '--fit', '--no-anchors')).toMatch(/^2 arrows[^]*E2 and E3 +E1/);
});

test('each edge of the workbook links to its own log, which holds every model, path and anchor', async () => {
  const { folder, workbench, id } = await paperNetwork();
  await workbench.results.exportAnalysis(id, folder.at('edges.xlsx'));
  const workbook = await new ExcelJS.Workbook().xlsx.readFile(folder.at('edges.xlsx'));
  const [edges, logs] = ['Edges', 'Logs'].map((name) => workbook.getWorksheet(name));
  const follow = (cell) => {
    const [, sheet, row] = /#'(.+)'!A(\d+)/.exec(cell.formula);
    return workbook.getWorksheet(sheet).getRow(Number(row));
  };
  for (let number = 2; number <= 31; number++) {
    const row = edges.getRow(number);
    const traits = [row.getCell(1).text, row.getCell(2).text].sort();
    const heading = follow(row.getCell(edges.columnCount));
    const back = follow(heading.getCell(1));
    expect([heading.getCell(2).text.split(' – ').sort(), [back.getCell(1).text, back.getCell(2).text].sort()]).toEqual([
      traits,
      traits,
    ]);
  }
  const log = logs.getSheetValues().filter((cells) => cells[2] === 'E1 – E3');
  expect([
    log.filter((cells) => cells[3] === 'Anchors').length,
    log.filter((cells) => cells[10] !== undefined).length,
  ]).toEqual([6, 14]);
  expectNear(log.find((cells) => cells[3] === 'OCA' && cells[5] === 'E1 → E3')[6], edges.getRow(2).getCell(9).value);
});

test('traits go by their aliases, and anchors are called local or distant', async () => {
  const { workbench, orient } = await chain();
  expect((await workbench.data.searchNames('traits', 'srebp')).map(({ name }) => name)).toEqual(['A']);
  const { id } = await orient({ from: ['bhlhd2'], to: ['Hmgcr'] });
  const { source, target, markers } = await workbench.results.evidence(id, 0);
  expect([source, target].map(({ anchors }) => markers[anchors[0].marker].locality)).toEqual(['local', 'distant']);
});

test('annotation columns of an expression table give aliases too', async () => {
  const { folder, importFiles, workbench } = bench();
  const { genotypes, traits } = new Cross(1, 30).add('A').add('B').tables();
  await importFiles(
    folder.writeTables({
      genotypes,
      traits: transposed(traits).map((row, i) => row.toSpliced(1, 0, ['symbol', 'Fasn', 'Scd1'][i])),
    }),
  );
  expect(await workbench.data.matchNames('traits', ['scd1', 'other'])).toEqual([['B'], []]);
});

test.each([
  {
    anchors: [
      { trait: 'A', marker: 'sim1_003' },
      { trait: 'A', marker: 'sim5_001' },
    ],
  },
  { selection: 'greedy' as const, greedyK: 8, dropRedundant: true },
  { alpha: 0.5, maxAnchors: 5 },
])('an edit scores exactly as the analysis that keeps it: %j', async (edit) => {
  const { workbench, orient } = await chain();
  const { id } = await orient();
  const pair = await workbench.results.findPair(id, ['B', 'A']);
  const [before, tried] = [
    await workbench.results.evidence(id, pair),
    await workbench.results.evidence(id, pair, { anchors: [], ...edit }),
  ];
  expect([tried.source, tried.target]).not.toEqual([before.source, before.target]);
  const [kept] = (await orient({ pairs: [{ source: 'A', target: 'B' }], ...edit })).rows;
  expect([kept.verdict, kept.source_anchors]).toEqual([
    tried.verdict,
    tried.source.anchors.map(({ marker }) => tried.markers[marker].name).join(';'),
  ]);
  expectNear(Number(kept.leo_nb_oca), tried.source.scores.oca);
  expect(await workbench.results.evidence(id, pair)).toEqual(before);
});

test('filters keep the direction that was asked, and hide the arrow that a longer path explains', async () => {
  const { workbench, orient } = await chain();
  const listed = async (id, filter) =>
    (await workbench.results.pairPage(id, { filter: { ...ARROWS, ...filter }, sort: null, start: 0, count: 9 })).rows
      .map(({ source, target }) => source + target)
      .sort();
  const all = await orient();
  expect([await listed(all.id, {}), await listed(all.id, { hideExplained: true })]).toEqual([
    ['AB', 'AC', 'BC'],
    ['AB', 'BC'],
  ]);
  const [down, up] = [await orient({ from: ['B'] }), await orient({ to: ['B'] })];
  expect([await listed(down.id, { asAsked: true }), await listed(up.id, { asAsked: true })]).toEqual([['BC'], ['AB']]);
  expect(down.summary.asAsked.supported + down.summary.asAsked.suggestive).toBe(1);
});

test('a cycle is marked, and cannot be fitted', async () => {
  const { folder, workbench, importFiles, orient } = bench();
  const cross = new Cross(1, 2000)
    .add('A', { sim1_004: 0.5 })
    .add('B', { A: 0.6, sim2_004: 0.5 })
    .add('C', { B: 0.6, sim3_004: 0.5 });
  // Each pair is measured in its own third of the mice, and in the last third C drives A.
  cross.add('~A', { C: 0.6, sim1_004: 0.5 });
  for (let i = 0; i < cross.n; i++) {
    if (i % 3 === 2) cross.traits.A[i] = cross.traits['~A'][i];
    cross.traits['CAB'[i % 3]][i] = NaN;
  }
  await importFiles(folder.writeTables(cross.tables()));
  const { id } = await orient({ anchors: ['A', 'B', 'C'].map((trait, i) => ({ trait, marker: `sim${i + 1}_004` })) });
  const { edges, anchors } = await workbench.results.network(id, {
    filter: ARROWS,
    overview: true,
    expanded: [],
    selected: null,
    withAnchors: true,
  });
  expect([edges.map(({ onCycle }) => onCycle), anchors.length]).toEqual([[true, true, true], 3]);
  await expect(workbench.results.networkFit(id, [0, 1, 2], true)).rejects.toThrow(/cycle through A, B and C/);
});

test('modules and the edge command work from the command line, and modules outdate nothing', async () => {
  const { folder, project, orient, workbench } = await chain();
  await orient();
  await workbench.closeProject();
  expect(
    run('modules', project, '--list', folder.write('modules.csv', 'Gene,moduleColor\nHmgcr,blue\nC,blue\nA,grey\n')),
  ).toMatch(/^MEblue: 2 traits/);
  expect(JSON.parse(run('info', project, '--json'))).toMatchObject({ traits: 4, analyses: [{ outOfDate: false }] });
  run('orient', project, '--from', `@${folder.write('genes.txt', 'gene\nSrebf2\n"B"\n')}`, '--to', 'MEblue');
  expect(run('edge', project, 'MEblue', 'A', '--stress', '--permutations', '199')).toMatch(
    /^A → MEblue: su[^]*RMSEA[^]*resamples[^]*Permutation p = 0.0050/,
  );
  expect(JSON.parse(run('edge', project, 'B', 'MEblue', '--json')).explanation.cautions.join()).toMatch(
    /B is part of the module MEblue/,
  );
});

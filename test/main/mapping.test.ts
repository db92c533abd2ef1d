import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { range } from '../../engine/numerics/lists.ts';
import { UNTESTABLE } from '../../engine/words/cmst.ts';
import type { CmstInfo, ScanInfo } from '../../preload/contract.ts';
import { lodestone, parseCsv, readCsv, run } from '../support/files.ts';
import { pearson } from '../support/naive.ts';
import { Cross } from '../support/simulated.ts';
import { bench } from '../support/workbench.ts';

/** One locus acts on A, which drives twelve targets. */
function hotspot() {
  const cross = new Cross(3, 500);
  cross.add('A', { [cross.markers[12].name]: 0.6 });
  for (const i of range(0, 12)) cross.add(`T${i}`, { A: 0.7 });
  for (const i of range(0, 20)) cross.add(`Noise${i}`);
  return cross.tables();
}

test('a duplicate trait, a constant one and collinear covariates get a reason, and the rest are tested', async () => {
  const tables = hotspot();
  const [header, ...rows] = tables.traits;
  const [a, noise] = [header.indexOf('A'), header.indexOf('Noise0')];
  header.push('Copy', 'Flat', 'Twice', 'diet');
  rows.forEach((row, i) =>
    row.push(row[a], i % 2 ? '1' : String(i), String(2 * Number(row[noise])), i % 2 ? 'fat' : 'chow'),
  );
  const { importFiles, folder, workbench } = bench();
  await importFiles(folder.writeTables(tables));
  const pairs = ['Copy', 'Flat', 'T0'].map((target) => ({ source: 'A', target, chr: '2', pos: 30 }));
  const request = { pairs, where: [{ attribute: 'diet', labels: ['fat'] }], adjust: ['Noise0', 'Twice'], cit: true };
  const id = await workbench.runs.runAnalysis('cmst', request);
  await workbench.results.exportAnalysis(id, folder.at('tests.csv'));
  const tested = readCsv(folder.at('tests.csv'));
  expect(tested.map(({ reason }) => reason)).toEqual([UNTESTABLE.duplicate, UNTESTABLE.constant, '']);
  expect(tested[2].best_bic).toBe('1');
  expect((await workbench.results.mappingInfo(id)).summary.notes.join()).toContain('Not adjusted for Twice');
  for (const pair of [0, 1])
    expect((await workbench.results.cmstEvidence(id, pair)).agreement.sentence).toContain('not evidence against');
});

test('by command: a hotspot beats chance, and its driver ranks first and mediates', async () => {
  const { folder, project } = bench();
  run('import', project, ...folder.writeTables(hotspot()));
  expect(lodestone('scan', project, '--hotspot-permutations', '40', '--out', folder.at('peaks.xlsx')).stderr).toMatch(
    /chr 2, .* with 1[0-3] traits.* 1 hotspot exceeds/,
  );
  const peaks = (await new ExcelJS.Workbook().xlsx.readFile(folder.at('peaks.xlsx'))).getWorksheet('Peaks');
  expect(peaks.getRow(2).values.slice(1, 5)).toEqual(['A', '2', expect.closeTo(30, -1), expect.any(Number)]);
  expect(parseCsv(run('mediate', project, 'T0'))[0].mediator).toBe('A');

  const outputs = ['1', '3'].map((workers) => {
    expect(
      lodestone('cmst', project, '--at', '2:30', '--cit', '--workers', workers, '--out', folder.at(`${workers}.csv`))
        .stderr,
    ).toContain('A drives the most');
    return readCsv(folder.at(`${workers}.csv`));
  });
  expect(outputs[0]).toEqual(outputs[1]);
  expect(new Set(outputs[0].filter(({ call }) => call === 'causal').map(({ source }) => source))).toEqual(
    new Set(['A']),
  );
});

test('lists are read as typed, and what cannot be honoured is refused by its cause', () => {
  const { folder, project } = bench();
  run('import', project, ...folder.writeTables(hotspot()));
  const cmst = (flag, text, ...more) =>
    lodestone('cmst', project, '--threshold', '4', flag, folder.write('list.csv', text), ...more).stderr;
  expect(cmst('--regulators', 'A, t0, T1\n')).toContain('from 3 regulators');
  expect(cmst('--regulators', 'gene\n')).toContain('lists no names');
  expect(cmst('--pairs', 'source,target,chr,position_cM\nA,T0,chr2,30\na,t0,2.0,30\n')).toContain('Of 1 pair ');
  expect(cmst('--pairs', 'source,target,locus\nA,T0,2:30\n')).toContain('Give columns chr and pos');
  expect(cmst('--pairs', 'source,target,chr,pos\nA,T0,2,far\n')).toContain('row 2, column 4');
  expect(cmst('--pairs', 'source,target\nA,T0\n', '--adjust', 'a')).toContain('being adjusted for');
  expect(lodestone('export', project, '--verdicts', 'supported', '--out', '-').stderr).toContain('Nothing was written');
});

test('with no cross the scan is a regression on each marker, and mediation is a scan with a covariate', async () => {
  const tables = hotspot();
  const { importFiles, folder, workbench } = bench();
  await importFiles(folder.writeTables(tables), { cross: 'other' });
  const scan = async (request) =>
    workbench.results.mappingInfo(
      await workbench.runs.runAnalysis('scan', { transform: 'none', threshold: 0, ...request }),
    );
  const { id, peaks, layout } = await scan({});
  const markers = tables.genotypes[0].slice(1);
  expect(layout.flatMap(({ at }) => at)).toHaveLength(markers.length);
  const column = ([header, ...rows], name) => rows.map((row) => Number(row[header.indexOf(name)]));
  const curve = await workbench.results.scanCurve(id, 'T0');
  markers.forEach((marker, i) => {
    const r = pearson(column(tables.genotypes, marker), column(tables.traits, 'T0'));
    expect(curve[i].lod).toBeCloseTo(-250 * Math.log10(1 - r * r), 8);
  });

  const peak = peaks.find(({ trait, chr }) => trait === 'T0' && chr === '2');
  const position = layout[0].at.length + layout[1].at.indexOf(peak.pos);
  const adjusted = await workbench.results.scanCurve((await scan({ adjust: ['A'] })).id, 'T0');
  expect((await workbench.results.mediation(id, 'T0', '2', peak.pos))[0]).toMatchObject({
    trait: 'A',
    before: expect.closeTo(peak.lod, 8),
    after: expect.closeTo(adjusted[position].lod, 8),
  });
});

test('a peak is plotted by genotype in each sex, found by alias, and described with its own sample size', async () => {
  const cross = new Cross(4, 200).add('A', { sim2_004: 0.8 }).lose('A', 0.3).add('B');
  cross.attributes.sex = cross.ids.map((_, i) => 'MF'[i % 2]);
  const { importFiles, folder, workbench } = bench();
  const genes = [
    ['gene', 'symbol'],
    ['A', 'Alpha1'],
  ];
  await importFiles(folder.writeTables({ ...cross.tables(), genes }));
  const { runs, results } = workbench;
  const id = await runs.runAnalysis('scan', { traits: ['alpha1'] });
  const { peaks, aliases } = (await results.mappingInfo(id)) as ScanInfo;
  const [{ chr, pos, n }] = peaks.toSorted((a, b) => b.lod - a.lod);
  const { marker, groups } = await results.locusEffect(id, 'A', chr, pos);
  expect([marker, groups.map(({ sex }) => sex), aliases.get('A')]).toEqual(['sim2_004', ['F', 'M'], ['Alpha1']]);
  for (const { sex, trait } of groups) {
    for (const { dosage, count, mean } of trait.means) {
      const own = cross.traits.A.filter(
        (value, i) => !Number.isNaN(value) && cross.attributes.sex[i] === sex && cross.marker(marker)[i] === dosage,
      );
      expect([count, mean]).toEqual([own.length, expect.closeTo(own.reduce((a, b) => a + b) / own.length, 10)]);
    }
  }
  expect((await results.manuscript(id)).methods).toContain(`The trait was measured in ${n} of them,`);

  const oriented = await runs.runAnalysis('orient', { from: ['B'], to: ['A'] });
  const { methods, legend } = await results.manuscript(oriented);
  expect([methods, legend]).toEqual([0, 1].map(() => expect.stringContaining(`measured in ${n} to 200 `)));
  expect(results.result(oriented).headline).toContain('No arrow can start from B');
});

test("a gene whose narrow peak lies within the target's interval is a candidate, though it misses the target's peak", async () => {
  const cross = new Cross(6, 300, 2, 2)
    .add('Gene', { sim1_020: 0.9 })
    .add('Far', { sim1_038: 0.9 })
    .add('Insulin', { Gene: 0.3 });
  const at = (name) => String(cross.markers.find((marker) => marker.name === name).cM);
  const genes = [
    ['gene', 'chr', 'cM'],
    ['Gene', '1', at('sim1_020')],
    ['Far', '1', at('sim1_038')],
  ];
  const { importFiles, folder, workbench } = bench();
  await importFiles(folder.writeTables({ ...cross.tables(), genes }));
  const { runs, results } = workbench;
  const { peaks } = (await results.mappingInfo(await runs.runAnalysis('scan', {}))) as ScanInfo;
  const [gene, insulin] = ['Gene', 'Insulin'].map((name) => peaks.find(({ trait }) => trait === name));
  const place = insulin.lower < gene.lower ? insulin.lower : insulin.upper;
  expect(place < gene.lower || place > gene.upper).toBe(true);
  const id = await runs.runAnalysis('cmst', { target: 'Insulin', at: `1:${place}` });
  expect(((await results.mappingInfo(id)) as CmstInfo).summary.regulators.map(({ name }) => name)).toEqual(['Gene']);
});

test('known relationships that are dropped in with the data are named for what they are', async () => {
  const { importFiles, folder } = bench();
  const knockouts = [
    ['regulator', 'target'],
    ['A', 'T1'],
    ['A', 'T2'],
  ];
  await expect(importFiles(folder.writeTables({ ...hotspot(), knockouts }))).rejects.toThrow(
    /knockouts.csv: .*known relationships/,
  );
});

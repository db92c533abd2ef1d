import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { range } from '../../engine/numerics/lists.ts';
import { UNTESTABLE } from '../../engine/words/cmst.ts';
import { lodestone, parseCsv, readCsv, run } from '../support/files.ts';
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
  const id = await workbench.runAnalysis('cmst', request);
  await workbench.exportAnalysis(id, folder.at('tests.csv'));
  const tested = readCsv(folder.at('tests.csv'));
  expect(tested.map(({ reason }) => reason)).toEqual([UNTESTABLE.duplicate, UNTESTABLE.constant, '']);
  expect(tested[2].best_bic).toBe('1');
  expect((await workbench.mappingInfo(id)).summary.notes.join()).toContain('Not adjusted for Twice');
  for (const pair of [0, 1])
    expect((await workbench.cmstEvidence(id, pair)).agreement.sentence).toContain('not evidence against');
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

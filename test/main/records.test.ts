// Notes, history, tidying, comparing, verifying and copies.
import ExcelJS from 'exceljs';
import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { lodestone, parseCsv, run } from '../support/files.ts';
import { count, finishedWork, sql } from '../support/projects.ts';
import { modularCross } from '../support/simulated.ts';
import { bench } from '../support/workbench.ts';

const tables = modularCross(3, 200, 80).tables();
const KNOWN = [['regulator', 'target'], ...[4, 8, 5].map((i) => ['T0', `T${i}`])];

async function imported() {
  const made = bench();
  const files = made.folder.writeTables(tables);
  await made.importFiles(files);
  const exported = async (id, name = 'rows.csv') => {
    await made.workbench.results.exportAnalysis(id, made.folder.at(name));
    return readFileSync(made.folder.at(name), 'utf8');
  };
  return { ...made, ...made.workbench, files, exported, known: made.folder.write('known.csv', KNOWN) };
}

test('notes find their trait in any letter case, outlive a rerun, and reach a workbook only when asked for', async () => {
  const { workbench, records, runs, results, orient, folder, project } = await imported();
  const { id } = await orient({ from: ['T0'] });
  await records.addNote({ traits: ['t4', 't0'] }, ' =1+1 on a blot ', 'Lab 2');
  const own = await records.addNote({ analysis: id }, 'First try', '');
  records.editNote(own, 'Second thoughts');
  await expect(records.addNote({ traits: ['T999'] }, 'x', '')).rejects.toThrow(/no trait named/);
  await expect(records.addNote({ analysis: id }, '  ', '')).rejects.toThrow(/empty/);
  const again = await runs.rerun(id);
  const noted = async (analysis, options) => {
    await results.exportAnalysis(analysis, folder.at('w.xlsx'), { logs: 0, ...options });
    const sheet = (await new ExcelJS.Workbook().xlsx.readFile(folder.at('w.xlsx'))).getWorksheet('Notes');
    return sheet?.getColumn(4).values.slice(2);
  };
  expect(await noted(id, {})).toBeUndefined();
  expect(await noted(id, { notes: true })).toEqual(['=1+1 on a blot', 'Second thoughts']);
  expect(await noted(again, { notes: true })).toEqual(['=1+1 on a blot']);
  expect(run('note', project, '--edge', 'T0,t4')).toMatch(
    /^Note 1, on the edge T4 – T0 \(Lab 2, .*\n {2}=1\+1 on a blot\n$/,
  );
  expect(workbench.project().analyses.map(({ title }) => title.endsWith('(run 2)'))).toEqual([false, true]);
});

test('whatever is deleted comes back whole, on any later day, until the bin is emptied', async () => {
  const { workbench, records, results, orient, known, project, exported } = await imported();
  const { id } = await orient();
  const validation = await results.validate(id, { known });
  const note = await records.addNote({ analysis: id }, 'A private doubt', '');
  const [before, size] = [await exported(id), statSync(project).size];
  const items = [
    { of: 'note', id: note },
    { of: 'validation', id: validation },
    { of: 'analysis', id },
  ] as const;
  for (const item of items) records.delete(item);
  expect([workbench.project().analyses, workbench.project().notes, count(project, 'directions')]).toEqual([[], [], 0]);
  await workbench.openProject(project);
  for (const item of items.toReversed()) records.restore(item);
  expect([await exported(id), workbench.project().notes.length]).toEqual([before, 1]);

  records.delete(items[2]);
  records.emptyBin();
  expect(() => records.restore(items[2])).toThrow(/no deleted analysis 1/);
  expect(['pairs', 'validated_arrows', 'notes'].map((table) => count(project, table))).toEqual([0, 0, 0]);
  expect([statSync(project).size < size, readFileSync(project).includes('private doubt')]).toEqual([true, false]);
});

test.each([
  ['orient', {}],
  ['cmst', { regulators: ['T0', 'T1'] }],
])('a duplicate of %s has its rows, validations and overlay, and stands alone', async (kind, request) => {
  const { records, runs, results, known, exported } = await imported();
  const id = await runs.runAnalysis(kind, request);
  const viewOf = async (own) => (kind === 'orient' ? results.result(own) : await results.mappingInfo(own)).view;
  results.saveView(id, { ...(await viewOf(id)), overlay: await results.validate(id, { known }) });
  const before = await exported(id);
  const copy = records.duplicateAnalysis(id);
  records.delete({ of: 'analysis', id });
  records.emptyBin();
  expect(await exported(copy)).toBe(before.replace('validation_1', 'validation_2'));
  expect([(await viewOf(copy)).overlay, (await runs.verify(copy)).count]).toEqual([2, 0]);
});

test('the history tells each change once, and nothing that failed', async () => {
  const { workbench, data, records, orient, project } = await imported();
  await orient({ from: ['T0'], title: 'First' });
  await expect(orient({ from: ['nothing'] })).rejects.toThrow();
  await data.excludeSamples(['m1', 'm2'].map((sample) => ({ sample, reason: 'swapped' })));
  await data.excludeSamples([{ sample: 'm1', reason: null }]);
  records.renameAnalysis(1, 'Liver\x1b[2J');
  await workbench.closeProject();
  expect(
    run('history', project)
      .trim()
      .split('\n')
      .map((line) => line.slice(18)),
  ).toEqual([
    'Imported genotypes.csv, map.csv and traits.csv.',
    'Ran analysis 1, “First”.',
    'Excluded m1 and m2: swapped',
    'Brought back m1.',
    'Renamed analysis 1 from “First” to “Liver\ufffd[2J”.',
  ]);
});

test.each([false, true])('a comparison lists what the two exports differ in (suggestive too: %s)', async (all) => {
  const { data, records, runs, orient, exported, project } = await imported();
  const { id: first, rows } = await orient();
  await data.excludeSamples(tables.traits.slice(1, 70).map(([sample]) => ({ sample, reason: 'batch' })));
  const second = await runs.rerun(first);
  const arrows = (own) =>
    new Map(
      own.filter(({ verdict }) => /^su/.test(verdict)).map((row) => [`${row.source} ${row.target}`, row.verdict]),
    );
  const [before, after] = [arrows(rows), arrows(parseCsv(await exported(second)))];
  const expected = [...new Set([...before.keys(), ...after.keys()])].flatMap((arrow: string) => {
    const [was, is, reverse] = [before.get(arrow), after.get(arrow), arrow.split(' ').reverse().join(' ')];
    if (!all && ![was, is, was && after.get(reverse)].includes('supported')) return [];
    if (!was) return before.has(reverse) ? [] : [`${arrow} gained`];
    if (!is) return [`${arrow} ${after.has(reverse) ? 'reversed' : 'lost'}`];
    return [`${arrow} ${was === is ? 'unchanged' : was === 'supported' ? 'weakened' : 'strengthened'}`];
  });
  const changed = expected.filter((line) => !line.endsWith('unchanged'));
  expect(new Set(changed.map((line) => line.split(' ')[2])).size).toBeGreaterThan(all ? 4 : 2);
  const listed = parseCsv(run('compare', project, '1', '2', '--out', '-', ...(all ? ['--suggestive'] : [])));
  expect(listed.map(({ source, target, change }) => `${source} ${target} ${change}`).sort()).toEqual(changed.sort());
  const { unchanged, contrasts } = await records.compare({ first, second, withSuggestive: all });
  expect(unchanged).toBe(expected.length - changed.length);
  expect(contrasts).toContainEqual(['Samples that only this one excluded', 'None', expect.stringContaining('59 more')]);
});

test.each([
  ['orient', {}, 'pairs', 'r', 2],
  ['scan', { hotspotPermutations: 5 }, 'peaks', 'lod', 1],
  ['cmst', { regulators: ['T0'], cit: true }, 'cmst_pairs', 'r', 1],
])(
  'verifying %s uses the data that it saw, and reports a change of 2e-9 but not of 5e-10',
  async (kind, request, table, column, rows) => {
    const { workbench, data, runs, project } = await imported();
    const id = await runs.runAnalysis(kind, request);
    await data.excludeSamples([{ sample: 'm1', reason: 'ill' }]);
    const after = async (statement) => {
      sql(project, statement);
      await workbench.openProject(project);
      return runs.verify(id);
    };
    const last = `WHERE rowid = (SELECT max(rowid) FROM ${table})`;
    expect(await after(`UPDATE ${table} SET ${column} = ${column} * (1 + 5e-10)`)).toMatchObject({
      count: 0,
      rows: count(project, table),
    });
    const { count: found, differences } = await after(
      `UPDATE ${table} SET ${column} = ${column} * (1 + 1.5e-9) ${last}`,
    );
    expect([found, differences[0].field]).toEqual([rows, column]);
    const edited = await after("UPDATE analyses SET summary = json_set(summary, '$.samples', 7)");
    expect(edited.differences.at(-1)).toEqual({ where: 'Summary', field: 'samples', stored: '7', recomputed: '200' });
    expect(lodestone('verify', project)).toMatchObject({ status: 1, stdout: expect.stringContaining('values differ') });
  },
);

test('verifying matches rows by name, and finds a changed anchor or a missing row', async () => {
  const { workbench, runs, orient, project } = await imported();
  const [{ id }, scan] = [await orient({ from: ['T0'] }), await runs.runAnalysis('scan', {})];
  sql(project, "UPDATE anchor_sets SET markers = json_set(markers, '$[0]', 'other') WHERE markers != '[]'");
  sql(project, 'UPDATE peaks SET rowid = (SELECT max(rowid) + 1 FROM peaks) WHERE rowid = 1');
  await workbench.openProject(project);
  expect((await runs.verify(id)).differences[0].field).toMatch(/anchors$/);
  expect((await runs.verify(scan)).count).toBe(0);
  sql(project, 'DELETE FROM peaks WHERE rowid = 2');
  await workbench.openProject(project);
  expect((await runs.verify(scan)).differences).toEqual([expect.objectContaining({ stored: 'absent' })]);
});

test('a copy, moved and with its source files deleted, gives the same figures and numbers', async () => {
  const { workbench, records, runs, results, orient, known, files, folder, project, exported } = await imported();
  const ids = [
    (await orient()).id,
    await runs.runAnalysis('cmst', { regulators: ['T0'] }),
    await runs.runAnalysis('scan', {}),
  ];
  results.saveView(1, { ...results.result(1).view, layout: 'force', overlay: await results.validate(1, { known }) });
  await records.addNote({ traits: ['T0'] }, 'The regulator', '');
  const everything = async () => {
    const outputs: unknown[] = [
      await results.evidence(1, 5),
      await results.cmstEvidence(2, 0),
      workbench.project().notes,
    ];
    for (const id of ids)
      for (const format of id === 3 ? ['csv', 'txt'] : ['csv', 'txt', 'svg', 'graphml'])
        outputs.push(await exported(id, `out.${format}`));
    return outputs;
  };
  const [before, work] = [await everything(), finishedWork(project)];
  await records.sendCopy(folder.at('copy.lodestone'));
  await workbench.closeProject();
  mkdirSync(folder.at('elsewhere'));
  renameSync(folder.at('copy.lodestone'), folder.at('elsewhere/received.lodestone'));
  for (const file of [...files, known, project]) rmSync(file);
  await workbench.openProject(folder.at('elsewhere/received.lodestone'));
  expect([await everything(), finishedWork(workbench.project().path)]).toEqual([before, work]);
});

test('a copy keeps replaced values only while an analysis refers to them, and no trace of what it leaves out', async () => {
  const { workbench, records, runs, results, orient, importFiles, known, folder, project } = await imported();
  const secret = Buffer.from(Float64Array.of(Number(tables.traits[3][1])).buffer);
  await results.validate((await orient({ from: ['T0'] })).id, { known });
  await importFiles(
    [
      folder.write(
        'fixed.csv',
        tables.traits.map((row, i) => (i === 3 ? row.with(1, '2.5') : row)),
      ),
    ],
    { onConflict: 'replace' },
  );
  await orient({ from: ['T0'] });
  records.delete({ of: 'note', id: await records.addNote({ traits: ['T0'] }, 'A private doubt', '') });
  await records.addNote({ traits: ['T1'] }, 'For the lab only', '');
  const copy = async (name, contents) => {
    await records.sendCopy(folder.at(name), contents);
    const bytes = readFileSync(folder.at(name));
    return [
      ...[secret, 'private doubt', 'lab only', 'known.csv'].map((trace) => bytes.includes(trace)),
      count(folder.at(name), 'known_sets'),
    ];
  };
  expect(await copy('all.lodestone', {})).toEqual([true, false, true, true, 1]);
  expect(await copy('some.lodestone', { analyses: [2], withoutNotes: true })).toEqual([false, false, false, false, 0]);
  await expect(records.sendCopy(folder.at('all.lodestone'))).rejects.toThrow(/already exists/);
  await expect(records.sendCopy(project, {}, { replace: true })).rejects.toThrow(/project itself/);
  await bench().workbench.openProject(folder.at('all.lodestone'));
  await expect(records.sendCopy(folder.at('all.lodestone'), {}, { replace: true })).rejects.toThrow(/is open in/);

  const { overview } = workbench.project();
  await workbench.openProject(folder.at('some.lodestone'));
  expect((await runs.verify(2)).count).toBe(0);
  await workbench.data.excludeSamples([{ sample: 'm1', reason: 'ill' }]);
  expect((await workbench.data.excludeSamples([{ sample: 'm1', reason: null }])).overview).toEqual(overview);
});

test('the commands rename, duplicate, delete, restore, rerun, note and copy', async () => {
  const { workbench, orient, project, folder } = await imported();
  await orient({ from: ['T0'] });
  await workbench.closeProject();
  const titles = (path = project) => JSON.parse(run('info', path, '--json')).analyses.map(({ title }) => title);
  run('rename', project, 'Liver');
  run('duplicate', project);
  expect(lodestone('rerun', project, '--analysis', '1').stderr).toMatch(/No arrow changed|Neither analysis/);
  run('delete', project, '--analysis', '2');
  expect([titles(), run('history', project).includes('In the bin: analysis 2')]).toEqual([
    ['Liver', 'Liver (run 2)'],
    true,
  ]);
  run('restore', project, '--analysis', '2');
  run('note', project, 'Check this', '--trait', 't1');
  run('copy', project, folder.at('copy.lodestone'), '--analyses', '2');
  expect([titles(folder.at('copy.lodestone')), run('note', folder.at('copy.lodestone'))]).toEqual([
    ['Liver (copy)'],
    expect.stringContaining('on T1'),
  ]);
  expect(lodestone('delete', project).stderr).toContain('Name one thing');
});

test('a copy has no trace of a left-out analysis, an old title, replaced labels or the tables of the user', async () => {
  const { workbench, records, results, orient, importFiles, known, folder, project } = await imported();
  const labelled = (label) => [['id', 'cage'], ...tables.traits.slice(1).map(([id], i) => [id, `${label}${i % 2}`])];
  await importFiles([folder.write('cages.csv', labelled('oldlabel'))]);
  await importFiles([folder.write('cages.csv', labelled('newlabel'))], { onConflict: 'replace' });
  for (const title of ['first title', 'binned title', 'unticked title']) await orient({ from: ['T0'], title });
  records.delete({ of: 'validation', id: await results.validate(1, { known, title: 'binned validation' }) });
  records.renameAnalysis(1, 'Kept');
  records.delete({ of: 'analysis', id: 2 });
  await workbench.closeProject();
  for (const statement of ['TABLE "my ""own""" AS SELECT \'own row\' AS a', 'UNIQUE INDEX mine ON "my ""own""" (a)'])
    sql(project, `CREATE ${statement}`);
  await workbench.openProject(project);
  const traces = [
    'first title',
    'newlabel',
    'oldlabel',
    'binned title',
    'unticked title',
    'binned validation',
    'own row',
  ];
  const left = async (contents) => {
    await records.sendCopy(folder.at('copy.lodestone'), contents, { replace: true });
    expect(run('verify', folder.at('copy.lodestone'), '--analysis', '1')).toContain('agree');
    return traces.filter((trace) => readFileSync(folder.at('copy.lodestone')).includes(trace));
  };
  expect(await left({ asItIs: true })).toEqual(traces);
  expect(await left({ analyses: [1] })).toEqual(['first title', 'newlabel']);
  expect(run('history', folder.at('copy.lodestone'))).toContain('Imported cages.csv');
  expect(await left({ analyses: [1], withoutNotes: true })).toEqual(['newlabel']);
});

test("a removed analysis's number is not given out again, and a reader is told that it is gone", async () => {
  const { records, results, orient, known, project } = await imported();
  const { id } = await orient({ from: ['T0'] });
  await results.validate(id, { known });
  const note = await records.addNote({ analysis: id }, 'Doubtful', '');
  const reader = bench();
  await reader.workbench.openProject(project);
  reader.workbench.results.result(id);
  records.delete({ of: 'note', id: note });
  records.delete({ of: 'analysis', id });
  expect(() => records.restore({ of: 'note', id: note })).toThrow(/Restore that first/);
  records.emptyBin();
  expect([(await orient({ from: ['T1'] })).id, count(project, 'known_sets')]).toEqual([2, 0]);
  expect(() => reader.workbench.results.result(id)).toThrow('Analysis 1 has been deleted.');

  const exporting = results.exportAnalysis(2, reader.folder.at('rows.csv'));
  const copy = records.duplicateAnalysis(2);
  records.delete({ of: 'analysis', id: 2 });
  await expect(exporting).rejects.toThrow(/has been deleted/);
  records.delete({ of: 'analysis', id: copy });
  records.emptyBin();
  expect((await orient({ from: ['T1'] })).id).toBe(4);
});

test('no output replaces a project, an input, an imported file or a read-only one', async () => {
  const { workbench, orient, known, files, folder, project } = await imported();
  await orient({ from: ['T0'] });
  await workbench.closeProject();
  const renamed = folder.write('renamed.csv', readFileSync(project));
  const guarded = folder.write('guarded.csv', 'kept');
  chmodSync(guarded, 0o444);
  for (const [cause, target, ...command] of [
    [/also reads/, project, 'network', project, '--heatmap'],
    [/written as CSV/, folder.write('other.lodestone', readFileSync(project)), 'network', project, '--heatmap'],
    [/is a Lodestone project/, renamed, 'export', project, '--out'],
    [/also reads/, known, 'validate', project, '--known', known, '--out'],
    [/also reads/, known, 'orient', project, '--from', `@${known}`, '--out'],
    [/was imported/, files[0], 'export', project, '--out'],
    [/read-only/, guarded, 'export', project, '--out'],
  ] as [RegExp, ...string[]][]) {
    const before = readFileSync(target);
    expect(lodestone(...command, target)).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
    expect(readFileSync(target).equals(before)).toBe(true);
  }
  expect(lodestone('export', project, '--out', `${project}/x.csv`).stderr).toContain('cannot be written');
  if (process.platform === 'win32') return;
  const long = folder.write(`${'n'.repeat(240)}.csv`, '');
  symlinkSync(long, folder.at('link.csv'));
  run('export', project, '--out', folder.at('link.csv'));
  expect(readFileSync(long, 'utf8')).toContain('source,target');
});

test('a version that was overwritten in place is not offered as a copy', async () => {
  const { workbench, records, folder, project } = await imported();
  const theirs = readFileSync(project);
  await records.addNote({ traits: ['T0'] }, 'Mine', '');
  await setTimeout(20);
  writeFileSync(project, theirs);
  expect(workbench.changedOutside().how).toBe('changed');
  await expect(records.sendCopy(folder.at('mine.lodestone'))).rejects.toThrow(/has changed this file/);
});

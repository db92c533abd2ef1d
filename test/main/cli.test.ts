import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Folder, lodestone, parseCsv, readCsv, root, run } from '../support/files.ts';
import { modularCross } from '../support/simulated.ts';

const folder = new Folder();
const project = folder.at('cross.lodestone');
afterAll(() => folder.remove());

beforeAll(() => {
  const cross = modularCross(1, 200, 12);
  cross.attributes.sex = cross.ids.map((_, i) => 'FM'[i % 2]);
  cross.markers[0].dosages[0] = NaN;
  const [genotypes, map, traits] = folder.writeTables(cross.tables());
  run('import', project, '--genotypes', genotypes, '--traits', traits, '--cross', 'f2');
  run('import', project, map);
});

test('info gives the counts as JSON', () => {
  expect(JSON.parse(run('info', project, '--json'))).toMatchObject({
    samples: 200,
    markers: 72,
    traits: 12,
    missingGenotypes: 1,
    cross: 'f2',
    analyses: [],
    notes: expect.any(Array),
  });
});

test('orient takes pairs, anchors, a subset and covariates, and export repeats its rows', () => {
  const pairs = folder.write('pairs.csv', 'Source;Target\nT0;T4\n');
  const anchors = folder.write('anchors.csv', 'trait,marker\nT0,sim1_001\nT0,sim2_001\n');
  const out = folder.at('out.csv');
  const printed = run(
    'orient',
    project,
    '--pairs',
    pairs,
    '--anchors',
    anchors,
    '--where',
    'sex=F',
    '--adjust',
    'T1',
    '--transform',
    'rank',
    '--seed',
    '7',
    '--workers',
    '1',
    '--out',
    out,
  );
  expect(printed).toBe('');
  const rows = readCsv(out);
  expect(Object.keys(rows[0]).slice(0, 13).join(' ')).toBe(
    'source target verdict n r leo_nb_oca leo_nb_cpa model_log10p path path_se source_anchors target_anchors confidence',
  );
  expect(rows.find(({ source }) => source === 'T0')).toMatchObject({
    target: 'T4',
    n: '100',
    n_adjusted: '99',
    source_anchors: 'sim1_001;sim2_001',
  });
  expect(parseCsv(run('export', project, '--analysis', '1', '--out', '-'))).toEqual(rows);
});

test('sex is adjusted for unless the user says none', () => {
  const adjustedN = (...flags) =>
    parseCsv(run('orient', project, '--from', 'T0', '--to', 'T4', '--out', '-', ...flags))[0].n_adjusted;
  expect([adjustedN(), adjustedN('--adjust', 'none')]).toEqual(['199', '200']);
});

test.each([
  [['orient', project, '--from', 'T99x'], /no trait named "T99x"/],
  [['orient', project, '--min-cor', '2'], /min-cor is not valid/],
  [['orient', project, '--min-cor', 'high'], /must be a number/],
  [['orient', project, '--transform', 'log'], /transform is not valid/],
  [['orient', project, '--where', 'sex=X'], /values are F and M/],
  [['orient', project, '--pairs', folder.at('absent.csv')], /no such file/],
  [['orient', project, '--out', folder.at('out.pdf')], /End the name in .csv, .xlsx/],
  [['orient', project, '--out', folder.at('absent/out.csv')], /cannot be written/],
  [['export', project, '--analysis', '99', '--out', '-'], /no analysis 99/],
  [['info', folder.at('absent.lodestone')], /no such project/],
  [['import', folder.at('traits.csv'), folder.at('map.csv')], /not a Lodestone project/],
])('a mistake gives a plain message and changes nothing: %#', (args, message) => {
  const before = readFileSync(project);
  const { status, stderr } = lodestone(...args);
  expect(status).toBe(1);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(readFileSync(project).equals(before)).toBe(true);
});

test.runIf(process.platform === 'linux')(
  'with no display, npm start runs the example and says where the results are',
  () => {
    const env = { ...process.env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined };
    const { status, stdout } = spawnSync(process.execPath, [join(root, 'scripts', 'tasks.ts'), 'start'], {
      env,
      encoding: 'utf8',
    });
    expect([status, stdout]).toEqual([0, expect.stringContaining('no display')]);
    const workbook = /^ +(.*\.xlsx)$/m.exec(stdout)[1];
    expect(existsSync(workbook)).toBe(true);
    rmSync(dirname(workbook), { recursive: true });
  },
);

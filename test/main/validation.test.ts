import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { range } from '../../engine/numerics/lists.ts';
import { lodestone, parseCsv, readCsv, run } from '../support/files.ts';
import { Cross } from '../support/simulated.ts';
import { bench } from '../support/workbench.ts';

/** A drives B and C drives D. `turned` makes D drive C. */
function cohort(seed, turned = false) {
  const cross = new Cross(seed, 500);
  const locus = (i) => ({ [cross.markers[9 * i + 4].name]: 0.5 });
  const [first, second] = turned ? ['D', 'C'] : ['C', 'D'];
  const loci = { C: locus(2), D: locus(3) };
  cross.add('A', locus(0)).add('B', { A: 0.6, ...locus(1) });
  cross.add(first, loci[first]).add(second, { [first]: 0.6, ...loci[second] });
  const { A, B, C, D } = cross.traits;
  return Object.assign(cross, { traits: { A, B, C, D } });
}

function twoRooms() {
  const [east, west] = [cohort(1).tables(), cohort(2, true).tables()];
  const both = (name, room = () => []) => [
    [...east[name][0], ...room('room')],
    ...east[name].slice(1).map((row) => [...row, ...room('east')]),
    ...west[name].slice(1).map(([id, ...row]) => [`w${id}`, ...row, ...room('west')]),
  ];
  return { map: east.map, genotypes: both('genotypes'), traits: both('traits', (label) => [label]) };
}

const room = (label) => [{ attribute: 'room', labels: [label] }];
const arrow = (rows, source, target) => rows.find((row) => row.source === source && row.target === target);

async function orientedEast() {
  const made = bench();
  await made.importFiles(made.folder.writeTables(twoRooms()));
  const { id } = await made.orient({ where: room('east') });
  const exported = async () => {
    await made.workbench.results.exportAnalysis(id, made.folder.at('out.csv'));
    return readCsv(made.folder.at('out.csv'));
  };
  return { ...made, id, exported };
}

test.each(['same', 'fresh'])(
  'with %s anchors, the scores are those of an analysis of the other samples',
  async (anchors) => {
    const { workbench, id, exported, orient } = await orientedEast();
    await workbench.results.validate(id, { where: room('west'), anchors });
    const rows = await exported();
    const arrows = [arrow(rows, 'A', 'B'), arrow(rows, 'C', 'D')];
    expect(arrows.map((row) => row.validation_1)).toEqual(['replicated', 'contradicted']);
    const manual = arrows.flatMap((row) =>
      ['source', 'target'].flatMap((end) =>
        row[`${end}_anchors`].split(';').map((marker) => ({ trait: row[end], marker })),
      ),
    );
    const direct = (await orient({ where: room('west'), anchors: anchors === 'same' ? manual : [] })).rows;
    for (const { source, target, validation_1_oca } of arrows)
      expect(Number(validation_1_oca)).toBeCloseTo(Number(arrow(direct, source, target).leo_nb_oca), 9);
    expect(workbench.results.validations(id).validations[0].summary).toMatchObject({
      counts: [1, 1, 0, 0],
      samples: 500,
    });
    expect(workbench.results.validations(id).validations[0].summary.chance.rate).toBeLessThan(0.2);
  },
);

test('the samples of an analysis cannot replicate it', async () => {
  const { workbench, id } = await orientedEast();
  await expect(workbench.results.validate(id, { where: room('east') })).rejects.toThrow(/sample/);
  expect(workbench.results.validations(id).validations).toEqual([]);
});

test('in another project, nearby markers stand in and an arrow that lacks a trait is untestable', async () => {
  const { workbench, id, exported } = await orientedEast();
  const [other, cross] = [bench(), cohort(3)];
  for (const marker of cross.markers) Object.assign(marker, { name: `other_${marker.name}`, cM: marker.cM + 1 });
  cross.traits = { a: cross.traits.A, b: cross.traits.B, C: cross.traits.C };
  await other.importFiles(other.folder.writeTables(cross.tables()));
  await workbench.results.validate(id, { in: other.project });
  const rows = await exported();
  expect([arrow(rows, 'A', 'B').validation_1, arrow(rows, 'C', 'D').validation_1]).toEqual([
    'replicated',
    'untestable',
  ]);
  expect(workbench.results.validations(id).validations[0].summary.notes.join()).toMatch(/nearest marker stood in/);
});

test('by command: known links are stored, reused, drawn and described', () => {
  const { folder, project } = bench();
  const cross = cohort(4);
  for (const i of range(0, 3)) cross.add(`Noise${i}`);
  run('import', project, ...folder.writeTables(cross.tables()));
  run('orient', project, '--seed', '77');
  const known = folder.write('knockouts.csv', 'regulator,target\na,b\nD,C\nA,Nowhere');
  const report = run('validate', project, '--known', known, '--curves', folder.at('curves.csv'));
  expect(report).toMatch(/Confirmed: 1\. Reversed: 1\. Not confirmed: 0\. Untested: 0\.[^]*Nowhere/);
  expect(readCsv(folder.at('curves.csv'))[0]).toMatchObject({ method: 'arrows', tp: '1', fp: '0', chance: '1' });
  expect(readFileSync(project, 'latin1')).not.toContain(folder.path);

  run('cmst', project, '--pairs', folder.write('pairs.csv', 'source,target\nA,B'));
  expect(parseCsv(run('validate', project, '--known-set', '1', '--out', '-'))).toMatchObject([
    { source: 'A', target: 'B' },
  ]);
  run('export', project, '--analysis', '1', '--overlay', '1', '--out', folder.at('methods.txt'));
  expect(readFileSync(folder.at('methods.txt'), 'utf8')).toMatch(
    /seed 77.*500 samples.*F2 intercross.*72 markers.*2 supported.*knockouts\.csv[^]*confirmed \(1\); a cross, reversed \(1\)[^]*BMC Systems Biology/,
  );
  expect(lodestone('validate', project, '--known', folder.write('x.sif', 'Xx pd Yy')).stderr).toMatch(
    /None of its regulators/,
  );
});

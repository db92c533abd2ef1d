import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { range } from '../../engine/numerics/lists.ts';
import { Random } from '../../engine/numerics/random.ts';
import { run, transposed } from '../support/files.ts';
import { bench } from '../support/workbench.ts';
import { data, femaleLiver, PAPER_ANCHORS, rowsOf } from './data.ts';

test("Insig1 -> Dhcr7 with the paper's anchors", async () => {
  const { importFiles, orient, workbench } = bench();
  await importFiles(femaleLiver());
  const pair = { from: ['Insig1'], to: ['Dhcr7'] };
  const { id, rows } = await orient({ ...pair, anchors: PAPER_ANCHORS, transform: 'none', adjust: [] });
  expect(rows[0]).toMatchObject({ source: 'Insig1', n: '133' });
  expect(['leo_nb_oca', 'leo_nb_cpa', 'path', 'path_se'].map((name) => Number(rows[0][name]).toFixed(6))).toEqual([
    '1.064316',
    '1.350037',
    '0.788758',
    '0.048664',
  ]);
  const { ocaModels } = await workbench.results.evidence(id, 0);
  expect(ocaModels.map(({ chiSquare }) => chiSquare.toFixed(6))).toEqual([
    '6.328604',
    '12.959467',
    '134.634623',
    '14.788100',
  ]);
  expect([ocaModels[0].df, ocaModels[0].rmsea.toFixed(6)]).toEqual([5, '0.044867']);

  const automatic = async (sameChromosome) =>
    Number((await orient({ ...pair, preset: 'paper', sameChromosome })).rows[0].leo_nb_oca).toFixed(2);
  expect([await automatic(true), await automatic(false)]).toEqual(['1.35', '1.00']);
});

test('with genotypes shuffled among the mice, under 0.01% of correlated pairs are supported', async () => {
  const { folder, importFiles, workbench } = bench();
  const [genotypes, ...others] = femaleLiver();
  const measured = new Set(rowsOf(others[1]).map(([id]) => id));
  const [header, ...mice] = rowsOf(genotypes).filter(([id]) => measured.has(id));
  expect(mice).toHaveLength(133);
  const shares = [];
  for (const seed of range(1, 21)) {
    const ids = new Random(seed, 'mice').shuffleInPlace(mice.map(([id]) => id));
    await workbench.closeProject();
    await importFiles([
      folder.write('shuffled.csv', [header, ...mice.map((row, i) => row.with(0, ids[i]))]),
      ...others,
    ]);
    const { counts, consideredPairs } = workbench.results.result(
      await workbench.runs.runAnalysis('orient', {}),
    ).summary;
    shares.push((100 * counts.supported) / consideredPairs);
  }
  const mean = shares.reduce((a, b) => a + b) / shares.length;
  console.log(`Supported after shuffling: mean ${mean.toFixed(4)}%, highest ${Math.max(...shares).toFixed(4)}%`);
  expect(mean).toBeLessThan(0.01);
});

test('the whole liver runs from the command line, the same in any order and on any number of workers', () => {
  const { folder } = bench();
  const random = new Random(1, 'order');
  const shuffleRows = ([header, ...rows]) => [header, ...random.shuffleInPlace(rows)];
  const reordered = femaleLiver().map((path, i) =>
    folder.write(`${i}.csv`, i === 1 ? shuffleRows(rowsOf(path)) : shuffleRows(transposed(shuffleRows(rowsOf(path))))),
  );
  const [first, second] = [femaleLiver(), reordered].map((files, i) => {
    const [project, out] = [folder.at(`${i}.lodestone`), folder.at(`edges${i}.csv`)];
    run('import', project, ...files);
    expect(JSON.parse(run('info', project, '--json'))).toMatchObject({
      markers: 1346,
      traits: 3600,
      usableSamples: 133,
      missingGenotypes: 1,
      cross: 'f2',
    });
    run('orient', project, '--workers', String(1 + 2 * i), '--out', out);
    const bytes = readFileSync(out);
    return { digest: createHash('sha256').update(bytes).digest('hex'), size: bytes.length };
  });
  expect(first.size).toBeGreaterThan(1e8);
  expect(second).toEqual(first);
});

test('both livers and the clinical traits join into one study', async () => {
  const { importFiles } = bench();
  await importFiles(femaleLiver());
  const { overview } = await importFiles([data('bxh', 'liver_male.csv.gz'), data('bxh', 'clinical.csv')]);
  expect(overview.traits).toBe(3626);
  expect(overview.attributes).toEqual([
    { name: 'sex', labels: ['F', 'M'] },
    { name: 'file', labels: ['liver_female', 'liver_male'] },
  ]);
});

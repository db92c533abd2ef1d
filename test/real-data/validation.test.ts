// What these print are the figures in docs/measurements.md and docs/paper.md.
import { expect, test } from 'vitest';
import { readCsv } from '../support/files.ts';
import { bench } from '../support/workbench.ts';
import { data, femaleLiver, knockedOut, PAPER_ANCHORS, TABLE_2, yeast } from './data.ts';

test('on yeast, every curve equals the reference, and CIT is near it', async () => {
  const { importFiles, workbench } = bench();
  await importFiles(yeast(), { cross: 'haploid' });
  const id = await workbench.runs.runAnalysis('cmst', { regulators: knockedOut(), threshold: 3.48, cit: true });
  await workbench.results.validate(id, { known: data('yeast/knockouts.csv') });
  const { curves } = workbench.results.validations(id).validations[0].summary;
  const expected = readCsv(data('yeast/expected_curves.csv'));
  const gaps = expected.map(({ scope, method, alpha, tp, fp, precision }) => {
    const ours = curves.find(
      (point) =>
        point.scope === scope.replace('cis', 'local') && point.method === method && point.threshold === Number(alpha),
    );
    const [calls, share] = [ours.truePositives - tp, ours.falsePositives - fp].map(Math.abs);
    return { method, true: calls, false: share, precision: Math.abs(ours.precision - precision) };
  });
  const worst = (isCit) =>
    ['true', 'false', 'precision'].map((what) =>
      Math.max(...gaps.filter(({ method }) => (method === 'cit') === isCit).map((gap) => gap[what])),
    );
  console.log(`${gaps.length} points; widest gaps in true, false and precision:`, worst(false), 'CIT:', worst(true));
  // Four of the reference's pairs hang on a tie between markers.
  expect(Math.max(...worst(false))).toBeLessThanOrEqual(4);
  expect(worst(true)[2]).toBeLessThan(0.03);
  expect(curves.filter(({ method, threshold }) => method === 'joint_bic' && threshold === 0.05)).toMatchObject([
    { truePositives: 67, falsePositives: 369 },
    { truePositives: 56, falsePositives: 83 },
  ]);
});

test('the female Insig1 screen is repeated in males', async () => {
  const [female, male] = [bench(), bench()];
  const [genotypes, map] = femaleLiver();
  await female.importFiles([...femaleLiver(), data('bxh/probes.csv')]);
  await male.importFiles([genotypes, map, data('bxh/liver_male.csv.gz')]);
  const { workbench, folder } = female;
  const { id } = await female.orient({
    from: ['Insig1'],
    anchors: PAPER_ANCHORS.slice(0, 2),
    transform: 'none',
    maxAnchors: 1,
  });
  await workbench.results.validate(id, { in: male.project });
  await workbench.results.validate(id, { in: male.project, preset: 'paper' });
  await workbench.results.exportAnalysis(id, folder.at('both.csv'));
  const rows = readCsv(folder.at('both.csv'))
    .filter(({ source }) => source === 'Insig1')
    .sort((a, b) => b.leo_nb_oca - a.leo_nb_oca);
  const probes = await workbench.data.matchNames('traits', TABLE_2);
  const genes = TABLE_2.flatMap((gene, i) => {
    const row = rows.find(({ target }) => probes[i].includes(target));
    return row ? [{ gene, same: row.validation_1_oca, fresh: row.validation_2_oca, status: row.validation_2 }] : [];
  });
  const summaries = workbench.results.validations(id).validations.map(({ summary }) => summary);
  console.table(genes);
  console.log(summaries.map(({ counts, chance }) => [counts, chance.rate]));
  expect(summaries.map(({ counts }) => counts)).toEqual([
    [0, 2, 98, 0],
    [12, 17, 71, 0],
  ]);
});

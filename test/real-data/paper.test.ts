// The analyses of Aten et al. (2008) on the BxH females. What they print is the table in docs/paper.md.
import { expect, test } from 'vitest';
import { bench } from '../support/workbench.ts';
import { data, femaleLiver, PAPER_ANCHORS, rowsOf, TABLE_2 } from './data.ts';

async function screenInsig1(settings, prepare = (rows) => rows) {
  const { folder, importFiles, orient, workbench } = bench();
  const [genotypes, map, liver] = femaleLiver();
  await importFiles([genotypes, map, folder.write('liver.csv', prepare(rowsOf(liver))), data('bxh', 'probes.csv')]);
  const probes = await workbench.data.matchNames('traits', TABLE_2);
  const { rows } = await orient({
    from: ['Insig1'],
    anchors: PAPER_ANCHORS.slice(0, 2),
    ...settings,
  });
  const ranked = rows
    .filter(({ source }) => source === 'Insig1')
    .map(({ target, leo_nb_oca }) => ({ target, oca: Number(leo_nb_oca) }))
    .sort((a, b) => b.oca - a.oca);
  const genes = TABLE_2.flatMap((gene, i) => {
    const rank = ranked.findIndex(({ target }) => probes[i].includes(target));
    return probes[i].length > 0 ? [{ gene, rank: rank + 1, oca: ranked[rank].oca.toFixed(2) }] : [];
  });
  const passing = ranked.filter(({ oca }) => oca > 0.3).length;
  console.log(
    `${passing} of ${ranked.length} probes pass:`,
    genes.map(({ gene, oca, rank }) => `${gene} ${oca} (${rank})`).join(', '),
  );
  return {
    genes: genes.length,
    probes: ranked.length,
    passing,
    failing: genes.filter(({ rank }) => rank > passing).map(({ gene, oca }) => `${gene} ${oca}`),
  };
}

/** The original NEO gives a missing value its trait's median. */
function filledWithMedians([header, ...mice]) {
  const typed = mice.filter(([id]) => id !== 'F2_141');
  const medians = header.map((_, column) => {
    const sorted = typed.flatMap((row) => (row[column] ? [Number(row[column])] : [])).sort((a, b) => a - b);
    return String((sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2);
  });
  return [header, ...typed.map((row) => row.map((cell, column) => cell || medians[column]))];
}

test('a screen downstream of Insig1 recovers the genes of Table 2', async () => {
  const asPublished = { transform: 'none', maxAnchors: 1 };
  const expected = { genes: 17, probes: 301, failing: ['Rdh11 0.23'] };
  expect(await screenInsig1(asPublished)).toMatchObject(expected);
  expect(await screenInsig1(asPublished, filledWithMedians)).toEqual({ ...expected, passing: 99 });
  expect((await screenInsig1({})).failing.length).toBeLessThanOrEqual(3);
});

test('Fsp27 drives the module around it, however the markers are chosen', async () => {
  const { importFiles, orient, workbench } = bench();
  await importFiles(femaleLiver());
  console.log(await workbench.data.buildModules({ around: 'Fsp27' }));
  for (const preset of ['default', 'paper']) {
    const { id, rows } = await orient({ from: ['Fsp27'], to: ['ME_Fsp27'], preset });
    const steps = await workbench.results.robustness(id, 0);
    console.log(
      preset,
      rows[0],
      steps.map(({ k, oca, cpa }) => `K=${k} OCA ${oca[0].toFixed(2)} CPA ${cpa[0].toFixed(2)}`),
    );
    expect(rows[0]).toMatchObject({ source: 'Fsp27', verdict: 'suggestive' });
    expect(steps.filter(({ oca, cpa }) => oca[0] < 0.3 || cpa[0] < 0.8)).toEqual([]);
  }
});

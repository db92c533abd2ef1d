import { expect } from '@playwright/test';
import { readCsv } from '../support/files.ts';
import { test } from './fixture.ts';

test('from a scan to the trait that drives a peak', async ({ launch, folder }) => {
  const app = await launch();
  const { page } = app;
  await app.openExample();
  await app.ask('Where do traits map?');
  await app.run('Genome scan');
  await page.getByLabel('Find a trait').fill('cholesterol');
  await page.getByRole('region', { name: 'Peaks' }).getByRole('button').first().click();
  await expect(page.getByRole('img', { name: 'LOD curve of Cholesterol' })).toBeVisible();

  await app.tab('Gene against peak').click();
  await expect(page.getByRole('img', { name: "Each gene's position against its peak" })).toBeVisible();
  await app.tab('Hotspots').click();
  await app.button('Test with 100 shuffles').click();
  await expect(page.getByText(/Chance gives up to \d+ at one locus/)).toBeVisible();
  await app.tab('Hotspots').click();
  await expect(page.getByRole('img', { name: 'Traits that map to each locus' })).toBeVisible();

  await app.tab('Peaks').click();
  await page.getByLabel('Find a trait').fill('SterolEnz1');
  await page.getByRole('region', { name: 'Peaks' }).getByRole('cell', { name: 'distant' }).first().click();
  await app.button('Mediation plot').click();
  await expect(page.getByRole('dialog').getByRole('row').nth(1)).toContainText('SterolReg');
  await page.keyboard.press('Escape');

  await app.button('Which trait drives this?').click();
  await expect(page.getByRole('main', { name: /^What drives SterolEnz1/ })).toBeVisible();
  await page.getByRole('region', { name: 'Pairs' }).getByRole('button', { name: 'SterolReg' }).click();
  await expect(app.evidence).toContainText('agree that SterolReg drives SterolEnz1');

  await app.ask('Which regulators drive targets?');
  await app.run('Causal tests of local regulators');
  await page.getByLabel('Find a trait').fill('Sterol');
  await expect.poll(() => app.edgeNames()).not.toContain('FatReg → FatEnz2');
  await app.button('Figure').click();
  await app.button('Arrange').click();
  await page.keyboard.press('Escape');
  const places = async () => (await app.drawn()).nodes.map(({ name, position }) => [name, position]).sort();
  const [x, y] = await app.placeOf('nodes', 'SterolReg');
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 40, y + 10, { steps: 4 });
  await page.mouse.up();
  const arranged = await places();
  await page.getByLabel('Find a trait').fill('Fat');
  await expect.poll(() => app.edgeNames()).toContain('FatReg → FatEnz2');
  await page.getByLabel('Find a trait').fill('Sterol');
  await expect.poll(places).toEqual(arranged);
  await page.getByLabel('Find a trait').fill('');

  await page.getByRole('region', { name: 'Pairs' }).getByRole('button').first().click();
  await expect(app.evidence.getByRole('heading', { name: 'Three methods' })).toBeVisible();
  await app.exportTo(folder.at('tests.csv'));
  expect(readCsv(folder.at('tests.csv'))).toContainEqual(
    expect.objectContaining({ source: 'FatReg', target: 'FatEnz2', call: 'causal' }),
  );
  await app.button('See the data, and try to break it…').click();
  await expect(app.button('Try to break it')).toBeVisible();
});

import { expect } from '@playwright/test';
import { readCsv, run } from '../support/files.ts';
import { modularCross } from '../support/simulated.ts';
import { test } from './fixture.ts';

test('files are previewed, a bad cell is named and mended, and a large result is explored', async ({
  launch,
  folder,
}) => {
  const tables = modularCross(1, 200, 150).tables();
  tables.traits[0][2] = '<img src=x onerror=alert(1)>';
  const paths = folder.writeTables({
    ...tables,
    traits: tables.traits.map((row, i) => (i === 4 ? row.with(1, '12*') : row)),
  });
  const app = await launch();
  await app.chooseFiles('Choose files…', paths);
  await expect(app.page.getByRole('region', { name: 'genotypes.csv' })).toContainText('200 samples, 72 markers');
  await expect(app.page.getByRole('alert')).toContainText('traits.csv, row 5, column 2');
  await expect(app.button('Create the project…')).toBeDisabled();
  folder.writeTables(tables);
  await app.button('Read again').click();
  await app.createProject(folder.at('mine.lodestone'));

  await app.ask('Orient a whole set');
  await app.run('All traits');
  await app.page.getByRole('checkbox', { name: /Suggestive/ }).check();
  await expect(app.page.getByText(/Drawing \d+ of [\d,]+ edges/)).toBeVisible();
  expect((await app.drawn()).edges.length).toBeLessThanOrEqual(20);

  await app.pick('Find a trait', '<img');
  await expect(app.evidence.getByRole('heading')).toHaveText('<img src=x onerror=alert(1)>');
  await app.button('Only this trait').click();
  await expect.poll(async () => (await app.drawn()).edges.length).toBe(10);
  await app.page.mouse.dblclick(...(await app.placeOf('nodes', '<img src=x onerror=…')));
  await expect.poll(async () => (await app.drawn()).edges.length).toBeGreaterThan(10);

  await app.button('Overview').click();
  await app.button('Next page').click();
  await expect(app.page.getByRole('navigation', { name: 'Pages' })).toContainText('51–100');
  await app.exportTo(folder.at('shown.csv'), /now in the table/);
  expect(new Set(readCsv(folder.at('shown.csv')).map(({ verdict }) => verdict))).toEqual(
    new Set(['supported', 'suggestive']),
  );
});

test('a running analysis shows progress, lets the user browse, and can be cancelled', async ({ launch, folder }) => {
  const project = folder.at('large.lodestone');
  run('import', project, ...folder.writeTables(modularCross(1, 100, 2500, 1).tables()));
  const app = await launch(project);
  await app.ask('Orient a whole set');
  await app.page.getByText('More settings').click();
  await app.page.getByLabel('Preset').selectOption('paper');
  await app.button('Run').click();
  await expect(app.page.getByText(/Orienting pairs: \d+%/)).toBeVisible();
  await app.page.getByRole('button', { name: /^Markers/ }).click();
  await expect(app.page.getByRole('cell', { name: 'sim1_001' })).toBeVisible();
  await app.button('Cancel').click();
  await expect(app.page.getByText('Cancelled. Nothing was changed.')).toBeVisible();
  expect(JSON.parse(run('info', project, '--json')).analyses).toEqual([]);
});

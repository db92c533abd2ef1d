import { expect } from '@playwright/test';
import { statSync } from 'node:fs';
import { test } from '../e2e/fixture.ts';
import { readCsv } from '../support/files.ts';
import { femaleLiver } from './data.ts';

test('the BxH female liver is imported, oriented, browsed and exported in the window', async ({ launch, folder }) => {
  const app = await launch();
  await app.chooseFiles('Choose files…', femaleLiver());
  await expect(app.page.getByRole('region', { name: 'liver_female.csv.gz' })).toContainText(
    '134 samples, 3,600 traits',
  );
  await app.createProject(folder.at('BxH.lodestone'));
  await app.ask('Orient a whole set');
  await app.run('All traits');

  const headline = await app.page.getByText(/^Of 1,6\d\d,\d{3} correlated pairs/).innerText();
  const supported = Number(/pairs, ([\d,]+) have/.exec(headline)[1].replaceAll(',', ''));
  await expect(app.rows.first()).toBeVisible();
  await app.exportTo(folder.at('supported.csv'));
  expect(readCsv(folder.at('supported.csv'))).toHaveLength(supported);
  await app.exportTo(folder.at('supported.xlsx'));
  expect(statSync(folder.at('supported.xlsx')).size).toBeGreaterThan(50 * supported);

  await app.page.getByRole('checkbox', { name: /Suggestive/ }).check();
  await expect(app.page.getByText(/Drawing \d+ of [\d,]+ edges/)).toBeVisible();
  await app.pick('Find a trait', 'Fsp27');
  await expect(app.rows.first()).toContainText('Fsp27');
  await app.rows.first().click();
  await expect(app.evidence).toContainText(/The data fit best if .*Fsp27/);
});

import { expect } from '@playwright/test';
import { run } from '../support/files.ts';
import { workbook } from '../support/formats.ts';
import { expressionCross, plantSwaps } from '../support/simulated.ts';
import { test } from './fixture.ts';

test('a workbook is reviewed, a swap is found, and an exclusion is made and undone', async ({ launch, folder }) => {
  const cross = expressionCross(1, 120, 200);
  const [swapped] = plantSwaps(cross, 1);
  const { genotypes, map, traits } = cross.tables();
  const [header, ...rows] = traits.map((row, i) => (i ? row.with(0, row[0].replace('m', 'M-')) : row));
  const book = folder.write('liver.xlsx', workbook({ About: [['Simulated']], Liver: [header, ...rows, rows[0]] }));
  const app = await launch();
  await app.chooseFiles('Choose files…', [...folder.writeTables({ genotypes, map }), book]);
  await app.page.getByRole('checkbox', { name: 'Liver' }).check();
  await expect(app.page.getByRole('alert')).toContainText(/replicates[^]*120 sample ids nearly match/);
  await app.page.getByLabel('Replicates').selectOption('mean');
  await app.page.getByRole('radio', { name: 'Yes, those ticked' }).check();
  await expect(app.page.getByRole('region', { name: 'liver.xlsx [Liver]' })).toContainText(
    'All its samples are among the genotypes',
  );
  const project = folder.at('mine.lodestone');
  await app.createProject(project);

  await app.ask('Orient a whole set');
  await expect(app.page.getByRole('dialog')).toContainText('2 samples that the checks flagged are still in use');
  await app.run('All traits');
  await app.page.getByRole('button', { name: /^Checks/ }).click();
  await expect(app.page.getByRole('row', { name: new RegExp(`^${swapped} `) })).toContainText('a likely swap');
  await app.button(`Exclude ${swapped}`).click();
  await app.page.getByLabel('Reason').fill('');
  await expect(app.button('Exclude')).toBeDisabled();
  await app.page.getByLabel('Reason').fill('Tubes exchanged');
  await app.button('Exclude').click();
  await expect(app.page.getByText('Out of date: data changed')).toBeVisible();
  expect(JSON.parse(run('info', project, '--json')).excluded).toEqual([{ sample: swapped, reason: 'Tubes exchanged' }]);

  await app.page.getByRole('button', { name: /^Samples/ }).click();
  await app.button('Excluded because').click();
  await app.page.getByRole('cell', { name: 'Tubes exchanged' }).click();
  await expect(app.page.getByRole('img', { name: 'Heterozygous, among all samples' })).toBeVisible();
  await app.button(`Bring back ${swapped}`).click();
  await expect(app.page.getByText('Out of date: data changed')).toBeHidden();

  await app.button('Close the details').click();
  await app.button('Change the cross type…').click();
  await app.page.getByLabel('Cross type').selectOption('other');
  await app.button('Apply').click();
  await expect(app.page.getByRole('banner')).toContainText('Other population');
});

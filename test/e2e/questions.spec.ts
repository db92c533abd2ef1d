import { expect } from '@playwright/test';
import { test } from './fixture.ts';

test('each of the four questions gets its answer', async ({ launch }) => {
  const app = await launch();
  await app.openExample();

  await app.ask('Does A drive B?');
  await app.pick('Trait A', 'insulin');
  await app.pick('Trait B', 'Glucose');
  await app.page.getByText('More settings').click();
  await app.page.getByLabel('Name of the analysis').fill('Does Insulin drive Glucose?');
  await app.run('Does Insulin drive Glucose?');
  await expect(app.evidence.getByRole('heading', { name: 'Glucose → Insulin' })).toBeVisible();

  await app.ask('What is upstream or downstream?');
  await app.pick('Trait', 'Cholesterol');
  await app.page.getByLabel('Samples by sex').selectOption('F');
  await app.run('Downstream of Cholesterol (sex = F)');
  await expect(app.page.getByText('Downstream of Cholesterol: 1 supported')).toBeVisible();
  await expect(app.row('Cholesterol', 'Aortic lesion')).toContainText('Supported');

  await app.ask('What is upstream or downstream?');
  await app.page.getByLabel('Look').selectOption('upstream');
  await app.page.getByLabel('Samples by sex').selectOption('');
  await app.run('Upstream of Cholesterol');
  await expect.poll(() => app.edgeNames()).toEqual(['SterolEnz1 → Cholesterol']);

  await app.ask('Which of these drive those?');
  await app.paste('Possible drivers', 'fatenz1 Droplet\nSugarEnz; Nonesuch');
  await expect(app.page.getByText('Not found: Nonesuch')).toBeVisible();
  const responders = app.page.getByRole('combobox', { name: 'Possible responders' });
  await responders.fill('Glucose');
  await app.button('Run').click();
  await expect(responders).toBeFocused();
  await responders.fill('');
  await app.paste('Possible responders', 'Body fat, Glucose, Triglycerides');
  await app.run('3 traits against 3 traits');
  await expect
    .poll(() => app.edgeNames())
    .toEqual(['Droplet → Body fat', 'FatEnz1 → Triglycerides', 'SugarEnz → Glucose']);

  await app.ask('Orient a whole set');
  await app.paste('Traits', 'SugarSensor\nSugarEnz\nGlucose\nInsulin');
  await app.run('Among 4 traits');
  await expect
    .poll(() => app.edgeNames())
    .toEqual(['Glucose → Insulin', 'SugarEnz → Glucose', 'SugarSensor → SugarEnz']);

  await app.button('Options').click();
  await app.page.getByLabel('Draw the anchors').check();
  await expect
    .poll(async () => (await app.edgeNames()).filter((name) => /^sim10_.* → SugarSensor$/.test(name)))
    .toHaveLength(1);
  await app.page.keyboard.press('Escape');
  await app.tab('Whole-network fit').click();
  await expect(app.page.getByRole('table', { name: 'Global fit' })).toContainText('3 arrows, 4 traits');
  await app.tab('Heatmap').click();
  await app.page
    .getByRole('img', { name: 'Heatmap of 4 traits' })
    .locator('g', { hasText: 'SugarEnz → Glucose' })
    .click();
  await expect(app.evidence.getByRole('heading', { name: 'SugarEnz → Glucose' })).toBeVisible();
});

test('a module is built and then oriented like any trait', async ({ launch }) => {
  const app = await launch();
  await app.openExample();
  await app.button('+ Build modules…').click();
  await app.page.getByRole('radio', { name: 'Around one trait' }).check();
  await app.pick('Trait', 'FatReg');
  await app.page.getByLabel('Least correlation').fill('0.4');
  await app.button('Build').click();
  await expect(app.page.getByText(/^ME_FatReg: 3 traits/)).toBeVisible();
  await app.button('Done').click();
  await app.ask('Does A drive B?');
  await app.pick('Trait A', 'FatReg');
  await app.pick('Trait B', 'ME_Fat');
  await app.run('Does FatReg drive ME_FatReg?');
  await expect(app.evidence.getByRole('heading', { name: 'FatReg → ME_FatReg' })).toBeVisible();
});

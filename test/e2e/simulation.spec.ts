import { expect } from '@playwright/test';
import { readCsv } from '../support/files.ts';
import { test } from './fixture.ts';

test('from planning a cross to a simulated project, filtered and explained by confidence', async ({
  launch,
  folder,
}) => {
  const app = await launch();
  const { page } = app;
  await app.button(/^Simulate it/).click();
  await page.getByLabel('Numbers of animals').fill('60, 300');
  await app.button('Run the study').click();
  await expect(page.getByText(/you need about \d+ animals/)).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole('img', { name: /^Power/ })).toBeVisible();
  await app.answerSaveDialog(folder.at('study.csv'));
  await app.button('Export the table…').click();
  await expect(page.getByText(/^Exported to/)).toBeVisible();
  const { correct } = readCsv(folder.at('study.csv')).find(({ method, n }) => method === 'supported' && n === '60');
  await expect(
    page
      .getByRole('row', { name: /^Supported/ })
      .getByRole('cell')
      .first(),
  ).toHaveText(correct);

  await page.getByLabel('What to simulate').selectOption('network');
  await page.getByLabel('Numbers of animals').fill('300');
  await page.getByLabel('Genes measured').fill('200');
  await app.answerSaveDialog(folder.at('Simulated.lodestone'));
  await app.button('Open one cross as a project…').click();
  await expect(app.rows.first()).toContainText('Confirmed', { timeout: 60_000 });
  await app.rows.first().click();
  const confidence = await app.rows.first().locator('td.confidence').innerText();
  await expect(app.evidence.getByRole('region', { name: 'Confidence' })).toContainText(confidence);
  await expect(app.evidence.getByRole('img', { name: 'Raises it' }).first()).toBeVisible();

  const expectation = page.getByText(/arrows .* expected to be false/);
  const before = await expectation.innerText();
  await page.getByRole('slider', { name: 'Least Confidence' }).fill('0.85');
  await expect(expectation).not.toHaveText(before);
  expect(Math.min(...(await app.rows.locator('td.confidence').allInnerTexts()).map(Number))).toBeGreaterThanOrEqual(
    0.85,
  );
});

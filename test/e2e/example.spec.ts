import { expect } from '@playwright/test';
import ExcelJS from 'exceljs';
import { test } from './fixture.ts';

test('from the example to its network, evidence and workbook, and back after a restart', async ({ launch, folder }) => {
  let app = await launch();
  await app.openExample();
  await expect(app.page.getByText(/have a supported direction/)).toBeVisible();
  await expect(app.page.getByRole('group', { name: 'Legend' })).toContainText('LEO.NB.OCA');
  await expect
    .poll(() => app.edgeNames())
    .toEqual(expect.arrayContaining(['SterolReg → SterolEnz1', 'Glucose → Insulin']));
  const all = (await app.drawn()).edges;
  expect(new Set(all.map(({ colour }) => colour)).size).toBeGreaterThan(8);

  await app.page.mouse.click(...(await app.placeOf('edges', 'SugarSensor → SugarEnz')));
  await expect(app.evidence.getByRole('heading', { name: 'SugarSensor → SugarEnz' })).toBeVisible();
  await expect(app.evidence).toContainText('SugarSensor raises SugarEnz');
  await expect(app.row('SugarSensor', 'SugarEnz')).toHaveAttribute('aria-selected', 'true');
  const score = await app.row('SugarSensor', 'SugarEnz').locator('td.leo_nb_oca').innerText();
  await expect(app.evidence).toContainText(`OCA ${score}`);

  await app.exportTo(folder.at('edges.xlsx'));
  const workbook = await new ExcelJS.Workbook().xlsx.readFile(folder.at('edges.xlsx'));
  const row = workbook
    .getWorksheet('Edges')
    .getSheetValues()
    .find((cells) => cells?.[1] === 'SugarSensor' && cells[2] === 'SugarEnz');
  expect([row[3], row[6].toFixed(2)]).toEqual(['supported', score]);

  await app.page.getByRole('checkbox', { name: /Suggestive/ }).check();
  await expect.poll(async () => (await app.drawn()).edges.some(({ line }) => line === 'dashed')).toBe(true);
  await app.button(/^Options/).click();
  await app.page.getByRole('slider', { name: 'Least LEO.NB.OCA' }).fill('7');
  await app.page.keyboard.press('Escape');
  await expect.poll(async () => (await app.drawn()).edges.length).toBeLessThan(all.length);
  await app.page.getByRole('columnheader', { name: 'Source' }).getByRole('button').click();
  await expect(app.rows.first()).toContainText('Cytokine');
  const [x, y] = await app.placeOf('nodes', 'SugarEnz');
  await app.page.mouse.move(x, y);
  await app.page.mouse.down();
  await app.page.mouse.move(x + 30, y + 25, { steps: 4 });
  await app.page.mouse.up();
  expect((await app.placeOf('nodes', 'SugarEnz'))[0]).toBeGreaterThan(x + 20);

  const state = async () => ({
    rows: await app.rows.allInnerTexts(),
    edges: await app.edgeNames(),
    evidence: await app.evidence.innerText(),
    nodes: Object.fromEntries(
      (await app.drawn()).nodes.map(({ name, position }) => [name, [Math.round(position.x), Math.round(position.y)]]),
    ),
  });
  const before = await state();
  await app.quit();

  app = await launch();
  await app.page.getByRole('button', { name: /^Simulated mouse cross/ }).click();
  await expect(app.page.getByRole('slider', { name: 'Least LEO.NB.OCA', includeHidden: true })).toHaveValue('7');
  await expect.poll(state).toEqual(before);
});

import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { test } from './fixture.ts';

test('known links are drawn over the network, filter it, and are still there on reopening', async ({
  launch,
  folder,
}) => {
  const app = await launch();
  await app.openExample();
  const [[a, b], [c, d]] = (await app.edgeNames()).map((name) => name.split(' → '));
  const known = folder.write('knockouts.csv', `regulator,target\n${a},${b}\n${d},${c}`);
  await app.tab('Validation').click();
  await app.button('Compare…').click();
  await app.chooseFiles('Choose a file…', [known]);
  await expect(app.page.getByRole('table', { name: 'Methods' })).toContainText('LEO.NB.OCA');
  await app.button('Show on the network').click();
  const signOf = async (name) => (await app.drawn()).edges.find((edge) => edge.name === name)?.sign;
  await expect.poll(() => signOf(`${a} → ${b}`)).toContain('✓');
  await expect.poll(() => signOf(`${c} → ${d}`)).toContain('✕');

  await app.button('Overlay').click();
  for (const status of ['Reversed', 'Not confirmed', 'Untested']) await app.page.getByLabel(status).uncheck();
  await expect(app.rows.filter({ hasText: /Supported|Suggestive/ })).toHaveCount(1);
  await expect(app.row(a, b)).toContainText('Confirmed');
  await app.quit();
  const reopened = await launch();
  await reopened.button(/^Simulated mouse cross/).click();
  await expect(reopened.row(a, b)).toContainText('Confirmed');
});

test('a drag can be undone, a saved view returns, and the figure is exported as it is arranged', async ({
  launch,
  folder,
}) => {
  const app = await launch();
  const { page } = app;
  await app.openExample();
  const positions = async () =>
    Object.fromEntries((await app.drawn()).nodes.map(({ name, position }) => [name, position]));
  const before = await positions();
  const [name] = Object.keys(before);
  const [x, y] = await app.placeOf('nodes', name);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 40, y + 15, { steps: 4 });
  await page.mouse.up();
  await expect.poll(positions).not.toEqual(before);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(positions).toEqual(before);

  await app.button('Figure').click();
  await page.getByLabel('Name of this view').fill('Figure 2');
  await app.button('Save').click();
  await page.getByLabel('Layout').selectOption('circle');
  await expect.poll(positions).not.toEqual(before);
  await app.button('Figure 2').click();
  await expect.poll(positions).toEqual(before);

  for (const format of ['svg', 'pdf', 'png']) {
    if (!(await app.button('Export the figure…').isVisible())) await app.button('Figure').click();
    await app.button('Export the figure…').click();
    await page.getByLabel('Width (mm)').fill('127');
    await app.saveFigure(folder.at(`network.${format}`));
  }
  expect(readFileSync(folder.at('network.svg'), 'utf8')).toMatch(
    new RegExp(`width="127mm"[^]*>${name}[ <][^]*>LEO.NB.OCA<`),
  );
  expect(readFileSync(folder.at('network.pdf'), 'latin1')).toMatch(/\/MediaBox \[0 0 360[. ][^]*\/ToUnicode/);
  const png = readFileSync(folder.at('network.png'));
  // Five inches at 300 dots, which PNG records as dots a metre.
  expect([png.readUInt32BE(16), png.readUInt32BE(png.indexOf('pHYs') + 4)]).toEqual([1500, 11_811]);
});

import { expect } from '@playwright/test';
import { test } from './fixture.ts';

test('anchors are edited by clicking and typing, scores follow, and the edit is kept', async ({ launch }) => {
  const app = await launch();
  await app.openExample();
  await app.row('SterolReg', 'SterolEnz1').click();
  await app.button('Edit anchors').click();
  const dialog = app.page.getByRole('dialog');
  const anchors = (trait) => dialog.getByRole('list', { name: `Anchors of ${trait}` }).getByRole('listitem');
  const score = () => dialog.getByText(/^OCA /).innerText();
  await expect(anchors('SterolReg')).toHaveText([/sim8_.*local/, /sim16_.*distant/]);
  const stored = await score();

  const clickChromosome = async (trait, chromosome) => {
    const label = await dialog
      .getByRole('img', { name: `LOD curve of ${trait}` })
      .getByText(chromosome, { exact: true })
      .last()
      .boundingBox();
    await app.page.mouse.click(label.x + label.width / 2 - 5, label.y - 40);
  };
  await clickChromosome('SterolReg', '16');
  await expect(anchors('SterolReg')).toHaveText([/sim8_.*manual/]);
  expect(await score()).not.toBe(stored);

  await clickChromosome('SterolEnz1', '8');
  await expect(anchors('SterolEnz1').last()).toContainText('sim8_');
  await expect(dialog.getByText(/share a locus/)).toBeVisible();
  await dialog.getByRole('button', { name: 'Undo my changes' }).click();
  await expect.poll(score).toBe(stored);

  await app.pick('Add a marker for SterolEnz1', 'sim5_010');
  await expect(anchors('SterolEnz1')).toHaveText([/sim13_.*manual/, /sim5_010.*manual.*weak/]);
  const edited = await score();
  await app.button('Keep as a new analysis').click();
  await expect(app.page.getByRole('main', { name: 'SterolReg and SterolEnz1, manual anchors' })).toBeVisible();
  await expect(app.evidence).toContainText(edited);
  await expect(app.evidence).toContainText('sim5_010');
});

test("an edge's models, data and stress tests can all be opened", async ({ launch }) => {
  const app = await launch();
  await app.openExample();
  await app.row('SugarSensor', 'SugarEnz').click();
  await app.button('All models').click();
  const diagrams = app.page.getByRole('img', { name: /^Path diagram/ });
  await expect(diagrams).toHaveCount(4);
  await app.page.getByRole('radio', { name: 'Anchors of SugarEnz alone' }).check();
  await expect(diagrams).toHaveCount(5);
  await expect(app.page.getByRole('table', { name: 'Fisher Z tests' })).toContainText('sim10_');

  await app.tab('See the data').click();
  await expect(app.page.getByRole('img', { name: 'SugarEnz, given SugarSensor' })).toBeVisible();
  await app.tab('Try to break it').click();
  await expect(app.page.getByRole('region', { name: 'With other samples' })).toContainText(
    'the arrow SugarSensor → SugarEnz in 100%',
  );
  await app.button('Shuffle 1,000 times').click();
  await expect(app.page.getByText('Permutation p = 0.0010')).toBeVisible();
});

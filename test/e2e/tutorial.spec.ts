// docs/tutorial.md, step by step, by keyboard alone. With LODESTONE_SCREENS set, it takes that page's pictures again.
import { expect, type Locator } from '@playwright/test';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../support/files.ts';
import { test } from './fixture.ts';

test('the tutorial can be done by keyboard alone', async ({ launch, folder }) => {
  const app = await launch();
  const { page } = app;
  const { keyboard } = page;
  await app.resize(1280, 800);
  const reach = async (control: Locator) => {
    await expect(control).toBeEnabled({ timeout: 60_000 });
    const key = await control.evaluate((own) =>
      own.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? 'Shift+Tab' : 'Tab',
    );
    for (let presses = 0; !(await control.evaluate((own) => own === document.activeElement)); presses++) {
      expect(presses, `Tab reaches ${control}`).toBeLessThan(120);
      await keyboard.press(key);
    }
  };
  const press = async (control: string | Locator, key = 'Enter') => {
    await reach(typeof control === 'string' ? app.button(control).last() : control);
    await keyboard.press(key);
  };
  const type = (control: Locator, text: string) => reach(control).then(() => keyboard.type(text));
  const arrowTo = async (reached: () => Promise<boolean>) => {
    for (let presses = 0; !(await reached()); presses++) {
      expect(presses).toBeLessThan(30);
      await keyboard.press('ArrowDown');
    }
  };
  const ask = async (question: string) => {
    await press('+ New analysis');
    await reach(page.getByRole('radiogroup', { name: 'Question' }).getByRole('radio', { checked: true }));
    await arrowTo(() => page.getByRole('radio', { name: question }).isChecked());
  };
  const choose = async (select: Locator, value: string) => {
    await reach(select);
    await arrowTo(async () => (await select.inputValue()) === value);
  };
  const pick = async (label: string, name: string) => {
    await type(page.getByRole('combobox', { name: label, exact: true }).last(), name);
    await keyboard.press('Enter');
    await expect(page.getByRole('listbox')).toBeHidden();
  };
  const picture = async (name: string) => {
    await expect(page.locator('[aria-busy=true], progress')).toHaveCount(0);
    if (process.env.LODESTONE_SCREENS)
      await page.waitForTimeout(500).then(() => page.screenshot({ path: join(root, 'docs', 'images', `${name}.png`) }));
  };
  const side = (name: RegExp) => page.getByRole('navigation', { name: 'Project' }).getByRole('button', { name });

  await test.step('1. Open the example; 2. Read an arrow', async () => {
    await press('Open the example');
    await reach(app.rows.first());
    await keyboard.press('Enter');
    await arrowTo(async () => (await app.row('Glucose', 'Insulin').getAttribute('aria-selected')) === 'true');
    await expect(app.evidence).toContainText('Glucose raises Insulin');
    await picture('example');
  });

  await test.step('3. Try to break it', async () => {
    await press('Try to break it');
    await expect(page.getByRole('region', { name: 'With other samples' })).toContainText('Glucose → Insulin');
    await picture('stress');
    await keyboard.press('Escape');
    await press('+ Add a note');
    await keyboard.type('Holds with other markers and other mice.');
    await press(app.evidence.getByRole('button', { name: 'Save' }));
    await expect(app.row('Glucose', 'Insulin').getByRole('img', { name: 'Has a note' })).toBeVisible();
  });

  await test.step('4. Ask your own question', async () => {
    await ask('What is upstream or downstream?');
    await pick('Trait', 'SterolReg');
    await choose(page.getByRole('combobox', { name: 'Samples by sex' }), 'F');
    await picture('question');
    await press('Run');
    await expect(page.getByRole('main', { name: 'Downstream of SterolReg (sex = F)' })).toBeVisible();
    await expect(app.row('SterolReg', 'SterolEnz1')).toContainText('Supported');
  });

  await test.step('5. Replicate it in the males', async () => {
    await press(app.tab('Validation'));
    await press('Replicate…');
    await press('Replicate');
    await press('Show on the network');
    await expect(app.row('SterolReg', 'SterolEnz1')).toContainText('Replicated');
    await picture('replication');
  });

  await test.step('6. Drop a mouse, and see what changes', async () => {
    await press(side(/^Samples/));
    await press('F2_001');
    await press('Exclude F2_001');
    await type(page.getByLabel('Reason'), 'Practice');
    await press('Exclude');
    await press(side(/^All traits.*Out of date/));
    await press('Run it again');
    await expect(page.getByRole('dialog', { name: 'Which arrows changed?' })).toContainText(
      /unchanged|No arrow changed/,
    );
    await keyboard.press('Escape');
  });

  await test.step('7. Export for a paper; 8. Send it to a colleague', async () => {
    await app.answerSaveDialog(folder.at('figure.svg'));
    await press('Figure');
    await press('Export the figure…');
    await picture('figure');
    await press('Export…');
    await expect(page.getByText(/^Exported to .*figure/)).toBeVisible();
    await app.answerSaveDialog(folder.at('table.xlsx'));
    await press('Export…');
    await press('Export…');
    await expect(page.getByText(/^Exported to .*table/)).toBeVisible();
    await app.answerSaveDialog(folder.at('copy.lodestone'));
    await press('Send a copy…');
    await press('Save the copy…');
    await expect(page.getByText(/^Wrote .*copy/)).toBeVisible();
  });
  for (const name of ['figure.svg', 'table.xlsx']) expect(statSync(folder.at(name)).size).toBeGreaterThan(5000);
  expect(run('note', folder.at('copy.lodestone'))).toContain('Holds with other markers');
});

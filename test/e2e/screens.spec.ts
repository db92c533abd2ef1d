// One walk through every screen and export, in a project where every name is hostile.
import { expect } from '@playwright/test';
import axe from 'axe-core';
import ExcelJS from 'exceljs';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { readCsv } from '../support/files.ts';
import { count } from '../support/projects.ts';
import { expressionCross, plantSwaps } from '../support/simulated.ts';
import type { App } from './app.ts';
import { test } from './fixture.ts';

const MARKUP = '<img src=x onerror=pwned()>';
const SQL = "'); DROP TABLE pairs;--";
const FORMULA = '=1+1';

function hostileFiles(folder) {
  const cross = expressionCross(1, 200, 120);
  cross.add(MARKUP, { sim2_005: 0.6 });
  cross.add(SQL, { [MARKUP]: 0.55, sim5_005: 0.5 });
  cross.add(FORMULA, { [MARKUP]: 0.55, sim7_005: 0.5 });
  cross.attributes[`${MARKUP}group`] = cross.ids.map((_, i) => [FORMULA + 'a', MARKUP][i % 2]);
  const [swapped] = plantSwaps(cross, 1);
  const renamed = {
    [swapped]: `${MARKUP}m`,
    m7: `${FORMULA}m`,
    sim2_005: `${MARKUP}k`,
    sim5_005: `${SQL}k`,
    sim7_005: `${FORMULA}k`,
  };
  const { traits, ...others } = cross.tables();
  const genes = [
    ['gene', 'chr', 'cM'],
    [MARKUP, '2', '20'],
    [SQL, '5', '20'],
  ];
  const tables = Object.entries({ ...others, genes, [`${FORMULA} ${SQL}`]: traits });
  return tables.map(([name, rows]) =>
    folder.write(
      `${name}.csv`,
      rows.map((row) => row.map((cell) => renamed[cell] ?? cell)),
    ),
  );
}

/** With LODESTONE_SCREENS set to a folder, it also leaves a picture of each there. */
async function inspect(page: App['page'], screen: string) {
  await expect(page.locator('[aria-busy=true], progress')).toHaveCount(0, { timeout: 60_000 });
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() =>
      (window['axe'] as typeof axe).run({ resultTypes: ['violations'] }),
    );
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const findings = serious.map(
      ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].any[0]?.message ?? ''}`,
    );
    expect.soft(findings, `${screen}, ${colorScheme}`).toEqual([]);
    if (process.env.LODESTONE_SCREENS)
      await page.screenshot({ path: join(process.env.LODESTONE_SCREENS, `${screen}, ${colorScheme}.png`) });
  }
  await expect(page.locator('[onerror]'), screen).toHaveCount(0);
}

/** The text of an XML file, which must be well formed and have no element of the names' making. */
function textOfXml(path: string) {
  const [parser, texts] = [new SaxesParser(), []];
  parser.on('opentag', ({ name }) => expect(name).not.toBe('img'));
  parser.on('text', (text) => texts.push(text));
  parser.write(readFileSync(path, 'utf8')).close();
  return texts.join('\n');
}

test('every screen passes axe, names stay text, and nothing is asked of the network', async ({
  launchWatched,
  folder,
}) => {
  test.setTimeout(400_000);
  const { app, networkCalls } = await launchWatched();
  const { page } = app;
  await app.resize(1280, 720);
  const see = (screen) => inspect(page, screen);
  const close = () => page.keyboard.press('Escape');
  const seeDialog = async (button, screen = button) => {
    await app.button(button).click();
    await see(screen);
    await close();
  };
  const seeTabs = async (of, ...tabs) => {
    for (const tab of tabs)
      await app
        .tab(tab)
        .click()
        .then(() => see(`${of}, ${tab}`));
  };
  const project = folder.at(`${FORMULA} ${SQL}.lodestone`);

  await test.step('import and data', async () => {
    await see('Welcome');
    await app.chooseFiles('Choose files…', hostileFiles(folder));
    await expect(app.button('Create the project…')).toBeEnabled();
    await see('Import');
    await app.createProject(project);
    for (const [list, name] of [
      ['Samples', 'm'],
      ['Markers', 'k'],
      ['Traits', ''],
    ]) {
      await app.go(list);
      await page.getByRole('searchbox').fill('<img');
      await app.button(MARKUP + name).click();
      await expect(page.getByRole('heading', { name: MARKUP + name, exact: true })).toBeVisible();
      await see(list);
    }
    await app.addNote(MARKUP + FORMULA, SQL);
    await app.go('Checks');
    await see('Checks');
    await seeDialog(`Exclude ${MARKUP}m`, 'Exclude');
    await seeDialog('+ Build modules…', 'Modules');
  });

  await test.step('orienting', async () => {
    await app.ask('Orient a whole set');
    await page.getByText('More settings').click();
    await page.getByLabel('Name of the analysis').fill(FORMULA + MARKUP);
    await see('New analysis');
    await app.run(FORMULA + MARKUP);
    await page.getByRole('checkbox', { name: /Suggestive/ }).check();
    await app.pick('Find a trait', '<img');
    await app.row(MARKUP, SQL).click();
    await expect(app.evidence).toContainText(`${MARKUP} raises ${SQL}`);
    await app.addNote(FORMULA, MARKUP);
    await see('Network');
    await app.button('Edit anchors').click();
    await seeTabs('Edge', 'Edit anchors', 'All models', 'See the data', 'Try to break it');
    await close();
    for (const menu of ['Options', 'Figure', 'This analysis', 'Notes', 'Export…', 'Send a copy…'])
      await seeDialog(menu);
    await seeTabs('Result', 'Heatmap', 'Whole-network fit', 'Settings and methods', 'Validation');
    await seeDialog('Replicate…');
    await app.button('Compare…').click();
    await see('Known relationships');
    await app.chooseFiles('Choose a file…', [
      folder.write(`${FORMULA}.csv`, [
        ['regulator', 'target'],
        [MARKUP, SQL],
        [MARKUP, `${FORMULA}x`],
      ]),
    ]);
    await expect(page.getByRole('table', { name: 'Methods' })).toBeVisible();
    await see('Validation, known');
    await app.button('Show on the network').click();
    await seeDialog('Overlay');
  });

  await test.step('exports', async () => {
    for (const format of ['csv', 'xlsx', 'graphml', 'txt']) await app.exportTo(folder.at(`out.${format}`));
    for (const format of ['svg', 'pdf']) {
      if (!(await app.button('Export the figure…').isVisible())) await app.button('Figure').click();
      await app.button('Export the figure…').click();
      if (format === 'svg') await see('Export a figure');
      await app.saveFigure(folder.at(`out.${format}`));
    }
    await close();
    expect(textOfXml(folder.at('out.svg'))).toContain('<img src=x');
    expect(textOfXml(folder.at('out.graphml'))).toContain(MARKUP);
    const rows = readCsv(folder.at('out.csv'));
    expect(rows.map(({ source }) => source)).toEqual(expect.arrayContaining([MARKUP, SQL, `'${FORMULA}`]));
    expect(rows.flatMap(Object.values).filter((cell) => cell.startsWith('='))).toEqual([]);
    const cells = [];
    for (const sheet of (await new ExcelJS.Workbook().xlsx.readFile(folder.at('out.xlsx'))).worksheets)
      sheet.eachRow((row) => row.eachCell((cell) => cells.push(cell.formula ? `formula ${cell.formula}` : cell.text)));
    expect(cells).toEqual(
      expect.arrayContaining([MARKUP, SQL, FORMULA, `${FORMULA}m`, `${FORMULA}k`, FORMULA + MARKUP]),
    );
    expect(cells.filter((cell) => /^formula (?!HYPERLINK\("#'?[A-Z][\w ]*'?!A\d+","[\w ]+"\)$)/.test(cell))).toEqual(
      [],
    );
  });

  await test.step('the record', async () => {
    await app.go('Checks');
    await app.button(`Exclude ${MARKUP}m`).click();
    await app.button('Exclude').click();
    await app.go(/Out of date/);
    await app.button('Run it again').click();
    await page.getByText('How the runs differ').click();
    await see('Compare');
    await close();
    await app.onAnalysis('Verify');
    await expect(page.getByRole('dialog', { name: /is verified$/ })).toBeVisible();
    await see('Verify');
    await close();
    await app.onAnalysis('Rename…');
    await see('Rename');
    await close();
    await app.onAnalysis('Delete');
    for (const view of ['All notes', 'History']) {
      await app.go(view);
      await expect(page.getByRole('main')).toContainText(MARKUP);
      await see(view);
    }
    await seeDialog('Empty the bin…');
  });

  await test.step('replication, scans and causal tests', async () => {
    await app.ask('Which of these drive those?');
    await app.pick('Possible drivers', '<img');
    await page.getByRole('combobox', { name: /^Samples by/ }).selectOption(MARKUP);
    await app.run(/<img/);
    await app.tab('Validation').click();
    await app.button('Replicate…').click();
    await app.button('Replicate').click();
    await expect(app.button('Show on the network')).toBeVisible();
    await see('Validation, replication');
    await app.ask('Where do traits map?');
    await page.getByRole('combobox', { name: /^Samples by/ }).selectOption('');
    await app.run('Genome scan');
    await page.getByLabel('Find a trait').fill('DROP');
    await page.getByRole('region', { name: 'Peaks' }).getByRole('cell', { name: 'distant' }).first().click();
    await seeTabs('Scan', 'Peaks', 'Gene against peak', 'Hotspots');
    await seeDialog('Mediation plot');
    await seeDialog('Plot by genotype');
    await app.button('Which trait drives this?').click();
    await page.getByRole('region', { name: 'Pairs' }).getByRole('button', { name: MARKUP }).click();
    await expect(app.evidence).toContainText(MARKUP);
    await seeTabs('Causal tests', ...(await page.getByRole('tab').allInnerTexts()));
  });

  await test.step('simulations, messages and the manual', async () => {
    await app.button('Simulations…').click();
    await page.getByLabel('Numbers of animals').fill('60, 100');
    await see('Simulation form');
    await app.button('Run the study').click();
    await expect(page.getByRole('img', { name: /^Power/ })).toBeVisible({ timeout: 60_000 });
    await see('Simulation results');
    await app.menu('Close Project');
    await app.chooseFiles('Open a project…', [folder.write(`${FORMULA}.lodestone`, MARKUP)]);
    await expect(page.getByRole('alert')).toContainText('not a Lodestone project');
    await see('A problem');
    await close();
    chmodSync(project, 0o444);
    await app.chooseFiles('Open a project…', [project]);
    await expect(page.getByRole('region', { name: 'Read-only' })).toBeVisible();
    await see('Read-only');

    const [manual] = await Promise.all([app.electron.waitForEvent('window'), app.button('Manual').click()]);
    await expect(manual.getByRole('img').first()).toHaveJSProperty('complete', true);
    for (const link of await manual.getByRole('navigation').getByRole('link').all()) {
      await link.click();
      await inspect(manual, `Manual, ${await link.innerText()}`);
    }
  });

  await app.quit();
  expect(count(project, 'pairs')).toBeGreaterThan(0);
  expect(networkCalls()).toEqual([]);
});

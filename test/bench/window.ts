// The main job in the real window: how long each step takes, and the longest that either process fails to respond.
import { expect } from '@playwright/test';
import { range } from '../../engine/numerics/lists.ts';
import { App } from '../e2e/app.ts';
import { median, printRow } from './report.ts';

function watchForStalls() {
  let last = performance.now();
  globalThis.longestStall = 0;
  setInterval(() => {
    globalThis.longestStall = Math.max(globalThis.longestStall, performance.now() - last);
    last = performance.now();
  }, 4);
}

function takeLongestStall() {
  const longest = globalThis.longestStall;
  globalThis.longestStall = 0;
  return longest;
}

/** In the page: from a click on a row until the frame that shows its evidence has been painted. */
async function untilEvidenceIsDrawn(row) {
  const panel = document.querySelector('[aria-label=Evidence]');
  const heading = () => panel.querySelector('h2').textContent;
  const [before, started] = [heading(), performance.now()];
  document.querySelector<HTMLElement>(`[role=grid] tbody tr:nth-child(${row})`).click();
  while (heading() === before) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - started;
}

/** A way to time steps in an open window. */
async function timing({ page, electron }: App) {
  await Promise.all([page.evaluate(watchForStalls), electron.evaluate(watchForStalls)]);
  const settled = () => page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
  async function step(name, action, restMs = 300) {
    await page.waitForTimeout(restMs);
    await Promise.all([page.evaluate(takeLongestStall), electron.evaluate(takeLongestStall)]);
    const started = performance.now();
    await action();
    await settled();
    const took = performance.now() - started;
    printRow(
      name,
      ...[took, await page.evaluate(takeLongestStall), await electron.evaluate(takeLongestStall)].map(Math.round),
    );
  }

  printRow('In the window (ms)', 'took', 'page stall', 'main stall');
  return { step, settled };
}

export async function benchWindow(folder, files, trait) {
  const app = await App.launch(folder.path);
  const { page } = app;
  await app.button('Choose files…').waitFor();
  const { step, settled } = await timing(app);
  await step('Preview the files', () => app.chooseFiles('Choose files…', files));
  await step('Create the project', () => app.createProject(folder.at('window.lodestone')));
  await app.ask('Orient a whole set');
  await step('Orient all traits', async () => {
    await app.button('Run').click();
    await page.waitForFunction(() => document.querySelector('[role=tablist]'), null, { timeout: 120_000 });
  });
  await expect(app.rows.first()).toBeVisible();
  await step('Open an edge', () => app.rows.nth(1).dispatchEvent('click'));
  await step('Open the anchor editor', () => app.button('Edit anchors').dispatchEvent('click'));
  await step('Add an anchor', () =>
    page
      .getByRole('img', { name: /^LOD curve/ })
      .first()
      .click(),
  );
  await app.button('Close').click();
  await page.getByRole('checkbox', { name: 'Suggestive' }).check();
  await settled();
  await step('Next page', () => app.button('Next page').dispatchEvent('click'));
  await step('Draw 250 edges', async () => {
    await app.button('Figure').click();
    await page.getByLabel('Draw every edge').check();
  });
  for (const layout of ['force', 'circle', 'layered'])
    await step(`Lay them out: ${layout}`, () => page.getByLabel('Layout').selectOption(layout));
  await page.getByLabel('Draw every edge').uncheck();
  await page.keyboard.press('Escape');
  await settled();
  const pairs = /of ([\d,]+)/.exec(await page.getByText(/^\d+–\d+ of /).innerText())[1];
  await step(`Export ${pairs} pairs to Excel`, () => app.exportTo(folder.at('window.xlsx'), /now in the table/));
  await step('Move the threshold', () => page.getByRole('slider').fill('0.2'));
  await step('Sort by r', () => app.button('r').dispatchEvent('click'));
  await step('Heatmap', () => app.tab('Heatmap').dispatchEvent('click'));
  await app.tab('Network').click();
  await step('Find a trait', () => app.pick('Find a trait', trait));
  await step('Export everything to CSV', () => app.exportTo(folder.at('window.csv'), /^All/));
  await app.quit();
}

/** On a project that holds a large result. */
export async function benchLargeResult(folder, project, trait) {
  const launched = performance.now();
  const app = await App.launch(folder.path, { open: [project] });
  const { page } = app;
  const sinceLaunch = async (selector) => {
    await page.waitForFunction((wanted) => document.querySelector(wanted), selector);
    return performance.now() - launched;
  };
  const usable = await sinceLaunch('nav[aria-label=Project]');
  const { step, settled } = await timing(app);
  await sinceLaunch('[role=grid] tbody tr');
  await settled();
  printRow('From launch until usable', Math.round(usable));
  printRow('Then, to the first rows and network', Math.round(performance.now() - launched - usable));
  // Clicks are made in the page, since finding a control by its role takes longer than most of these steps.
  const click = (selector) => page.evaluate((wanted) => document.querySelector(wanted).click(), selector);
  await step('Open an edge at once', () => click('[role=grid] tbody tr:nth-child(2)'), 0);
  // What the first clicks need is loaded in the background, which the rest should not be timed against.
  await page.waitForTimeout(3000);
  await step('Nothing: the cost of measuring', () => click('header h1'));
  await step('Open another, and redraw the network', () => click('[role=grid] tbody tr:nth-child(3)'));
  const waits = [];
  for (const row of range(4, 15)) {
    await page.waitForTimeout(500);
    waits.push(await page.evaluate(untilEvidenceIsDrawn, row));
  }
  printRow('Click to evidence: median, slowest', Math.round(median(waits)), Math.round(Math.max(...waits)));
  await step('Next page', () => click('[aria-label="Next page"]'));
  await step('Show the suggestive too', () => click('[aria-label="Verdicts to show"] label:nth-of-type(2) input'));
  await step('Sort by r', () => click('th.r button'));
  await step('Next page', () => click('[aria-label="Next page"]'));
  await step('Move the threshold', () => page.locator('input[type=range]').first().fill('0.3'));
  await step('Search for a trait', async () => {
    await page.locator('main input[type=search]').fill(trait);
    await page.waitForFunction(() => document.querySelector('[role=option]'));
  });
  await page.keyboard.press('Escape');
  await app.ask('Orient a whole set');
  await settled();
  await step('Run again, most of the way', async () => {
    await app.button('Run').click();
    await page.waitForFunction(() => document.querySelector('progress')?.value > 0.7, null, { timeout: 120_000 });
  });
  await step(
    'Cancel',
    async () => {
      await click('progress + button');
      await page.waitForFunction(() => !document.querySelector('progress'));
    },
    0,
  );
  await app.quit();
}

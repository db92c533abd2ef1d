import { expect } from '@playwright/test';
import { copyFileSync, readFileSync, renameSync } from 'node:fs';
import { run } from '../support/files.ts';
import { count, sql } from '../support/projects.ts';
import { modularCross } from '../support/simulated.ts';
import { test } from './fixture.ts';

function analysed(folder, traits = 60) {
  const project = folder.at('mine.lodestone');
  run('import', project, ...folder.writeTables(modularCross(1, 200, traits, 1).tables()), '--no-checks');
  run('orient', project, '--from', 'T0', '--title', 'First');
  return project;
}

test('an analysis is renamed, duplicated, deleted and brought back, and a note leads to its edge', async ({
  launch,
  folder,
}) => {
  const app = await launch(analysed(folder));
  const { page } = app;
  await app.rows.nth(2).click();
  await app.button('+ Add a note').click();
  await page.getByLabel('Note', { exact: true }).fill('Half a thought');
  const edge = await app.evidence.getByRole('heading', { level: 2 }).innerText();
  await app.rows.first().click();
  await expect(app.button('+ Add a note')).toBeVisible();
  await app.rows.nth(2).click();
  await app.evidence.getByRole('button', { name: 'Save' }).click();
  await app.rows.first().click();

  await app.onAnalysis('Rename…');
  await page.keyboard.type('Liver\n');
  await app.onAnalysis('Duplicate');
  await expect(page.getByRole('main', { name: 'Liver (copy)' })).toBeVisible();
  await app.onAnalysis('Delete');
  await expect(page.getByRole('main', { name: 'Liver', exact: true })).toBeVisible();
  await app.button('Undo').click();
  await expect(page.getByRole('main', { name: 'Liver (copy)' })).toBeVisible();

  await app.go('All notes');
  await page.getByRole('button', { name: /^the edge/ }).click();
  await expect(app.evidence.getByRole('heading', { level: 2 })).toHaveText(edge);
  await expect(app.evidence).toContainText('Half a thought');
});

test('when a sync tool replaces the file, the window says so, and both versions are kept', async ({
  launch,
  folder,
}) => {
  test.skip(process.platform === 'win32', 'Windows lets nothing replace an open file.');
  const project = analysed(folder);
  copyFileSync(project, folder.at('theirs.lodestone'));
  run('rename', folder.at('theirs.lodestone'), 'Theirs');
  const theirs = readFileSync(folder.at('theirs.lodestone'));
  const app = await launch(project);
  await app.onAnalysis('Rename…');
  await app.page.keyboard.type('Ours\n');
  await expect(app.page.getByRole('main', { name: 'Ours' })).toBeVisible();
  renameSync(folder.at('theirs.lodestone'), project);
  await expect(app.page.getByRole('region', { name: 'Read-only' })).toContainText('sync tool');
  await expect(app.button('+ New analysis')).toBeDisabled();
  await app.answerSaveDialog(folder.at('ours.lodestone'));
  await app.button('Keep my version as a copy…').click();
  await expect(app.page.getByRole('heading', { name: 'ours', exact: true })).toBeVisible();
  await expect(app.page.getByRole('main', { name: 'Ours' })).toBeVisible();
  expect(readFileSync(project).equals(theirs)).toBe(true);
});

test('running work is stopped only if the user agrees, and no dialog carries over to another project', async ({
  launch,
  folder,
}) => {
  const app = await launch(analysed(folder, 2000));
  await expect(app.rows.first()).toBeVisible();
  const answer = (response) =>
    app.electron.evaluate(({ dialog }, response) => {
      dialog.showMessageBox = (_, { message }) => ((globalThis.asked = message), Promise.resolve({ response }));
    }, response);
  await answer(0);
  await app.onAnalysis('Run again');
  await expect(app.page.getByRole('progressbar')).toBeVisible();
  await app.menu('Close Project');
  await expect.poll(() => app.electron.evaluate(() => globalThis.asked)).toContain('has not finished');
  await expect(app.page.getByRole('dialog')).toContainText('Which arrows changed?', { timeout: 60_000 });
  await app.page.keyboard.press('Escape');

  await app.go('Samples');
  await app.page.getByRole('main').getByText('m1', { exact: true }).click();
  await app.button('Exclude m1').click();
  await app.menu('Open the Example');
  await expect(app.rows.first()).toBeVisible({ timeout: 30_000 });
  await expect(app.page.getByRole('dialog')).toBeHidden();
});

test('a crashed page comes back, and an app that is killed during a run has lost nothing finished', async ({
  launch,
  folder,
}) => {
  const project = analysed(folder, 2000);
  let app = await launch(project);
  await expect(app.rows.first()).toBeVisible();
  // Playwright loses hold of a page that has crashed, so from here on it is reached through the main process.
  const inPage = (script) =>
    app.electron.evaluate(
      ({ webContents }, script) => webContents.getAllWebContents()[0].executeJavaScript(script),
      script,
    );
  await app.electron.evaluate(({ webContents }) => {
    const [contents] = webContents.getAllWebContents();
    process.kill(contents.getOSProcessId(), 'SIGKILL');
    return new Promise((resolve) => contents.once('did-finish-load', () => resolve(null)));
  });
  await expect.poll(() => inPage("document.querySelector('main').ariaLabel ?? ''").catch(String)).toBe('First');
  await inPage("void lodestone.call('runAnalysis', ['orient', { preset: 'paper' }])");
  await expect.poll(() => count(project, 'analyses WHERE summary IS NULL'), { intervals: [50] }).toBe(1);
  await app.kill();

  app = await launch(project);
  await expect(app.page.getByRole('main', { name: 'First' })).toBeVisible();
  await expect(app.button('+ New analysis')).toBeEnabled();
  expect([sql(project, 'PRAGMA integrity_check'), count(project, 'analyses')]).toEqual([[['ok']], 1]);
});

import { expect } from '@playwright/test';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test } from './fixture.ts';

test('the page has no Node, and its calls are checked', async ({ launch }) => {
  const app = await launch();
  await expect(app.button('Open the example')).toBeVisible();
  expect(await app.page.evaluate(() => [typeof require, typeof process, window.open('about:blank')])).toEqual([
    'undefined',
    'undefined',
    null,
  ]);
  const sandboxed = await app.electron.evaluate(
    ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents['getLastWebPreferences']().sandbox,
  );
  expect(sandboxed).toBe(true);
  const refusal = (...call) =>
    app.page.evaluate(async ([name, args]) => (await window['lodestone'].call(name, args)).problems[0].message, call);
  expect(await refusal('shutDown', [])).toMatch(/not allowed/);
  expect(await refusal('duplicateAnalysis', ['1; DROP TABLE pairs'])).toMatch(/not valid/);

  const [manual] = await Promise.all([app.electron.waitForEvent('window'), app.menu('Third-Party Notices')]);
  await expect(manual.locator('body')).toContainText(/cytoscape \d[^]*Permission is hereby granted/);
  expect(await manual.evaluate(() => 'lodestone' in window)).toBe(false);
});

test('a server on this computer hears nothing from the page, and the watch would have seen it', async ({
  launchWatched,
}) => {
  const heard = [];
  const server = createServer((request, response) => (heard.push(request.url), response.end())).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const address = `http://127.0.0.1:${port}`;
  const { app, networkCalls } = await launchWatched();
  await expect(app.button('Open the example')).toBeVisible();
  await app.page.evaluate(async (address) => {
    new Image().src = `${address}/image`;
    await fetch(`${address}/fetch`).catch(() => undefined);
    location.href = `${address}/navigation`;
  }, address);
  await app.electron.evaluate(async ({ net }, address) => {
    await net.fetch(`${address}/session`).catch(() => undefined);
    // Node's own sockets are beyond Electron's rules. The app has no code that opens one.
    await new Promise((resolve) => process.getBuiltinModule('http').get(`${address}/control`, resolve));
  }, address);
  app.errors.length = 0;
  await app.quit();
  server.close();
  expect(heard).toEqual(['/control']);
  if (process.platform === 'linux') expect(networkCalls()).toContainEqual(expect.stringContaining(`htons(${port})`));
});

import { app, type BrowserWindow } from 'electron';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { APP_ORIGIN, withPage } from './lockdown.ts';
import { openWindow } from './windows.ts';

let manual: BrowserWindow | undefined;

/** It has a window of its own, so that the tutorial can be followed beside the app. That window has no bridge. */
async function show(url: string): Promise<void> {
  if (!manual || manual.isDestroyed()) {
    manual = openWindow([1040, 720], [560, 360]);
    manual.removeMenu();
  }
  manual.show();
  // Closing it while it loads is no failure.
  await manual.loadURL(url).catch(() => undefined);
}

export function openManual(page = ''): Promise<void> {
  return show(`${APP_ORIGIN}/manual.html#${page}`);
}

export async function openNotices(): Promise<void> {
  const folder = app.isPackaged ? process.resourcesPath : join(import.meta.dirname, '..');
  await withPage(await readFile(join(folder, 'THIRD-PARTY-NOTICES.txt'), 'utf8'), 'txt', show);
}

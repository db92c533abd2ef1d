import { app, BrowserWindow, dialog, nativeTheme } from 'electron';
import { join, resolve } from 'node:path';
import type { Events } from '../../preload/contract.ts';
import { answerCalls } from './calls.ts';
import { APP_ORIGIN, lockDownEarly, lockDownSession } from './lockdown.ts';
import { installMenu } from './menu.ts';
import { startService } from './service.ts';

const built = join(import.meta.dirname, '..');
let window: BrowserWindow | undefined;
/** A project asked for before the page could hear of it. */
let waitingProject = projectIn(process.argv, process.cwd());

function projectIn(argv: string[], folder: string): string | undefined {
  const path = argv.slice(1).find((argument) => argument.endsWith('.lodestone'));
  return path && resolve(folder, path);
}

function send<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
  if (window && !window.isDestroyed()) window.webContents.send(`lodestone:${name}`, payload);
}

function openFromSystem(path: string | undefined): void {
  if (!window || window.webContents.isLoading()) waitingProject = path;
  else if (path) send('open', path);
  window?.show();
}

async function start(): Promise<void> {
  const service = startService({ jobsChanged: (jobs) => send('jobs', jobs) }, (error) => {
    dialog.showErrorBox('Lodestone has to close', `Finished work is saved in the project.\n\n${error.message}`);
    app.exit(1);
  });
  app.once('will-quit', (event) => {
    // Cancels running work first, so that it leaves no half-written rows or files.
    event.preventDefault();
    void service('shutDown').finally(() => app.exit());
  });

  await app.whenReady();
  lockDownSession(join(built, 'renderer'));
  installMenu((command) => send('menu', command));
  window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 1024,
    minHeight: 640,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14171c' : '#ffffff',
    webPreferences: {
      preload: join(built, 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  answerCalls(window, service);
  await window.loadURL(`${APP_ORIGIN}/index.html`);
  if (waitingProject) send('open', waitingProject);
}

// One instance only, so that two windows never write to one project.
if (app.requestSingleInstanceLock()) {
  lockDownEarly();
  app.on('second-instance', (_event, argv, folder) => openFromSystem(projectIn(argv, folder)));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    openFromSystem(path);
  });
  app.on('window-all-closed', () => app.quit());
  void start();
} else {
  app.quit();
}

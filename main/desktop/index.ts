import { app, BrowserWindow, dialog } from 'electron';
import { join, resolve } from 'node:path';
import { isProjectName } from '../../engine/words/projectNames.ts';
import type { Events, JobStatus } from '../../preload/contract.ts';
import { answerCalls } from './calls.ts';
import { mayStop } from './leaving.ts';
import { APP_ORIGIN, lockDownEarly, lockDownSession } from './lockdown.ts';
import { installMenu } from './menu.ts';
import { restoreTheme } from './preferences.ts';
import { startService } from './service.ts';
import { openWindow } from './windows.ts';

const built = join(import.meta.dirname, '..');
let window: BrowserWindow | undefined;
/** A project asked for before the page could hear of it. */
let waitingProject = projectIn(process.argv, process.cwd());

function projectIn(argv: string[], folder: string): string | undefined {
  const path = argv.slice(1).find(isProjectName);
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
  let running: JobStatus[] = [];
  const service = startService({ jobsChanged: (jobs) => send('jobs', (running = jobs)) }, (error) => {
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
  restoreTheme();
  installMenu((command) => {
    // On macOS the manual's window has this menu too.
    const focused = BrowserWindow.getFocusedWindow() ?? window;
    if (command === 'close' && focused !== window) focused!.close();
    else send('menu', command);
  });
  window = openWindow([1440, 900], [1024, 640], { preload: join(built, 'preload', 'index.cjs') });
  const mayLeave = (): Promise<boolean> => mayStop(window!, running);
  answerCalls(window, service, mayLeave);
  window.on('close', (event) => {
    if (running.every(({ isMinor }) => isMinor)) return;
    event.preventDefault();
    void mayLeave().then((may) => may && window!.destroy());
  });
  // The manual has no reason to outlive it.
  window.on('closed', () => app.quit());
  await window.loadURL(`${APP_ORIGIN}/index.html`);
  // The project and any run live on in the workbench, so a page that crashed need only be drawn again. Doing so within
  // the event itself would bring Electron down.
  window.webContents.on('render-process-gone', () => setImmediate(() => window!.isDestroyed() || window!.reload()));
  if (waitingProject) send('open', waitingProject);
}

// A project that is double-clicked opens in the window that is already there.
if (app.requestSingleInstanceLock()) {
  lockDownEarly();
  app.on('second-instance', (_event, argv, folder) => openFromSystem(projectIn(argv, folder)));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    openFromSystem(path);
  });
  void start();
} else {
  app.quit();
}

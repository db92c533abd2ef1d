import { test as base } from '@playwright/test';
import { Folder } from '../support/files.ts';
import { App } from './app.ts';
import { launchWatched } from './watch.ts';

/** Each test gets an empty folder, and can launch the app in it as often as it likes. */
export const test = base.extend<{
  folder: Folder;
  launch: (...open: string[]) => Promise<App>;
  launchWatched: () => ReturnType<typeof launchWatched>;
}>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async folder({}, use) {
    const folder = new Folder();
    await use(folder);
    folder.remove();
  },
  async launch({ folder }, use, { project }) {
    const launched: App[] = [];
    await use(async (...open) => {
      launched.push(await App.launch(folder.path, { packaged: project.name === 'packaged', open }));
      return launched.at(-1);
    });
    for (const app of launched) await app.quit();
  },
  async launchWatched({ folder }, use, { project }) {
    let watched;
    await use(async () => (watched = await launchWatched(folder, project.name === 'packaged')));
    await watched?.app.quit();
  },
});

// What the app remembers about this computer. None of it goes into a project.
import { app, nativeTheme } from 'electron';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';

const MOST_RECENT = 6;
const schema = z.object({
  recent: z.array(z.string()),
  folder: z.string().optional(),
  theme: z.enum(['system', 'light', 'dark']).optional(),
});
type Preferences = z.infer<typeof schema>;

function file(): string {
  return join(app.getPath('userData'), 'preferences.json');
}

function read(): Preferences {
  try {
    return schema.parse(JSON.parse(readFileSync(file(), 'utf8')));
  } catch {
    return { recent: [] };
  }
}

function update(change: Partial<Preferences>): void {
  try {
    writeFileSync(file(), JSON.stringify({ ...read(), ...change }));
  } catch {
    // Forgetting a recent folder must not stop a project from opening.
  }
}

export function recentProjects(): string[] {
  return read().recent.filter((path) => existsSync(path));
}

export function rememberProject(path: string): void {
  update({ recent: [...new Set([path, ...read().recent])].slice(0, MOST_RECENT) });
}

/** Where dialogs start, since by themselves they always start in Downloads. */
export function lastFolder(): string {
  return read().folder ?? app.getPath('documents');
}

export function rememberFolderOf(path: string): void {
  update({ folder: dirname(path) });
}

export function restoreTheme(): void {
  nativeTheme.themeSource = read().theme ?? 'system';
}

export function chooseTheme(theme: typeof nativeTheme.themeSource): void {
  update({ theme: (nativeTheme.themeSource = theme) });
}

/** What a window shows until its page has loaded. */
export function pageColour(): string {
  return nativeTheme.shouldUseDarkColors ? '#14171c' : '#ffffff';
}

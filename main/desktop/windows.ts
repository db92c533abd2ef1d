import { BrowserWindow, screen, type WebPreferences } from 'electron';
import { UNPRIVILEGED } from './lockdown.ts';
import { pageColour } from './preferences.ts';

type Size = [width: number, height: number];

/** No larger than the screen, where its edges and buttons would be out of reach. */
export function openWindow(size: Size, least: Size, more: WebPreferences = {}): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize;
  return new BrowserWindow({
    width: Math.min(size[0], room.width),
    height: Math.min(size[1], room.height),
    minWidth: Math.min(least[0], room.width),
    minHeight: Math.min(least[1], room.height),
    backgroundColor: pageColour(),
    webPreferences: { ...UNPRIVILEGED, ...more },
  });
}

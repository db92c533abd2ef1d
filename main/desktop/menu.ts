import { app, Menu, nativeTheme, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../../preload/contract.ts';
import { VERSION } from '../version.ts';
import { openManual, openNotices } from './manual.ts';
import { chooseTheme } from './preferences.ts';

export function installMenu(send: (command: MenuCommand) => void): void {
  const item = (label: string, command: MenuCommand, accelerator?: string): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => send(command),
  });
  const theme = (label: string, source: typeof nativeTheme.themeSource): MenuItemConstructorOptions => ({
    label,
    type: 'radio',
    checked: nativeTheme.themeSource === source,
    click: () => chooseTheme(source),
  });
  const separator = { type: 'separator' } as const;
  const mac = process.platform === 'darwin';
  app.setAboutPanelOptions({ applicationName: 'Lodestone', applicationVersion: VERSION, copyright: 'MIT licence' });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(mac ? [{ role: 'appMenu' } as const] : []),
      {
        label: '&File',
        submenu: [
          item('Open Project…', 'open', 'CmdOrCtrl+O'),
          item('Open the Example', 'example'),
          item('Import Files…', 'import', 'CmdOrCtrl+I'),
          separator,
          item('New Analysis…', 'new-analysis', 'CmdOrCtrl+N'),
          item('Simulate…', 'simulate'),
          item('Export…', 'export', 'CmdOrCtrl+E'),
          item('Send a Copy…', 'send-copy', 'CmdOrCtrl+Shift+S'),
          separator,
          item('Close Project', 'close', 'CmdOrCtrl+W'),
          ...(mac ? [] : [{ role: 'quit' } as const]),
        ],
      },
      { role: 'editMenu' },
      {
        label: '&View',
        submenu: [
          item('Find', 'find', 'CmdOrCtrl+F'),
          {
            label: 'Theme',
            submenu: [theme('Same as the System', 'system'), theme('Light', 'light'), theme('Dark', 'dark')],
          },
          separator,
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'resetZoom' },
          { role: 'togglefullscreen' },
        ],
      },
      {
        label: '&Help',
        role: 'help',
        submenu: [
          { label: 'Manual', accelerator: 'F1', click: () => void openManual() },
          { label: 'Tutorial', click: () => void openManual('tutorial') },
          { label: 'Third-Party Notices', click: () => void openNotices() },
          ...(mac ? [] : [separator, { role: 'about' } as const]),
        ],
      },
    ]),
  );
}

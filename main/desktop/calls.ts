// Answers the window. Calls that need a dialog or the user's folders are handled here; the rest go to the workbench.
import { app, clipboard, dialog, ipcMain, type BrowserWindow } from 'electron';
import { existsSync, mkdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { withoutProjectEnding } from '../../engine/words/projectNames.ts';
import { outcomeOf, UserError } from '../../engine/words/userError.ts';
import type { Calls, DesktopCalls, ProjectInfo, WorkbenchCalls } from '../../preload/contract.ts';
import { checked } from '../checked.ts';
import { callArguments } from '../requests.ts';
import { writeAtomically } from '../writeAtomically.ts';
import { figureBytes } from './figures.ts';
import { APP_ORIGIN } from './lockdown.ts';
import { openManual } from './manual.ts';
import { lastFolder, recentProjects, rememberFolderOf, rememberProject } from './preferences.ts';
import type { Service } from './service.ts';

type Handlers = {
  [Name in keyof DesktopCalls]: (
    ...args: Parameters<DesktopCalls[Name]>
  ) => ReturnType<DesktopCalls[Name]> | Promise<ReturnType<DesktopCalls[Name]>>;
};

const FILE_TYPES = {
  lodestone: 'Lodestone project',
  xlsx: 'Excel workbook',
  csv: 'CSV table',
  graphml: 'GraphML network',
  txt: 'Text',
  svg: 'SVG drawing',
  pdf: 'PDF document',
  png: 'PNG image',
};

function desktopCalls(window: BrowserWindow, service: Service, mayLeave: () => Promise<boolean>): Handlers {
  // Kept here, since a project that was replaced on disk can still be copied but no longer be asked.
  let openName = '';
  const opened = (project: ProjectInfo): ProjectInfo => {
    openName = project.name;
    rememberProject(project.path);
    return project;
  };
  const askWhereToSave = async (name: string, extension: keyof typeof FILE_TYPES): Promise<string | null> => {
    const defaultPath = join(lastFolder(), `${name.replace(/[\\/:*?"<>|]/g, '')}.${extension}`);
    const filters = [{ name: FILE_TYPES[extension], extensions: [extension] }];
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      defaultPath,
      filters,
      properties: ['showOverwriteConfirmation', 'createDirectory'],
    });
    if (canceled) return null;
    rememberFolderOf(filePath);
    if (extname(filePath).toLowerCase() === `.${extension}`) return filePath;
    // The dialog asked about replacing the name as typed, not this one.
    if (!existsSync(`${filePath}.${extension}`)) return `${filePath}.${extension}`;
    throw new UserError({
      file: `${basename(filePath)}.${extension}`,
      message: 'This file already exists.',
      remedy: 'Choose another name.',
    });
  };
  const choosePath = async (of: 'file' | 'project'): Promise<string | null> => {
    const filters = of === 'project' ? [{ name: FILE_TYPES.lodestone, extensions: ['lodestone'] }] : [];
    const { filePaths } = await dialog.showOpenDialog(window, {
      defaultPath: lastFolder(),
      filters,
      properties: ['openFile'],
    });
    return filePaths.at(0) ?? null;
  };

  return {
    recentProjects: () => recentProjects().map((path) => ({ name: withoutProjectEnding(basename(path)), path })),
    async leaveProject() {
      if (!(await mayLeave())) return false;
      await service('closeProject');
      return true;
    },
    async openExample() {
      if (!(await mayLeave())) return null;
      const folder = join(app.getPath('userData'), 'Examples');
      mkdirSync(folder, { recursive: true });
      return opened(await service('openExample', join(folder, 'Simulated mouse cross.lodestone')));
    },
    async openProject(given) {
      const path = given ?? (await choosePath('project'));
      return path && (await mayLeave()) ? opened(await service('openProject', path)) : null;
    },
    async chooseFiles() {
      const { filePaths } = await dialog.showOpenDialog(window, {
        defaultPath: lastFolder(),
        properties: ['openFile', 'multiSelections'],
      });
      if (filePaths.length > 0) rememberFolderOf(filePaths[0]);
      return filePaths;
    },
    choosePath,
    async chooseModuleList() {
      const path = await choosePath('file');
      return path ? service('readModuleList', path) : null;
    },
    async sendCopy(contents) {
      const path = await askWhereToSave(`${openName} (copy)`, 'lodestone');
      return path ? { path, bytes: await service('sendCopy', path, contents, { replace: true }) } : null;
    },
    async exportComparison(query) {
      const path = await askWhereToSave('Changed arrows', 'csv');
      if (path) await service('exportComparison', query, path);
      return path;
    },
    openManual,
    copyText: (text) => clipboard.writeText(text),
    async saveFigure(figure) {
      const path = await askWhereToSave(figure.name, figure.format);
      if (path) await writeAtomically(path, async (temporary) => writeFile(temporary, await figureBytes(figure)));
      return path;
    },
    async acceptImport() {
      if (await service('project')) return service('acceptImport');
      const path = await askWhereToSave('My cross', 'lodestone');
      return path ? opened(await service('acceptImport', path, { replace: true })) : null;
    },
    async exportSimulation() {
      const path = await askWhereToSave('Simulation study', 'csv');
      if (path) await service('exportSimulation', path);
      return path;
    },
    async openSimulation(request) {
      const path = await askWhereToSave('Simulated cross', 'lodestone');
      return path && (await mayLeave())
        ? opened(await service('createSimulation', path, request, { replace: true }))
        : null;
    },
    async exportAnalysis(id, format, options) {
      const path = await askWhereToSave(
        (await service('project'))?.analyses.find((analysis) => analysis.id === id)?.title ?? 'Results',
        format,
      );
      if (path) await service('exportAnalysis', id, path, options);
      return path;
    },
  };
}

export function answerCalls(window: BrowserWindow, service: Service, mayLeave: () => Promise<boolean>): void {
  const own = desktopCalls(window, service, mayLeave);
  ipcMain.handle('lodestone:call', ({ sender, senderFrame }, name: keyof Calls, unchecked: unknown) =>
    outcomeOf((): unknown => {
      if (sender !== window.webContents || senderFrame?.origin !== APP_ORIGIN || !Object.hasOwn(callArguments, name))
        throw new UserError('This request is not allowed.');
      const args = checked(callArguments[name], unchecked);
      return name in own
        ? Reflect.apply(own[name as keyof DesktopCalls], own, args)
        : service(name as keyof WorkbenchCalls, ...(args as []));
    }),
  );
}

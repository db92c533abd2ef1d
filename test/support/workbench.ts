import { onTestFinished } from 'vitest';
import { Workbench } from '../../main/workbench.ts';
import { Folder, readCsv, workerFile } from './files.ts';

/** A workbench and a folder that last for one test. */
export function bench(options = {}) {
  const folder = new Folder();
  const workbench = new Workbench({ workerFile, ...options });
  onTestFinished(async () => {
    await workbench.shutDown();
    folder.remove();
  });
  const project = folder.at('test.lodestone');
  return {
    folder,
    workbench,
    project,
    async importFiles(paths, options = {}) {
      await workbench.data.previewImport({ files: paths.map((path) => ({ path })), options });
      return workbench.data.acceptImport(project, { replace: true });
    },
    async orient(request = {}) {
      const id = await workbench.runs.runAnalysis('orient', request);
      await workbench.results.exportAnalysis(id, folder.at('edges.csv'));
      return { id, rows: readCsv(folder.at('edges.csv')), summary: workbench.results.result(id).summary };
    },
  };
}

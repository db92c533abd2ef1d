// Everything that a worker can be asked to do. The larger libraries load on first use, so that threads start quickly.
import { mappingTasks } from '../analyses/mapping/tasks.ts';
import { edgeTasks } from '../analyses/orient/edgeTasks.ts';
import { networkTasks } from '../analyses/orient/networkTasks.ts';
import { orientTasks } from '../analyses/orient/tasks.ts';
import { readCsvRows } from '../export/csv.ts';
import type { tableCsv } from '../export/tableExport.ts';
import type { writeTableWorkbook, writeWorkbook } from '../export/workbook.ts';
import { matchNames, readDataPage, suggestNames } from '../import/dataPage.ts';
import type { stageImport } from '../import/stage.ts';
import { stageModules } from '../modules/stage.ts';

type Input<Task extends (input: never) => unknown> = Parameters<Task>[0];

export const tasks = {
  ...orientTasks,
  ...edgeTasks,
  ...mappingTasks,
  tableCsv: async (input: Input<typeof tableCsv>) => (await import('../export/tableExport.ts')).tableCsv(input),
  writeTableWorkbook: async (input: Input<typeof writeTableWorkbook>) =>
    (await import('../export/workbook.ts')).writeTableWorkbook(input),
  ...networkTasks,
  stageModules,
  stageImport: async (input: Input<typeof stageImport>) => (await import('../import/stage.ts')).stageImport(input),
  readDataPage,
  matchNames,
  suggestNames,
  readModuleList: async (path: string) => (await import('../import/readFile.ts')).readModuleList(path),
  readCsvRows,
  writeWorkbook: async (input: Input<typeof writeWorkbook>) =>
    (await import('../export/workbook.ts')).writeWorkbook(input),
};

export type TaskName = keyof typeof tasks;
export type TaskInput<Name extends TaskName> = Input<(typeof tasks)[Name]>;
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;

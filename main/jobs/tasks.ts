// Everything that a worker can be asked to do. The larger libraries load on first use, so that threads start quickly.
import { orientTasks } from '../analyses/orient/tasks.ts';
import type { readCsvRows } from '../export/csv.ts';
import type { writeWorkbook } from '../export/workbook.ts';
import type { matchNames, readDataPage } from '../import/dataPage.ts';
import type { stageImport } from '../import/stage.ts';

type Input<Task extends (input: never) => unknown> = Parameters<Task>[0];

export const tasks = {
  ...orientTasks,
  stageImport: async (input: Input<typeof stageImport>) => (await import('../import/stage.ts')).stageImport(input),
  readDataPage: async (input: Input<typeof readDataPage>) =>
    (await import('../import/dataPage.ts')).readDataPage(input),
  matchNames: async (input: Input<typeof matchNames>) => (await import('../import/dataPage.ts')).matchNames(input),
  readCsvRows: async (input: Input<typeof readCsvRows>) => (await import('../export/csv.ts')).readCsvRows(input),
  writeWorkbook: async (input: Input<typeof writeWorkbook>) =>
    (await import('../export/workbook.ts')).writeWorkbook(input),
};

export type TaskName = keyof typeof tasks;
export type TaskInput<Name extends TaskName> = Input<(typeof tasks)[Name]>;
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;

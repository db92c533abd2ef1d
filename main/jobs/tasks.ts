// Everything that a worker can be asked to do. Only the analyses load at once, so that threads start quickly.
import { mappingTasks } from '../analyses/mapping/tasks.ts';
import { edgeTasks } from '../analyses/orient/edgeTasks.ts';
import { networkTasks } from '../analyses/orient/networkTasks.ts';
import { orientTasks } from '../analyses/orient/tasks.ts';
import { readCsvRows } from '../export/csv.ts';

type Task = (input: never) => unknown;
type Input<Own extends Task> = Parameters<Own>[0];

function onFirstUse<Name extends string, Module extends Record<Name, Task>>(
  load: () => Promise<Module>,
  ...names: Name[]
): { [Own in Name]: (input: Input<Module[Own]>) => Promise<Awaited<ReturnType<Module[Own]>>> } {
  return Object.fromEntries(names.map((name) => [name, async (input: never) => (await load())[name](input)])) as never;
}

export const tasks = {
  ...orientTasks,
  ...edgeTasks,
  ...mappingTasks,
  ...networkTasks,
  readCsvRows,
  ...onFirstUse(() => import('../export/sheetRows.ts'), 'readSheetRows'),
  ...onFirstUse(() => import('../export/graphml.ts'), 'readGraphmlEdges'),
  ...onFirstUse(() => import('../export/anchorTable.ts'), 'listAnchors'),
  ...onFirstUse(() => import('../../engine/network/layout.ts'), 'layOutNetwork'),
  ...onFirstUse(() => import('../validation/known.ts'), 'validateByKnown'),
  ...onFirstUse(
    () => import('../validation/replicationTasks.ts'),
    'prepareReplication',
    'rescoreArrows',
    'replicateByChance',
  ),
  ...onFirstUse(() => import('../simulation/tasks.ts'), 'simulateBatch', 'stageSimulation'),
  ...onFirstUse(() => import('../data/descriptions.ts'), 'describeTraits', 'describeSamples'),
  ...onFirstUse(() => import('../modules/stage.ts'), 'stageModules'),
  ...onFirstUse(() => import('../import/stage.ts'), 'stageImport'),
  ...onFirstUse(() => import('../import/readFile.ts'), 'readModuleList'),
  ...onFirstUse(() => import('../data/exclusions.ts'), 'stageExclusions'),
  ...onFirstUse(() => import('../data/checks.ts'), 'checkData'),
  ...onFirstUse(() => import('../data/page.ts'), 'readDataPage'),
  ...onFirstUse(() => import('../data/detail.ts'), 'readDataDetail'),
  ...onFirstUse(() => import('../data/names.ts'), 'matchNames', 'suggestNames', 'findTraits'),
  ...onFirstUse(() => import('../records/changes.ts'), 'findChanges'),
  ...onFirstUse(() => import('../records/differences.ts'), 'findDifferences'),
  ...onFirstUse(() => import('../project/compact.ts'), 'compactCopy'),
};

export type TaskName = keyof typeof tasks;
export type TaskInput<Name extends TaskName> = Input<(typeof tasks)[Name]>;
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;

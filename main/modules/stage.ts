import { buildModules, type ModuleRequest } from '../../engine/modules/modules.ts';
import { createSharedMemory, Workspace } from '../../engine/numerics/workspace.ts';
import { describeTables } from '../../engine/study/overview.ts';
import type { DataChange } from '../import/store.ts';
import { readProject } from '../project/connection.ts';
import { readAllData } from '../project/data.ts';

/** Eigengenes enter a project as an imported table does. */
export function stageModules({ project, request }: { project: string; request: ModuleRequest }): DataChange {
  const data = readProject(project, readAllData);
  const { study, overview } = describeTables(data.tables, data.declared, data.excluded);
  const table = buildModules(new Workspace(createSharedMemory()), study, request);
  return { ...data, tables: [table], overview: { ...overview, traits: overview.traits + table.names.length } };
}

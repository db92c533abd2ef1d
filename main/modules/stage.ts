import { buildModules, type ModuleRequest } from '../../engine/modules/modules.ts';
import { createSharedMemory, Workspace } from '../../engine/numerics/workspace.ts';
import { assembleStudy } from '../../engine/study/assemble.ts';
import type { StagedImport } from '../import/stage.ts';
import { readProject } from '../project/connection.ts';
import { currentData, readDeclaredCross, readOverview, readStoredTables } from '../project/data.ts';

/** Eigengenes enter a project as an imported table does. */
export function stageModules({ project, request }: { project: string; request: ModuleRequest }): StagedImport {
  const { tables, overview, declaredCross } = readProject(project, (db) => ({
    tables: readStoredTables(db, currentData(db).tables),
    overview: readOverview(db),
    declaredCross: readDeclaredCross(db),
  }));
  const table = buildModules(new Workspace(createSharedMemory()), assembleStudy(tables, overview.cross), request);
  const traits = overview.traits + table.names.length;
  return {
    preview: { files: [], overview: { ...overview, traits } },
    tables: [table],
    declaredCross,
    checkedAgainst: tables.length,
  };
}

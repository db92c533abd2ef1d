import { UserError } from '../../engine/words/userError.ts';
import { createProjectFile, inTransaction, type Connection } from '../project/connection.ts';
import { addTable, tableIds, writeOverview } from '../project/data.ts';
import { writeAtomically } from '../writeAtomically.ts';
import type { StagedImport } from './stage.ts';

export function storeImport(db: Connection, { preview, tables, declaredCross, checkedAgainst }: StagedImport): void {
  inTransaction(db, () => {
    if (tableIds(db).length !== checkedAgainst) {
      throw new UserError({
        message: 'Other data were added to the project meanwhile, so nothing was stored.',
        remedy: 'Try again.',
      });
    }
    for (const table of tables) addTable(db, table);
    writeOverview(db, preview.overview!, declaredCross);
  });
}

export function createProject(path: string, staged: StagedImport, replace: boolean): Promise<void> {
  const write = (temporary: string): void => {
    const db = createProjectFile(temporary);
    try {
      storeImport(db, staged);
    } finally {
      db.close();
    }
  };
  return writeAtomically(path, write, { replace });
}

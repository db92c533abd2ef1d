import type { StudyOverview } from '../../engine/study/overview.ts';
import { UserError } from '../../engine/words/userError.ts';
import { createProjectFile, inTransaction, type Connection } from '../project/connection.ts';
import { addTable, dataStamp, writeDataFacts, type ProjectData } from '../project/data.ts';
import { writeAtomically } from '../writeAtomically.ts';

/** Tables to add, and what then holds of the whole study. Its stamp is that of the data it was worked out from. */
export type DataChange = ProjectData & { overview: StudyOverview };

export function storeChange(db: Connection, change: DataChange): void {
  inTransaction(db, () => {
    if (dataStamp(db) !== change.stamp) {
      throw new UserError({
        message: 'Other data were added to the project meanwhile, or samples excluded, so nothing was stored.',
        remedy: 'Try again.',
      });
    }
    for (const table of change.tables) addTable(db, table);
    writeDataFacts(db, change);
  });
}

export function createProject(path: string, change: DataChange, replace: boolean): Promise<void> {
  const write = (temporary: string): void => {
    const db = createProjectFile(temporary);
    try {
      storeChange(db, change);
    } finally {
      db.close();
    }
  };
  return writeAtomically(path, write, { replace });
}

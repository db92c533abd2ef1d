// Makes a private copy of a project fit to send: nothing deleted, unfinished or unused stays in it.
import { isOverwritten } from '../../engine/study/overwritten.ts';
import type { CopyContents } from '../../preload/contract.ts';
import { listAnalyses, removeAnalysis, removeUnfinishedAnalyses } from './analyses.ts';
import { removeDeleted } from './bin.ts';
import { connect, inTransaction, using, type Connection } from './connection.ts';
import { currentData, readStoredTables, emptyTable } from './data.ts';
import { removeOrphanedHistory } from './history.ts';
import { checkPages, usersOwnTables } from './inspection.ts';

/** A table keeps its names, which fix the order of the samples, and loses only its values. */
function emptyOverwrittenTables(db: Connection): void {
  const ids = currentData(db).tables;
  // Reading them all also checks them, so that damage is not passed on.
  const tables = new Map(readStoredTables(db, ids).map((table, i) => [ids[i], table]));
  const versions = [ids, ...listAnalyses(db).map(({ data }) => data.tables)];
  for (const [id, table] of tables) {
    const isHidden = (version: number[]): boolean =>
      !version.includes(id) || version.some((later) => later > id && isOverwritten(table, tables.get(later)!));
    if (versions.every(isHidden)) emptyTable(db, id, table);
  }
}

export function compactCopy({ path, analyses, withoutNotes }: CopyContents & { path: string }): void {
  using(connect(path), (db) => {
    // A failure throws the whole copy away, so there is nothing to roll back to.
    db.pragma('journal_mode = MEMORY');
    db.pragma('synchronous = OFF');
    // Or the user's own tables could be dropped only in their own order.
    db.pragma('foreign_keys = OFF');
    inTransaction(db, () => {
      removeUnfinishedAnalyses(db);
      for (const { id } of listAnalyses(db)) if (analyses && !analyses.includes(id)) removeAnalysis(db, id);
      removeDeleted(db);
      if (withoutNotes) db.exec('DELETE FROM notes; DELETE FROM history');
      removeOrphanedHistory(db);
      db.exec('DELETE FROM checkpoints; DELETE FROM unfinished_runs');
      for (const table of usersOwnTables(db)) db.exec(`DROP TABLE "${table.replaceAll('"', '""')}"`);
      emptyOverwrittenTables(db);
    });
    // Rewrites every page, so that no trace of what was removed is left in free space.
    db.exec('VACUUM');
    checkPages(db);
  });
}

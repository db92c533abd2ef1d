// Deleting only marks a row, so that it can be undone on any later day. Emptying the bin is what removes it.
import { counted } from '../../engine/words/numbers.ts';
import { UserError } from '../../engine/words/userError.ts';
import type { Deletable, DeletedItem } from '../../preload/contract.ts';
import { removeAnalysis } from './analyses.ts';
import { inTransaction, type Connection } from './connection.ts';
import { recordInHistory } from './history.ts';
import { removeValidations, removeUnusedKnownSets } from './validations.ts';

const TABLES: Record<Deletable['of'], string> = { analysis: 'analyses', validation: 'validations', note: 'notes' };

export function listDeleted(db: Connection): DeletedItem[] {
  const selects = Object.entries(TABLES).map(
    ([of, table]) =>
      `SELECT '${of}' AS "of", id, ${of === 'note' ? 'text' : 'title'} AS title, deleted FROM ${table} WHERE deleted IS NOT NULL`,
  );
  return db.prepare<[], DeletedItem>(`${selects.join(' UNION ALL ')} ORDER BY deleted DESC`).all();
}

export function setDeleted(db: Connection, { of, id }: Deletable, deleted: boolean): void {
  const update = `UPDATE ${TABLES[of]} SET deleted = ? WHERE id = ? AND deleted IS ${deleted ? '' : 'NOT'} NULL
    ${of === 'analysis' ? 'AND summary IS NOT NULL' : ''} RETURNING ${of === 'note' ? "''" : 'title'}`;
  const owner = `SELECT id FROM analyses WHERE deleted IS NOT NULL AND id = (SELECT analysis FROM ${TABLES[of]} WHERE id = ?)`;
  inTransaction(db, () => {
    const binned = deleted || of === 'analysis' ? undefined : db.prepare<[number], number>(owner).pluck().get(id);
    if (binned)
      throw new UserError(`This ${of} belongs to analysis ${binned}, which is in the bin too. Restore that first.`);
    const title = db
      .prepare<[string | null, number], string>(update)
      .pluck()
      .get(deleted ? new Date().toISOString() : null, id);
    if (title === undefined) throw new UserError(`The project has no ${deleted ? '' : 'deleted '}${of} ${id}.`);
    // The history outlives a note, so it does not quote one.
    recordInHistory(db, `${deleted ? 'Deleted' : 'Restored'} ${title ? `${of} ${id}, “${title}”` : 'a note'}.`, {
      [of]: id,
    });
  });
}

export function removeDeleted(db: Connection): void {
  for (const { of, id } of listDeleted(db)) if (of === 'analysis') removeAnalysis(db, id);
  removeValidations(db, 'deleted IS NOT NULL');
  db.exec('DELETE FROM notes WHERE deleted IS NOT NULL');
  removeUnusedKnownSets(db);
}

export function emptyBin(db: Connection): void {
  const count = listDeleted(db).length;
  if (count === 0) return;
  // Otherwise the text of a note would linger in the file's free space.
  db.pragma('secure_delete = FAST');
  inTransaction(db, () => {
    removeDeleted(db);
    recordInHistory(db, `Removed ${counted(count, 'deleted item')} for good.`);
    db.pragma('incremental_vacuum');
  });
}

// What was done to a project, in sentences. Each is written in the transaction that makes it true.
import type { Deletable, HistoryEntry } from '../../preload/contract.ts';
import { VERSION } from '../version.ts';
import type { Connection } from './connection.ts';

/** A copy that lacks what a line is `about` lacks the line too. */
export function recordInHistory(
  db: Connection,
  action: string,
  about: Partial<Record<Deletable['of'], number>> = {},
): void {
  const { analysis = null, validation = null, note = null } = about;
  db.prepare('INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?)').run(
    new Date().toISOString(),
    action,
    VERSION,
    analysis,
    validation,
    note,
  );
}

/** The 0 keeps each list from being empty, which would take the lines that are about nothing too. */
export function removeOrphanedHistory(db: Connection): void {
  db.exec(`DELETE FROM history WHERE analysis NOT IN (SELECT id FROM analyses UNION SELECT 0)
    OR validation NOT IN (SELECT id FROM validations UNION SELECT 0) OR note NOT IN (SELECT id FROM notes UNION SELECT 0)`);
}

export function readHistory(db: Connection): HistoryEntry[] {
  return db
    .prepare<[], HistoryEntry>('SELECT time, action, program_version AS programVersion FROM history ORDER BY id')
    .all();
}

// What was done to a project, in sentences. Each is written in the transaction that makes it true.
import type { HistoryEntry } from '../../preload/contract.ts';
import { VERSION } from '../version.ts';
import type { Connection } from './connection.ts';

export function recordInHistory(db: Connection, action: string): void {
  db.prepare('INSERT INTO history (time, action, program_version) VALUES (?, ?, ?)').run(
    new Date().toISOString(),
    action,
    VERSION,
  );
}

export function readHistory(db: Connection): HistoryEntry[] {
  return db
    .prepare<[], HistoryEntry>('SELECT time, action, program_version AS programVersion FROM history ORDER BY id')
    .all();
}

// The finished tasks of long runs that are under way, or were interrupted.
import { inTransaction, type Connection } from './connection.ts';
import type { DataVersion } from './data.ts';

/** `key` stands for the rest, and the program's version. */
export interface Run {
  key: string;
  kind: string;
  title: string;
  settings: unknown;
  data: DataVersion;
}

export interface Checkpoint {
  task: string;
  number: number;
  result: Uint8Array;
}

export function storeCheckpoints(db: Connection, { key, kind, title, settings }: Run, checkpoints: Checkpoint[]): void {
  inTransaction(db, () => {
    db.prepare('INSERT OR IGNORE INTO unfinished_runs VALUES (?, ?, ?, ?)').run(
      key,
      kind,
      title,
      JSON.stringify(settings),
    );
    const insert = db.prepare('INSERT OR IGNORE INTO checkpoints VALUES (?, ?, ?, ?)');
    for (const { task, number, result } of checkpoints) insert.run(key, task, number, result);
  });
}

export function checkpointNumbers(db: Connection, run: string, task: string): Set<number> {
  return new Set(
    db.prepare<string[], number>('SELECT number FROM checkpoints WHERE run = ? AND task = ?').pluck().all(run, task),
  );
}

export function readCheckpoint(db: Connection, run: string, task: string, number: number): Buffer | undefined {
  const select = 'SELECT result FROM checkpoints WHERE run = ? AND task = ? AND number = ?';
  return db.prepare<[string, string, number], Buffer>(select).pluck().get(run, task, number);
}

export function listUnfinishedRuns(db: Connection): Omit<Run, 'data'>[] {
  return db
    .prepare<[], Record<'key' | 'kind' | 'title' | 'settings', string>>(
      'SELECT run AS key, kind, title, settings FROM unfinished_runs',
    )
    .all()
    .map((row) => ({ ...row, settings: JSON.parse(row.settings) as unknown }));
}

export function deleteCheckpoints(db: Connection, run: string): void {
  if (!db.prepare('SELECT 1 FROM unfinished_runs WHERE run = ?').get(run)) return;
  inTransaction(db, () => {
    for (const table of ['checkpoints', 'unfinished_runs']) db.prepare(`DELETE FROM ${table} WHERE run = ?`).run(run);
    db.pragma('incremental_vacuum');
  });
}

import Sqlite, { type Database } from 'better-sqlite3';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../engine/words/userError.ts';
import { Interruption } from '../interruption.ts';
import { checkTables, damaged } from './inspection.ts';
import { applyFormats, FORMATS } from './schema.ts';

export type Connection = Database;

/** Stands between a connection and its writes. It throws to forbid one. */
export type WriteGuard = <T>(write: () => T) => T;

/** Readers and the writer hold their locks only for moments, so they wait for one another. */
const BUSY_TIMEOUT_MS = 30_000;

const guards = new WeakMap<Connection, WriteGuard>();

export function guardWrites(db: Connection, guard: WriteGuard): void {
  guards.set(db, guard);
}

/** Otherwise the first connection does it. */
export function loadBinding(): void {
  new Sqlite(':memory:').close();
}

export function createProjectFile(path: string): Connection {
  const db = new Sqlite(path);
  db.pragma('page_size = 16384');
  // Lets a deleted or cancelled analysis give its space back.
  db.pragma('auto_vacuum = INCREMENTAL');
  applyFormats(db, FORMATS);
  return db;
}

export function checkExists(path: string): void {
  if (existsSync(path)) return;
  throw new UserError({
    file: path,
    message: 'There is no such project.',
    remedy: 'Check the name, or create it by importing files.',
  });
}

export function connect(path: string, { readonly = false } = {}): Connection {
  const db = new Sqlite(path, { readonly, fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
  try {
    // Projects arrive by e-mail, so nothing in one is trusted to run.
    db.pragma('trusted_schema = OFF');
    db.pragma('cell_size_check = ON');
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

export function sqliteCode(error: unknown): string {
  return error instanceof Sqlite.SqliteError ? error.code : '';
}

export function using<T>(db: Connection, work: (db: Connection) => T): T {
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** How workers read: through a connection of their own that cannot write, closed straight after. */
export function readProject<T>(path: string, read: (db: Connection) => T): T {
  checkExists(path);
  try {
    return using(connect(path, { readonly: true }), (db) => {
      // The file may have been replaced since it was opened.
      checkTables(db, FORMATS);
      return read(db);
    });
  } catch (error) {
    throw /^SQLITE_(CORRUPT|NOTADB)/.test(sqliteCode(error)) ? damaged(path) : error;
  }
}

/** Every write to a project goes through here. */
export function inTransaction<T>(db: Connection, work: () => T): T {
  if (db.inTransaction) return work();
  const [write, guard] = [(): T => db.transaction(work).immediate(), guards.get(db)];
  try {
    return guard ? guard(write) : write();
  } catch (error) {
    if (!guard || !/^SQLITE_(READONLY|FULL|BUSY|CANTOPEN|IOERR)/.test(sqliteCode(error))) throw error;
    const full = sqliteCode(error) === 'SQLITE_FULL';
    throw new Interruption({
      file: basename(db.name),
      message: `The project could not be written (${full ? 'the disk is full' : (error as Error).message}). Finished work is safe.`,
      remedy: full
        ? 'Make room on the disk, and try again.'
        : 'Check that the disk has room, that the file is not read-only, and that no other program has it open.',
    });
  }
}

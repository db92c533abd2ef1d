import Sqlite, { type Database } from 'better-sqlite3';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../engine/words/userError.ts';
import { APPLICATION_ID, createSchema, SCHEMA_VERSION } from './schema.ts';

export type Connection = Database;

/** Readers and the writer hold their locks only for moments, so they wait for one another. */
const BUSY_TIMEOUT_MS = 30_000;

export function createProjectFile(path: string): Connection {
  const db = new Sqlite(path);
  createSchema(db);
  return db;
}

function checkFormat(db: Connection, file: string): void {
  if (db.pragma('application_id', { simple: true }) !== APPLICATION_ID) throw new Error('foreign file');
  if (Number(db.pragma('user_version', { simple: true })) > SCHEMA_VERSION) {
    throw new UserError({
      file,
      message: 'This project was made by a newer Lodestone.',
      remedy: 'Update Lodestone to open it.',
    });
  }
}

export function openProjectFile(path: string, { readonly = false } = {}): Connection {
  const file = basename(path);
  if (!existsSync(path)) {
    throw new UserError({
      file: path,
      message: 'There is no such project.',
      remedy: 'Check the name, or create it by importing files.',
    });
  }
  let db: Connection | undefined;
  try {
    db = new Sqlite(path, { readonly, fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
    // Projects arrive by e-mail, so nothing in one is trusted to run.
    db.pragma('trusted_schema = OFF');
    db.pragma('cell_size_check = ON');
    checkFormat(db, file);
    return db;
  } catch (error) {
    db?.close();
    if (error instanceof UserError) throw error;
    throw new UserError({
      file,
      message: 'This is not a Lodestone project, or it is damaged.',
      remedy: 'Choose a .lodestone file.',
    });
  }
}

/** How workers read: through a connection of their own that cannot write, closed straight after. */
export function readProject<T>(path: string, read: (db: Connection) => T): T {
  const db = openProjectFile(path, { readonly: true });
  try {
    return read(db);
  } finally {
    db.close();
  }
}

export function inTransaction<T>(db: Connection, work: () => T): T {
  try {
    return db.transaction(work).immediate();
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError) || !/^SQLITE_(READONLY|FULL|BUSY|CANTOPEN|IOERR)/.test(error.code))
      throw error;
    throw new UserError({
      file: basename(db.name),
      message: `The project could not be written (${error.message}).`,
      remedy: 'Check that the disk has room, that the file is not read-only, and that no other program has it open.',
    });
  }
}

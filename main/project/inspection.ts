// A received file is looked over, and refused untouched, before anything in it is believed.
import Sqlite, { type Database } from 'better-sqlite3';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../engine/words/userError.ts';
import { APPLICATION_ID, applyFormats, formatOf, FORMATS, JSON_COLUMNS, type Format } from './schema.ts';

export function damaged(path: string): UserError {
  return new UserError({
    file: basename(path),
    message: 'This project is damaged or incomplete. It was left as it is.',
    remedy: 'If it is still being copied or synced, wait. Otherwise go back to an earlier copy, or ask for it again.',
  });
}

/**
 * Null for a file that is no project. Read without SQLite, which would tidy up another program's database merely by opening it. The file must not be open
 * in this process, since closing any handle to it releases SQLite's locks.
 */
export function formatInHeader(path: string): number | null {
  const header = Buffer.alloc(100);
  if (statSync(path).isFile()) {
    const handle = openSync(path, 'r');
    readSync(handle, header);
    closeSync(handle);
  }
  const isProject =
    header.toString('latin1', 0, 15) === 'SQLite format 3' && header.readUInt32BE(68) === APPLICATION_ID;
  return isProject ? header.readUInt32BE(60) : null;
}

export function checkHeader(path: string, formats: Format[]): void {
  const [file, format] = [basename(path), formatInHeader(path)];
  if (format === null)
    throw new UserError({ file, message: 'This is not a Lodestone project.', remedy: 'Choose a .lodestone file.' });
  if (format > formats.length)
    throw new UserError({
      file,
      message: 'This project was made by a newer Lodestone.',
      remedy: 'Update Lodestone to open it.',
    });
}

type Definition = Record<'name' | 'owner' | 'sql', string>;

function definitionsIn(db: Database): Definition[] {
  return db
    .prepare<[], Definition>('SELECT name, tbl_name AS owner, sql FROM sqlite_schema WHERE sql IS NOT NULL')
    .all();
}

const expected = new Map<Format | undefined, Map<string, string>>();

function definitionsOf(formats: Format[]): Map<string, string> {
  return expected.getOrInsertComputed(formats.at(-1), () => {
    const model = new Sqlite(':memory:');
    applyFormats(model, formats);
    const definitions = new Map(definitionsIn(model).map(({ name, sql }) => [name, sql]));
    model.close();
    return definitions;
  });
}

export function usersOwnTables(db: Database): string[] {
  const own = definitionsOf(FORMATS);
  return definitionsIn(db).flatMap(({ name, owner }) => (name === owner && !own.has(name) ? name : []));
}

/** The tables must be exactly those that these formats make. Plain tables of the user's own may stand beside them. */
export function checkTables(db: Database, formats: Format[]): void {
  if (formats.length === 0 || formatOf(db) !== formats.length) throw damaged(db.name);
  const [own, found] = [definitionsOf(formats), definitionsIn(db)];
  const isHarmless = ({ owner, sql }: Definition): boolean =>
    /^CREATE (TABLE|INDEX) /.test(sql) || (sql.startsWith('CREATE UNIQUE INDEX ') && !own.has(owner));
  const foreign = found.find((definition) => !own.has(definition.name) && !isHarmless(definition));
  if (foreign)
    throw new UserError({
      file: basename(db.name),
      message: `This project holds something that Lodestone did not put there ("${foreign.name.slice(0, 60)}"), so it was not opened.`,
      remedy: 'Ask for a fresh copy, or remove that view, trigger or index with the program that added it.',
    });
  if (found.filter(({ name, sql }) => own.get(name) === sql).length !== own.size) throw damaged(db.name);
}

export function checkPages(db: Database): void {
  if (db.pragma('quick_check(1)', { simple: true }) !== 'ok') throw damaged(db.name);
}

export function checkJson(db: Database): void {
  for (const [table, columns] of Object.entries(JSON_COLUMNS)) {
    const invalid = columns.map((column) => `NOT json_valid(${column})`).join(' OR ');
    if (db.prepare(`SELECT 1 FROM ${table} WHERE ${invalid}`).get()) throw damaged(db.name);
  }
}

// A project that is open: inspected, claimed if it is to be changed, and watched for changes from outside.
import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { UserError, type Problem } from '../../engine/words/userError.ts';
import type { Replacement } from '../../preload/contract.ts';
import { Interruption } from '../interruption.ts';
import { Claim, type Program } from './claim.ts';
import { checkExists, connect, guardWrites, sqliteCode, type Connection } from './connection.ts';
import { checkHeader, checkJson, checkPages, checkTables, damaged } from './inspection.ts';
import { formatOf, FORMATS, type Format } from './schema.ts';
import { upgrade } from './upgrade.ts';

export interface Opening {
  program: Program;
  /** Otherwise it is only read, and stays free for others to change. */
  toChange: boolean;
  onWait?: () => void;
  /** Throws if what the tables hold makes no sense. */
  check?: (db: Connection) => void;
  formats?: Format[];
}

type Stamp = Partial<Record<'inode' | 'size' | 'changed', bigint>>;

export function isSameFile(a: string, b: string): boolean {
  return existsSync(a) && existsSync(b) ? realpathSync.native(a) === realpathSync.native(b) : resolve(a) === resolve(b);
}

function canWrite(path: string): boolean {
  try {
    for (const needed of [path, dirname(path)]) accessSync(needed, constants.W_OK);
    // An administrator may write anything, but the mark was put there for a reason.
    return (statSync(path).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

function whyNotOpened(path: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const [file, code] = [basename(path), sqliteCode(error) || (error as NodeJS.ErrnoException).code];
  if (code === 'SQLITE_READONLY_ROLLBACK')
    return new UserError({
      file,
      message: 'A change to this project was cut short, and cannot be undone while it is read-only.',
      remedy: `Open it where it can be written, with ${file}-journal still beside it.`,
    });
  if (!/^(E[A-Z]+$|SQLITE_(BUSY|CANTOPEN|IOERR|FULL))/.test(code ?? '')) return damaged(path);
  return new UserError({
    file,
    message: `This project could not be read (${code}).`,
    remedy: 'Check that you may read it, and that no other program is using it.',
  });
}

export class ProjectFile {
  db!: Connection;
  /** Why it cannot be changed. */
  private barred: Problem | null = { message: 'The project was opened only to be read.' };
  private readonly path: string;
  private readonly claim: Claim;
  private seen: Stamp = {};

  private constructor(path: string, program: Program) {
    this.path = path;
    this.claim = new Claim(realpathSync.native(path), program);
  }

  static async open(
    path: string,
    { program, toChange, onWait, check, formats = FORMATS }: Opening,
  ): Promise<ProjectFile> {
    checkExists(path);
    const file = new ProjectFile(path, program);
    try {
      checkHeader(path, formats);
      if (toChange) await file.takeClaim(onWait);
      // Even a reader connects for writing if it may, so that SQLite can undo what a crash cut short.
      const db = (file.db = connect(path, { readonly: !canWrite(path) }));
      checkTables(db, formats.slice(0, formatOf(db)));
      checkPages(db);
      guardWrites(db, (write) => file.guarded(write));
      const isOld = formatOf(db) < formats.length;
      if (isOld && !toChange) await file.takeClaim(onWait);
      file.seen = file.stamp();
      if (isOld) await file.upgrade(formats);
      checkJson(db);
      check?.(db);
      return file;
    } catch (error) {
      file.close();
      throw whyNotOpened(path, error);
    }
  }

  /** Whether the file is no longer the one that was opened, so that nothing more may be read or written. */
  get replaced(): Replacement | null {
    const now = this.stamp();
    if (isDeepStrictEqual(now, this.seen)) return null;
    const how = now.inode === undefined ? 'moved' : now.inode === this.seen.inode ? 'changed' : 'replaced';
    return {
      how,
      file: basename(this.path),
      message: `Another program, such as a sync tool, has ${how === 'moved' ? 'moved or deleted' : how} this file. Nothing more was written to it.`,
      remedy: how === 'moved' ? 'Open it from where it is now.' : 'Open it again to see it as it is now.',
    };
  }

  get readOnly(): Problem | null {
    if (this.barred || this.claim.isHeld()) return this.barred;
    return {
      file: basename(this.path),
      message: 'The project has been opened elsewhere meanwhile, so it can only be read here.',
      remedy: 'Close it there, and open it again.',
    };
  }

  checkWritable(): void {
    const problem = this.replaced ?? this.readOnly;
    if (problem) throw new Interruption(problem);
  }

  close(): void {
    this.db?.close();
    this.claim.release();
  }

  private async takeClaim(onWait?: () => void): Promise<void> {
    const file = basename(this.path);
    const copy = 'To change it, work in a copy.';
    if (!canWrite(this.path)) {
      this.barred = { file, message: 'This file or its folder is read-only.', remedy: copy };
      return;
    }
    this.barred = await this.claim.take(onWait).then(
      (elsewhere) =>
        elsewhere === null
          ? null
          : {
              file,
              message: `The project is open in ${elsewhere}, so it can only be read here.`,
              remedy: 'Close it there, and open it again. After a crash there, wait five minutes.',
            },
      ({ code }: NodeJS.ErrnoException) => ({
        file,
        message: `The project can only be read, since ${code === 'ENOSPC' ? 'the disk is full' : `its folder cannot be written (${code})`}.`,
        remedy: code === 'ENOSPC' ? 'Make room on the disk, and open it again.' : copy,
      }),
    );
  }

  private async upgrade(formats: Format[]): Promise<void> {
    if (this.barred)
      throw new UserError({
        file: basename(this.path),
        message: 'This project is from an earlier Lodestone, and cannot be upgraded while it is read-only or in use.',
        remedy: 'Copy the file to a folder of your own, and open the copy.',
      });
    await upgrade(this.db, formats).catch((error: Error) => {
      throw new UserError({
        file: basename(this.path),
        message: `This project is from an earlier Lodestone, and could not be upgraded. It was left as it is. ${error.message}`,
      });
    });
  }

  private guarded<T>(write: () => T): T {
    this.checkWritable();
    try {
      return write();
    } finally {
      this.seen = this.stamp();
    }
  }

  /** A reader expects the writer's changes, which SQLite keeps consistent. The writer expects none but its own. */
  private stamp(): Stamp {
    const now = statSync(this.path, { bigint: true, throwIfNoEntry: false });
    return { inode: now?.ino, ...(!this.barred && { size: now?.size, changed: now?.mtimeNs }) };
  }
}

import { randomUUID } from 'node:crypto';
import { access, constants, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../engine/words/userError.ts';
import { isRunning } from './processes.ts';

const UNWRITABLE = 'Check that its folder exists and has room, and close it if another program has it open.';

/** Fails early, before long work whose result would have nowhere to go. */
export async function checkWritable(path: string): Promise<void> {
  const allowed = await access(dirname(path), constants.W_OK).then(
    () => true,
    () => false,
  );
  const isFolder = await stat(path).then(
    (found) => found.isDirectory(),
    () => false,
  );
  if (!allowed || isFolder)
    throw new UserError({ file: path, message: 'This file cannot be written.', remedy: UNWRITABLE });
}

/** Removes what killed programs had written towards this file. */
async function removeAbandonedParts(path: string): Promise<void> {
  for (const name of await readdir(dirname(path))) {
    const [, target, pid] = /^\.(.+)\.(\d+)-[\da-f]{8}\.part(-journal)?$/.exec(name) ?? [];
    if (target === basename(path) && !isRunning(Number(pid))) await rm(join(dirname(path), name), { force: true });
  }
}

/** Writes beside the target and then renames, so that a failure or a crash never leaves half a file in its place. */
export async function writeAtomically(path: string, write: (temporary: string) => void | Promise<void>): Promise<void> {
  await checkWritable(path);
  const temporary = join(dirname(path), `.${basename(path)}.${process.pid}-${randomUUID().slice(0, 8)}.part`);
  try {
    await write(temporary);
    const handle = await open(temporary, 'r+');
    await handle.sync().finally(() => handle.close());
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    const code = error instanceof Error && 'code' in error ? String(error.code) : '';
    if (!/^(E[A-Z]+|SQLITE_(FULL|IOERR|CANTOPEN)\w*)$/.test(code)) throw error;
    const cause = /^(ENOSPC|EDQUOT|SQLITE_FULL)$/.test(code) ? 'the disk is full' : code;
    throw new UserError({ file: path, message: `This file could not be written (${cause}).`, remedy: UNWRITABLE });
  }
  // The file is written, so a folder that cannot be listed is no failure.
  await removeAbandonedParts(path).catch(() => undefined);
}

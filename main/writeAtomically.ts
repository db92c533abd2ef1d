import { randomUUID } from 'node:crypto';
import { access, constants, open, readdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../engine/words/userError.ts';
import { isRunning } from './processes.ts';
import { formatInHeader } from './project/inspection.ts';

const UNWRITABLE = 'Check that its folder exists and has room, and close it if another program has it open.';

/** Fails early, before long work whose result would have nowhere to go. Only a project may replace a project. */
export async function checkWritable(path: string, { isProject = false } = {}): Promise<void> {
  const refuse = (message: string, remedy: string): never => {
    throw new UserError({ file: path, message, remedy });
  };
  const found = await access(dirname(path), constants.W_OK)
    .then(() => stat(path))
    .catch(({ code, syscall }: NodeJS.ErrnoException) =>
      code === 'ENOENT' && syscall === 'stat'
        ? undefined
        : refuse('This file cannot be written.', code === 'ENAMETOOLONG' ? 'Choose a shorter name.' : UNWRITABLE),
    );
  if (!found) return;
  if (!found.isFile()) refuse('This file cannot be written.', 'Choose another name.');
  // Renaming over it would succeed whatever its own permissions.
  if ((found.mode & 0o222) === 0) refuse('This file is read-only.', 'Choose another name.');
  if (!isProject && formatInHeader(path) !== null) refuse('This file is a Lodestone project.', 'Choose another name.');
}

/** Short enough to leave room for what is added to it. */
function stemOfParts(path: string): string {
  return [...basename(path)].slice(0, 50).join('');
}

/** Removes what killed programs had written towards this file. */
async function removeAbandonedParts(path: string): Promise<void> {
  for (const name of await readdir(dirname(path))) {
    const [, stem, pid] = /^\.(.+)\.(\d+)-[\da-f]{8}\.part(-journal)?$/.exec(name) ?? [];
    if (stem === stemOfParts(path) && !isRunning(Number(pid))) await rm(join(dirname(path), name), { force: true });
  }
}

/** Writes beside the target and then renames, so that a failure or a crash never leaves half a file in its place. */
export async function writeAtomically(
  path: string,
  write: (temporary: string) => void | Promise<void>,
  kind: { isProject?: boolean } = {},
): Promise<void> {
  await checkWritable(path, kind);
  const target = await realpath(path).catch(() => path);
  const temporary = join(dirname(target), `.${stemOfParts(target)}.${process.pid}-${randomUUID().slice(0, 8)}.part`);
  try {
    await write(temporary);
    const handle = await open(temporary, 'r+');
    await handle.sync().finally(() => handle.close());
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    const code = error instanceof Error && 'code' in error ? String(error.code) : '';
    if (!/^(E[A-Z]+|SQLITE_(FULL|IOERR|CANTOPEN)\w*)$/.test(code)) throw error;
    const cause = /^(ENOSPC|EDQUOT|SQLITE_FULL)$/.test(code) ? 'the disk is full' : code;
    throw new UserError({ file: path, message: `This file could not be written (${cause}).`, remedy: UNWRITABLE });
  }
  // The file is written, so a folder that cannot be listed is no failure.
  await removeAbandonedParts(target).catch(() => undefined);
}

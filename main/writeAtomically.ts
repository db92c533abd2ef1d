import { randomUUID } from 'node:crypto';
import { access, constants, open, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../engine/words/userError.ts';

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

/** Writes beside the target and then renames, so that a failure or a crash never leaves half a file in its place. */
export async function writeAtomically(
  path: string,
  write: (temporary: string) => void | Promise<void>,
  { replace = true } = {},
): Promise<void> {
  await checkWritable(path);
  const temporary = join(dirname(path), `.${basename(path)}.${randomUUID().slice(0, 8)}.part`);
  try {
    await write(temporary);
    const handle = await open(temporary, 'r+');
    await handle.sync().finally(() => handle.close());
    // Claiming the name fails if another program has made the file meanwhile.
    if (!replace) await (await open(path, 'wx')).close();
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    if (!(error instanceof Error && 'syscall' in error && 'code' in error)) throw error;
    throw new UserError({
      file: path,
      message: `This file could not be written (${String(error.code)}).`,
      remedy: UNWRITABLE,
    });
  }
}

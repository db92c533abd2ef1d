import { existsSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../engine/words/userError.ts';
import { checkWritable, writeAtomically } from '../writeAtomically.ts';
import { Claim, type Program } from './claim.ts';

export interface Creating {
  program: Program;
  /** Whether the user has agreed to lose a file of that name. */
  replace: boolean;
}

/** Puts a whole project at `path`, unless one is open there. `write` makes it under another name. */
export async function writeProjectFile(
  path: string,
  { replace, program }: Creating,
  write: (temporary: string) => void | Promise<void>,
): Promise<void> {
  await checkWritable(path, { isProject: true });
  const refuse = (message: string): never => {
    throw new UserError({ file: path, message, remedy: 'Choose another name.' });
  };
  const checkFree = (): void => void (!replace && existsSync(path) && refuse('This file already exists.'));
  checkFree();
  const real = existsSync(path) ? realpathSync.native(path) : join(realpathSync.native(dirname(path)), basename(path));
  const claim = new Claim(real, program);
  try {
    await writeAtomically(
      real,
      async (temporary) => {
        const elsewhere = await claim.take();
        // Another command may have had its turn meanwhile.
        checkFree();
        if (elsewhere) refuse(`A project of this name is open in ${elsewhere}.`);
        await write(temporary);
        // A crash's journal belongs to the file that had this name, and SQLite would play it into the new one.
        await rm(`${real}-journal`, { force: true });
      },
      { isProject: true },
    );
  } finally {
    claim.release();
  }
}

import { writeFile } from 'node:fs/promises';
import { UserError } from '../../engine/words/userError.ts';
import { checkWritable, writeAtomically } from '../writeAtomically.ts';

export async function checkCsvPath(file: string): Promise<void> {
  if (!/\.csv$/i.test(file))
    throw new UserError({ file, message: 'This table is written as CSV.', remedy: 'End the name in .csv.' });
  await checkWritable(file);
}

export async function writeCsv(file: string, text: string): Promise<void> {
  await checkCsvPath(file);
  await writeAtomically(file, (temporary) => writeFile(temporary, text));
}

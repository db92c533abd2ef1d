// How much one file may hold. docs/importing.md lists these.
import { formatCount } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';

/** Unpacked. A table is held in memory, whereas VCF, GTF and a workbook's XML shed most of their text as they are read. */
export const LARGEST_TABLE_BYTES = 1e9;
export const LARGEST_STREAM_BYTES = 20e9;
export const MOST_CELLS = 250e6;
export const MOST_ROWS = 5e6;
export const LONGEST_LINE = 50e6;
export const MOST_ARCHIVE_ENTRIES = 1000;
/** Each file is checked against all the others. */
export const MOST_FILES_AT_ONCE = 1000;

const SPLIT_IT = 'Split it into several files, by chromosome or by trait.';

export function checkLimit(file: string, count: number, most: number, what: string): void {
  if (count <= most) return;
  throw new UserError({
    file,
    message: `This holds more than ${formatCount(most)} ${what}, the most that one file may.`,
    remedy: SPLIT_IT,
  });
}

export function checkBytes(file: string, bytes: number, most: number): void {
  checkLimit(file, bytes / 1e9, most / 1e9, 'GB when unpacked');
}

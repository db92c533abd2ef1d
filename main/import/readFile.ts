import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseDelimited } from '../../engine/formats/delimited.ts';
import type { Grid } from '../../engine/formats/grid.ts';
import { parseNameList, readNamedColumns } from '../../engine/formats/nameLists.ts';
import { decodeText } from '../../engine/formats/text.ts';
import { UserError } from '../../engine/words/userError.ts';

/** Of text, once unpacked. JavaScript's longest string is a little above this. */
export const LARGEST_FILE_BYTES = 500e6;

function readBytes(path: string): Buffer {
  const file = basename(path);
  const tooLarge = new UserError({
    file,
    message: `This holds more than ${LARGEST_FILE_BYTES / 1e6} MB of text, the most that one file may.`,
    remedy: 'Split it into several files, by chromosome or by trait.',
  });
  let bytes: Buffer | undefined;
  try {
    if (statSync(path).size <= LARGEST_FILE_BYTES) bytes = readFileSync(path);
  } catch {
    throw new UserError({
      file: path,
      message: 'There is no such file, or it cannot be read.',
      remedy: 'Check its name and folder.',
    });
  }
  if (!bytes) throw tooLarge;
  if (bytes.subarray(0, 4).equals(Buffer.from('PK\x03\x04'))) {
    throw new UserError({
      file,
      message: 'This is a workbook or a zip archive.',
      remedy: 'Save the sheet as CSV, or unpack the archive, and import that.',
    });
  }
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: LARGEST_FILE_BYTES });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge;
    throw new UserError({
      file,
      message: 'This gzip file is damaged or incomplete.',
      remedy: 'Copy or download it again.',
    });
  }
}

/** Only the file's name goes further, since a project must hold no local paths. */
export function readGrid(path: string): Grid {
  return parseDelimited(basename(path), decodeText(readBytes(path)));
}

export function readNameList(path: string, firstColumn = false): string[] {
  const names = parseNameList(decodeText(readBytes(path)), firstColumn);
  if (names.length === 0)
    throw new UserError({
      message: `${basename(path)} lists no names.`,
      remedy: 'Put one on each line, in the first column.',
    });
  return names;
}

export function readModuleList(path: string): Record<'trait' | 'module', string>[] {
  return readNamedColumns(readGrid(path), ['trait', 'module']);
}

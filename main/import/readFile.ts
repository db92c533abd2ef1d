// The small tables and lists that settings name, such as pairs or regulators.
import type { Grid } from '../../engine/formats/grid.ts';
import { LARGEST_TABLE_BYTES } from '../../engine/formats/limits.ts';
import { parseNameList, readNamedColumns } from '../../engine/formats/nameLists.ts';
import { openFiles } from '../../engine/formats/openFiles.ts';
import { readBytes, type Source } from '../../engine/formats/source.ts';
import { decodeText } from '../../engine/formats/text.ts';
import { UserError } from '../../engine/words/userError.ts';
import { Sources } from './sources.ts';

async function withSource<T>(path: string, read: (source: Source) => Promise<T>): Promise<T> {
  const sources = new Sources();
  try {
    return await read(await sources.open(path));
  } finally {
    sources.close();
  }
}

export function readGrid(path: string): Promise<Grid> {
  return withSource(path, async (source) => {
    const [{ parts }] = await openFiles([{ source, choices: {} }]);
    const [{ grid, problems, sheets }] = parts;
    if (grid && parts.length === 1) return grid;
    if (problems?.length && !sheets?.[1]) throw new UserError(problems);
    throw new UserError({
      file: source.file,
      message: sheets?.[1] ? 'This workbook has several sheets.' : 'This is not a single table.',
      remedy: 'Save the table by itself, as CSV.',
    });
  });
}

export async function readText(path: string): Promise<string> {
  return decodeText(await withSource(path, (source) => readBytes(source, LARGEST_TABLE_BYTES / 2)));
}

export async function readNameList(path: string, firstColumn = false): Promise<string[]> {
  const firstCells = async (): Promise<string> => {
    const grid = await readGrid(path);
    return `${grid.rowNumbers.map((_, row) => `"${grid.cell(row, 0)}"`).join('\n')}\n`;
  };
  const names = parseNameList(await (/\.xlsx$/i.test(path) ? firstCells() : readText(path)), firstColumn);
  if (names.length > 0) return names;
  throw new UserError({
    file: path,
    message: 'This lists no names.',
    remedy: 'Put one on each line, in the first column.',
  });
}

export async function readModuleList(path: string): Promise<Record<'trait' | 'module', string>[]> {
  return readNamedColumns(await readGrid(path), ['trait', 'module']);
}

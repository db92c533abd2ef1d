// Where a command's results go, and what they must not replace.
import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../engine/words/userError.ts';
import type { ExportOptions } from '../../preload/contract.ts';
import { checkCsvPath } from '../export/csvFile.ts';
import { checkExportPath } from '../export/exportResult.ts';
import { isSameFile } from '../project/projectFile.ts';
import type { Workbench } from '../workbench.ts';
import { tell } from './session.ts';

export const STANDARD_OUTPUT = '-';
export const OUT_HELP = `a .csv, .xlsx, .graphml, .svg or .txt (Methods) file, or ${STANDARD_OUTPUT} for CSV on standard output`;
const OUTPUT_FLAGS = ['out', 'heatmap', 'curves', 'byRegulator'];

/** For any command, before it starts. */
export function refuseToOverwriteInputs(command: Command): void {
  const given = [...Object.entries<unknown>(command.opts()), ['arguments', command.args] as const].flatMap(
    ([flag, value]) =>
      [value].flat().flatMap((text) => (typeof text === 'string' ? { flag, file: text.replace(/^@/, '') } : [])),
  );
  for (const { flag, file } of given) {
    if (OUTPUT_FLAGS.includes(flag) && given.some((other) => other.flag !== flag && isSameFile(other.file, file)))
      throw new UserError({
        file,
        message: 'This command also reads or writes this file.',
        remedy: 'Choose another name.',
      });
  }
}

export async function checkOut(out: string | undefined): Promise<void> {
  if (out && out !== STANDARD_OUTPUT) await checkExportPath(out);
}

export async function checkCsvOut(out: string | undefined): Promise<void> {
  if (out !== undefined && out !== STANDARD_OUTPUT) await checkCsvPath(out);
}

export async function write(workbench: Workbench, id: number, out: string, options?: ExportOptions): Promise<void> {
  if (existsSync(out) && workbench.project()!.files.some(({ file }) => file === basename(out)))
    throw new UserError({
      file: out,
      message: 'A file of this name was imported, so it was not replaced.',
      remedy: 'Export under another name.',
    });
  tell(...(await workbench.results.exportAnalysis(id, out === STANDARD_OUTPUT ? process.stdout : out, options)));
  if (out !== STANDARD_OUTPUT) tell(`Wrote ${out}`);
}

export async function reportRun(workbench: Workbench, id: number, out: string | undefined): Promise<void> {
  tell(`Stored as analysis ${id}.`, ...workbench.results.describeAnalysis(id));
  if (out) await write(workbench, id, out);
}

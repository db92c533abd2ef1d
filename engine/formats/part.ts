import type { CrossType, Table } from '../study/tables.ts';
import { problemsOf, type Problem } from '../words/userError.ts';
import type { Grid } from './grid.ts';
import type { FileChoices, Rules, TableChoices } from './options.ts';

/** One table of a file, as its format's reader hands it over: as a grid for the table layer, or already read. */
export interface Part {
  file: string;
  /** As the review names it. */
  format: string;
  grid?: Grid;
  /** What the format or a control file settles. The user's choices override it. */
  rules?: Rules;
  /** Finishes what the table layer made of the grid. */
  amend?: (tables: Table[], rules: Rules, problems: Problem[]) => Table[];
  tables?: Table[];
  cross?: CrossType;
  xChromosome?: string;
  /** Of a workbook, all its sheets that hold anything. */
  sheets?: string[];
  notes?: string[];
  problems?: Problem[];
}

/** What is said of a whole file gives way to what its format settles. What is said of the part itself does not. */
export function choicesFor(
  { file, rules }: Pick<Part, 'file' | 'rules'>,
  { parts, ...whole }: FileChoices,
): TableChoices {
  const own = parts && Object.hasOwn(parts, file) ? parts[file] : {};
  return {
    ...whole,
    ...(rules?.role && { role: rules.role }),
    ...(rules?.samplesIn && { samplesIn: rules.samplesIn }),
    ...own,
    columns: { ...whole.columns, ...own.columns },
  };
}

/** A part that fails keeps its place, so that one problem never hides the next. */
export async function partsOrProblems(
  file: string,
  format: string,
  read: () => Part | Part[] | Promise<Part | Part[]>,
): Promise<Part[]> {
  try {
    return [await read()].flat();
  } catch (error) {
    return [{ file, format, problems: problemsOf(error) }];
  }
}

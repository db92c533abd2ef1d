import Papa from 'papaparse';
import { COLUMNS } from '../../engine/words/columns.ts';
import { readDirections, type Directions } from '../analyses/orient/directions.ts';
import { readProject } from '../project/connection.ts';
import { readTraitNames } from '../project/pairs.ts';

export interface RowsToExport {
  project: string;
  analysis: number;
  pairs: Int32Array;
  directions: Directions;
}

/** Some rows of the CSV, with numbers in full precision. */
export function readCsvRows({ project, analysis, pairs, directions }: RowsToExport): Uint8Array {
  const rows = readProject(project, (db) =>
    readDirections(db, analysis, readTraitNames(db, analysis), pairs, directions),
  );
  // The same few names fill millions of cells, so each is quoted once. A spreadsheet would run one that starts with =.
  const quoted = new Map<string, string>([['', '']]);
  const cell = (value: string | number | null): string => {
    if (typeof value !== 'string') return value === null ? '' : String(value);
    if (!quoted.has(value)) quoted.set(value, Papa.unparse([[value]], { escapeFormulae: true }));
    return quoted.get(value)!;
  };
  return new TextEncoder().encode(
    rows.map((row) => `${COLUMNS.map((column) => cell(column.value(row))).join(',')}\n`).join(''),
  );
}

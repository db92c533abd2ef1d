// Exports the results that are stored as plain rows.
import type { ResultTable } from '../analyses/kind.ts';
import { readProject } from '../project/connection.ts';
import { readRowBlock, type Cell, type RowBlock } from '../project/resultRows.ts';
import { csvLines } from './csv.ts';

export interface TableToExport {
  project: string;
  analysis: number;
  table: ResultTable;
}

/** Below the smallest double, a p-value is written out as text. */
function pValue(log10P: number): Cell {
  const exponent = Math.floor(log10P);
  return log10P > -300 ? 10 ** log10P : `${(10 ** (log10P - exponent)).toPrecision(10)}e${exponent}`;
}

export function tableCells({ project, analysis, table }: TableToExport, block: RowBlock): Cell[][] {
  return readProject(project, (db) => readRowBlock(db, table, analysis, block)).map((row) =>
    row.map((cell, i) => (table.columns[i].storedAsLog && cell !== null ? pValue(cell as number) : cell)),
  );
}

export function tableCsv({ block, ...request }: TableToExport & { block: RowBlock }): Uint8Array {
  return new TextEncoder().encode(csvLines(tableCells(request, block)));
}

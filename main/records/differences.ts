// Sets an analysis's stored results against the same computed afresh. Rows are matched by name, never by place.
import { inBlocks } from '../../engine/numerics/lists.ts';
import type { Cell } from '../../engine/words/tables.ts';
import { TOLERANCE, type Verification } from '../../engine/words/verification.ts';
import type { ResultTable } from '../analyses/kind.ts';
import { columnsOf, readRows, type RowsToExport } from '../export/rows.ts';
import { readAnalysis } from '../project/analyses.ts';
import { readProject } from '../project/connection.ts';
import { differingRows, type RowRun } from '../project/differingRows.ts';
import { pairRange } from '../project/pairs.ts';
import { rowRange } from '../project/resultRows.ts';

interface Side {
  project: string;
  analysis: number;
}

type Found = Pick<Verification, 'rows' | 'count' | 'differences'>;

const MOST_LISTED = 50;
const ROWS_A_BLOCK = 5000;
const NAMING = ['source', 'target', 'trait', 'chr'];

function note(found: Found, where: string, field: string, stored: unknown, recomputed: unknown): void {
  const text = (value: unknown): string =>
    typeof value === 'string' ? value : (value ?? null) === null ? 'none' : JSON.stringify(value).slice(0, 100);
  if (found.count++ < MOST_LISTED)
    found.differences.push({ where, field, stored: text(stored), recomputed: text(recomputed) });
}

function compare(found: Found, where: string, field: string, a: unknown, b: unknown): void {
  if (a === b) return;
  if (
    typeof a === 'number' &&
    typeof b === 'number' &&
    Math.abs(a - b) <= TOLERANCE * Math.min(Math.abs(a), Math.abs(b))
  )
    return;
  if (!(a instanceof Object && b instanceof Object)) return note(found, where, field, a, b);
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)]))
    compare(found, where, field ? `${field}.${key}` : key, Reflect.get(a, key), Reflect.get(b, key));
}

export function findDifferences({ sides, table }: { sides: Side[]; table?: ResultTable }): Found {
  const runs = sides.map(({ project, analysis }): RowRun =>
    readProject(project, (db) => ({ analysis, ...(table ? rowRange(db, table, analysis) : pairRange(db, analysis)) })),
  );
  const found: Found = { rows: runs[0].count, count: 0, differences: [] };
  const request = (side: number, numbers: number[]): RowsToExport => ({
    ...sides[side],
    ...(table
      ? {
          table,
          firstRowId: runs[side].firstRowId,
          withLogs: table.columns.flatMap((own) => (own.storedAsLog ? own.name : [])),
        }
      : { directions: 'both' }),
    pairs: Int32Array.from(numbers.filter((number) => number < runs[side].count)),
    validations: [],
  });
  const names = columnsOf(request(0, [])).map(({ name }) => name);
  const nameOf = (cells: Cell[]): string => cells.filter((_, i) => NAMING.includes(names[i])).join(', ');

  const unmatched = sides.map(() => new Map<string, Cell[][]>());
  const unlike = readProject(sides[0].project, (db) =>
    differingRows(db, sides[1].project, table?.name ?? 'pairs', runs[0], runs[1]),
  );
  for (const block of inBlocks(unlike, ROWS_A_BLOCK)) {
    for (const side of [0, 1]) {
      for (const { cells } of readRows(request(side, block))) {
        const where = nameOf(cells);
        const [other, ...rest] = unmatched[1 - side].get(where) ?? [];
        if (!other) {
          unmatched[side].set(where, [...(unmatched[side].get(where) ?? []), cells]);
          continue;
        }
        if (rest.length > 0) unmatched[1 - side].set(where, rest);
        else unmatched[1 - side].delete(where);
        const [stored, recomputed] = side === 0 ? [cells, other] : [other, cells];
        names.forEach((name, i) => compare(found, where, name, stored[i], recomputed[i]));
      }
    }
  }
  for (const where of unmatched[0].keys()) note(found, where, 'row', 'present', 'absent');
  for (const where of unmatched[1].keys()) note(found, where, 'row', 'absent', 'present');
  const [stored, recomputed] = sides.map(({ project, analysis }) =>
    // A later version may word its notes differently.
    readProject(project, (db) => ({ ...(readAnalysis(db, analysis).summary as object), notes: null })),
  );
  compare(found, 'Summary', '', stored, recomputed);
  return found;
}

// A result's rows as cells, with each validation's status beside them. Every format is written from these.
import { exportedColumns } from '../../engine/words/columns.ts';
import type { Cell, ColumnFacts } from '../../engine/words/tables.ts';
import { STATUS_WORDS, STATUSES, type ValidationKind } from '../../engine/words/validation.ts';
import { isArrow } from '../../engine/words/verdicts.ts';
import type { ResultTable } from '../analyses/kind.ts';
import { readDirections, type Directions } from '../analyses/orient/directions.ts';
import type { SharedAnalysis } from '../analyses/orient/tasks.ts';
import { readProject, type Connection } from '../project/connection.ts';
import { readTraitNames } from '../project/pairs.ts';
import { readNumberedRows } from '../project/resultRows.ts';
import { readValidated } from '../project/validations.ts';
import { addOriginalScores } from './originalScores.ts';

interface OrientedRows {
  directions: Directions;
  /** Given, with every trait's candidates found, when the original's further scores are wanted. They are not stored. */
  forOriginalScores?: SharedAnalysis;
}

interface PlainRows {
  table: ResultTable;
  firstRowId: number;
  /** Columns with a p-value too small for a number, which get a column of logs too. Without it, those are written as text. */
  withLogs?: string[];
}

export type RowsToExport = (OrientedRows | PlainRows) & {
  project: string;
  analysis: number;
  /** The numbers of the pairs, or of a scan's peaks. */
  pairs: Int32Array;
  validations: { id: number; title: string; kind: ValidationKind }[];
};

export interface Row {
  pair: number;
  cells: Cell[];
  /** Whether a validation of this pair speaks of this row. */
  leads: boolean;
}

export const LEAST_LOG10_P = -300;
const PAIRS_A_BLOCK = 2000;

export function inRowBlocks(rows: RowsToExport): RowsToExport[] {
  return Array.from({ length: Math.ceil(rows.pairs.length / PAIRS_A_BLOCK) }, (_, i) => ({
    ...rows,
    pairs: rows.pairs.slice(i * PAIRS_A_BLOCK, (i + 1) * PAIRS_A_BLOCK),
  }));
}

export function columnsOf(rows: RowsToExport): ColumnFacts[] {
  const logs = ('table' in rows ? (rows.withLogs ?? []) : []).map((name): ColumnFacts => ({
    name: `log10${name}`,
    shown: 'decimal',
    meaning: `log10 of ${name}, which shows as 0 where it is too small for a number.`,
  }));
  const validated = rows.validations.flatMap(({ id, title, kind }): ColumnFacts[] => [
    {
      name: `validation_${id}`,
      shown: 'text',
      meaning: [
        `The arrow against ${title}.`,
        ...STATUSES[kind].map((status) => `${status}: ${STATUS_WORDS[status].meaning}`),
      ].join('\n'),
    },
    ...(kind === 'replication'
      ? [
          {
            name: `validation_${id}_oca`,
            shown: 'decimal' as const,
            meaning: "The arrow's LEO.NB.OCA in those other samples.",
          },
        ]
      : []),
  ]);
  return [
    ...('table' in rows ? rows.table.columns : exportedColumns(Boolean(rows.forOriginalScores))),
    ...logs,
    ...validated,
  ];
}

function orientedRows(
  db: Connection,
  { analysis, pairs, directions, forOriginalScores }: RowsToExport & OrientedRows,
): Row[] {
  const traits = readTraitNames(db, analysis);
  const rows = readDirections(db, analysis, traits, pairs, directions);
  if (forOriginalScores) addOriginalScores(rows, traits, forOriginalScores);
  const columns = exportedColumns(Boolean(forOriginalScores));
  return rows.map((row) => ({
    pair: row.pair,
    cells: columns.map((column) => column.value(row)),
    leads: isArrow(row.verdict),
  }));
}

function plainRows(db: Connection, { table, firstRowId, pairs, withLogs }: RowsToExport & PlainRows): Row[] {
  const logged = (withLogs ?? []).map((name) => table.columns.findIndex((column) => column.name === name));
  const pValue = (log10P: number): Cell => {
    if (log10P > LEAST_LOG10_P) return 10 ** log10P;
    return withLogs ? 0 : `${(10 ** (log10P - Math.floor(log10P))).toPrecision(10)}e${Math.floor(log10P)}`;
  };
  return readNumberedRows(db, table, firstRowId, pairs).map((stored, i) => ({
    pair: pairs[i],
    cells: [
      ...stored.map((cell, column) =>
        table.columns[column].storedAsLog && cell !== null ? pValue(cell as number) : cell,
      ),
      ...logged.map((column) => stored[column]),
    ],
    leads: true,
  }));
}

export function readRows(request: RowsToExport): Row[] {
  return readProject(request.project, (db) => {
    const rows = 'table' in request ? plainRows(db, request) : orientedRows(db, request);
    for (const { id, kind } of request.validations) {
      const validated = readValidated(db, id, request.pairs);
      for (const { pair, cells, leads } of rows) {
        const own = leads ? validated.get(pair) : undefined;
        cells.push(own?.status ?? '');
        if (kind === 'replication') cells.push(own?.oca ?? null);
      }
    }
    return rows;
  });
}

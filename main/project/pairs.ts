// The results of orienting: one row a pair, with its trait names and anchor sets held once beside them.
import type { Statement } from 'better-sqlite3';
import { PAIR_FIELDS, type PairField } from '../../engine/neo/orientPairs.ts';
import type { Connection } from './connection.ts';
import { PAIRS_PER_ANALYSIS } from './schema.ts';

export interface StoredAnchorSet {
  markers: string[];
  flags: number[];
}

/** PAIR_FIELDS in order, with null where there is no value. */
export type StoredPair = (number | null)[];

const WIDTH = PAIR_FIELDS.length;
/** Running a statement costs as much as binding a row, so rows go in many at a time. */
const ROWS_A_STATEMENT = 64;

/** Appends an analysis's rows, numbering them from 0. Call it within a transaction. */
export class PairWriter {
  count = 0;
  private readonly db: Connection;
  private readonly analysis: number;
  private readonly statements = new Map<number, Statement<number[]>>();

  constructor(db: Connection, analysis: number) {
    this.db = db;
    this.analysis = analysis;
  }

  addTraits(names: string[]): void {
    const insert = this.db.prepare('INSERT INTO analysis_traits VALUES (?, ?, ?)');
    names.forEach((name, trait) => insert.run(this.analysis, trait, name));
  }

  addAnchorSets(first: number, sets: StoredAnchorSet[]): void {
    const insert = this.db.prepare('INSERT INTO anchor_sets VALUES (?, ?, ?, ?)');
    sets.forEach(({ markers, flags }, i) =>
      insert.run(this.analysis, first + i, JSON.stringify(markers), JSON.stringify(flags)),
    );
  }

  addRows(rows: Float64Array): void {
    const values: number[] = [];
    for (let at = 0; at < rows.length;) {
      const count = rows.length - at >= ROWS_A_STATEMENT * WIDTH ? ROWS_A_STATEMENT : 1;
      values.length = 0;
      for (let row = 0; row < count; row++) {
        values.push(this.analysis * PAIRS_PER_ANALYSIS + this.count++);
        for (let field = 0; field < WIDTH; field++) values.push(rows[at++]);
      }
      this.insert(count).run(...values);
    }
  }

  private insert(count: number): Statement<number[]> {
    if (!this.statements.has(count)) {
      const rows = Array<string>(count).fill(`(${'?, '.repeat(WIDTH)}?)`);
      this.statements.set(
        count,
        this.db.prepare(`INSERT OR FAIL INTO pairs (id, ${PAIR_FIELDS.join(', ')}) VALUES ${rows.join(', ')}`),
      );
    }
    return this.statements.get(count)!;
  }
}

export function readTraitNames(db: Connection, analysis: number): string[] {
  return db
    .prepare<[number], string>('SELECT name FROM analysis_traits WHERE analysis = ? ORDER BY trait')
    .pluck()
    .all(analysis);
}

export function readAnchorSets(
  db: Connection,
  analysis: number,
  numbers: Iterable<number>,
): Map<number, StoredAnchorSet> {
  const select = db.prepare<[number, number], Record<'markers' | 'flags', string>>(
    'SELECT markers, flags FROM anchor_sets WHERE analysis = ? AND anchor_set = ?',
  );
  return db.transaction(
    () =>
      new Map(
        [...new Set(numbers)].map((number) => {
          const { markers, flags } = select.get(analysis, number)!;
          return [number, { markers: JSON.parse(markers) as string[], flags: JSON.parse(flags) as number[] }];
        }),
      ),
  )();
}

/** The pairs with these numbers, in this order. */
export function readPairs(db: Connection, analysis: number, numbers: Iterable<number>): StoredPair[] {
  const fields = PAIR_FIELDS.map((field) => `p.${field}`).join(', ');
  const select = `SELECT ${fields} FROM json_each(?) wanted CROSS JOIN pairs p ON p.id = ? + wanted.value`;
  return db
    .prepare<[string, bigint], StoredPair>(select)
    .raw()
    .all(JSON.stringify([...numbers]), BigInt(analysis * PAIRS_PER_ANALYSIS));
}

/** Rows read under one lock: few enough that the writer never waits long. */
const ROWS_A_READ = 100_000;

/** Fills `values` with one field of every pair, NaN where there is none. */
export function readPairField(
  db: Connection,
  analysis: number,
  field: PairField,
  values: Float64Array | Int32Array | Uint8Array,
): void {
  const select = db
    .prepare<[number, number], number | null>(`SELECT ${field} FROM pairs WHERE id >= ? AND id < ? ORDER BY id`)
    .pluck();
  for (let start = 0; start < values.length; start += ROWS_A_READ) {
    const first = analysis * PAIRS_PER_ANALYSIS + start;
    select.all(first, first + ROWS_A_READ).forEach((value, i) => (values[start + i] = value ?? NaN));
  }
}

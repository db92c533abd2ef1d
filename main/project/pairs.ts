// The results of orienting: one row a pair, with its trait names and anchor sets held once beside them.
import type { PairIndex } from '../../engine/network/pairIndex.ts';
import type { Statement } from 'better-sqlite3';
import { FIELD, PAIR_FIELDS, type PairField } from '../../engine/neo/orientPairs.ts';
import { range } from '../../engine/numerics/lists.ts';
import type { Connection } from './connection.ts';
import { damaged } from './inspection.ts';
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

/** The fields that most rows lack, or all of them do. Binding a blank costs as much as binding a value. */
const CONFIDENCES = [FIELD.confidence, FIELD.reverse_confidence];
const REVERSE_SCORES = range(FIELD.reverse_oca, WIDTH);

/** Inserts some fields of so many rows at a time. Without ids, SQLite numbers them on from the table's last. */
class Insertion {
  private readonly statement: Statement;
  private readonly fields: Int32Array;
  private readonly withIds: boolean;
  private readonly values: number[];

  constructor(db: Connection, count: number, fields: number[], withIds: boolean) {
    const names = [...(withIds ? ['id'] : []), ...fields.map((field) => PAIR_FIELDS[field])];
    const tuples = Array<string>(count).fill(`(${names.map(() => '?').join()})`);
    this.statement = db.prepare(`INSERT OR FAIL INTO pairs (${names.join()}) VALUES ${tuples.join()}`);
    this.fields = Int32Array.from(fields);
    this.withIds = withIds;
    this.values = range(0, count * names.length);
  }

  run(rows: Float64Array, starts: number[], first: number, firstId: number): void {
    const { fields, values } = this;
    for (let end = 0, row = 0; end < values.length; row++) {
      if (this.withIds) values[end++] = firstId + row;
      for (let i = 0; i < fields.length; i++) values[end++] = rows[starts[first + row] + fields[i]];
    }
    this.statement.run(...values);
  }
}

/** Appends an analysis's rows, numbering them from 0. Call it within a transaction. */
export class PairWriter {
  count = 0;
  private readonly db: Connection;
  private readonly analysis: number;
  private readonly lastId: Statement;
  private readonly insertions = new Map<number, Insertion>();

  constructor(db: Connection, analysis: number) {
    this.db = db;
    this.analysis = analysis;
    this.lastId = db.prepare('SELECT max(id) FROM pairs').pluck();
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
    const groups: number[][] = [[], [], [], []];
    for (let at = 0; at < rows.length; at += WIDTH)
      groups[+Number.isNaN(rows[at + FIELD.confidence]) + 2 * +!Number.isNaN(rows[at + FIELD.reverse_path])].push(at);
    groups.forEach((starts, group) => this.insertAll(rows, starts, group));
  }

  private insertAll(rows: Float64Array, starts: number[], group: number): void {
    const first = this.analysis * PAIRS_PER_ANALYSIS;
    // SQLite's own numbering is quicker, and is right unless a later analysis has begun meanwhile.
    const withIds = this.count === 0 || this.lastId.get() !== first + this.count - 1;
    const blank = [...(group & 1 ? CONFIDENCES : []), ...(group & 2 ? [] : REVERSE_SCORES)];
    const fields = range(0, WIDTH).filter((field) => !blank.includes(field));
    for (let next = 0; next < starts.length;) {
      const count = starts.length - next >= ROWS_A_STATEMENT ? ROWS_A_STATEMENT : 1;
      this.insertions
        .getOrInsertComputed(8 * count + 2 * group + +withIds, () => new Insertion(this.db, count, fields, withIds))
        .run(rows, starts, next, first + this.count);
      next += count;
      this.count += count;
    }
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
          const row = select.get(analysis, number);
          if (!row) throw damaged(db.name);
          return [number, { markers: JSON.parse(row.markers) as string[], flags: JSON.parse(row.flags) as number[] }];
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
export const ROWS_A_READ = 100_000;

/** Fills `values` with one field of every pair, NaN where there is none. */
export function readPairField(db: Connection, analysis: number, field: PairField, values: Float64Array): void {
  const select = db
    .prepare<[number, number], number | null>(`SELECT ${field} FROM pairs WHERE id >= ? AND id < ? ORDER BY id`)
    .pluck();
  for (let start = 0; start < values.length; start += ROWS_A_READ) {
    const first = analysis * PAIRS_PER_ANALYSIS + start;
    select.all(first, first + ROWS_A_READ).forEach((value, i) => (values[start + i] = value ?? NaN));
  }
}

/** Fills in the pairs whose verdict's code is `lastVerdict` at most, and returns their numbers. */
export function readPairEnds(
  db: Connection,
  analysis: number,
  lastVerdict: number,
  { source, target, verdict, oca, confidence }: Omit<PairIndex, 'byStrength'>,
): Int32Array {
  // Each value costs more to hand over than to find, so four go as two.
  const select = db
    .prepare<[number, number, number], [number, number, number | null, number | null]>(
      `SELECT id % ${PAIRS_PER_ANALYSIS} * 16 + verdict, (source << 24) + target, oca, confidence
       FROM pairs WHERE id >= ? AND id < ? AND verdict <= ? ORDER BY id`,
    )
    .raw();
  // Few enough that they are collected while they are young, which is cheap.
  const atOnce = ROWS_A_READ / 10;
  const pairs = new Int32Array(source.length);
  let count = 0;
  for (let start = 0; start < source.length; start += atOnce) {
    const first = analysis * PAIRS_PER_ANALYSIS + start;
    for (const row of select.all(first, first + atOnce, lastVerdict)) {
      const pair = (pairs[count++] = row[0] >> 4);
      verdict[pair] = row[0] & 15;
      source[pair] = row[1] / 2 ** 24;
      target[pair] = row[1] & (2 ** 24 - 1);
      oca[pair] = row[2] ?? NaN;
      confidence[pair] = row[3] ?? NaN;
    }
  }
  return pairs.subarray(0, count);
}

export function pairRange(db: Connection, analysis: number): { firstRowId: number; count: number } {
  const first = analysis * PAIRS_PER_ANALYSIS;
  const select = db.prepare<number[], number | null>('SELECT max(id) + 1 - ? FROM pairs WHERE id >= ? AND id < ?');
  return { firstRowId: first, count: select.pluck().get(first, first, first + PAIRS_PER_ANALYSIS) ?? 0 };
}

/** Some fields of every pair, each as an array by pair number. */
export function readPairFields<Field extends PairField>(
  db: Connection,
  analysis: number,
  fields: Field[],
): Record<Field, Float64Array> {
  const { count } = pairRange(db, analysis);
  const columns = fields.map((field) => [field, new Float64Array(count)] as const);
  for (const [field, values] of columns) readPairField(db, analysis, field, values);
  return Object.fromEntries(columns) as Record<Field, Float64Array>;
}

/** How many of these pairs give each trait each set of anchors, as [trait, set, count]. */
export function countAnchorSets(db: Connection, analysis: number, numbers: Int32Array): number[][] {
  const SETS = 2 ** 31;
  const select = db
    .prepare<[string, bigint], [number, number]>(
      `SELECT source * ${SETS} + source_anchors, target * ${SETS} + target_anchors
       FROM json_each(?) wanted CROSS JOIN pairs p ON p.id = ? + wanted.value`,
    )
    .raw();
  const counts = new Map<number, number>();
  // In the file's order, so that each page is read once.
  const sorted = numbers.toSorted();
  for (let start = 0; start < sorted.length; start += ROWS_A_READ) {
    const wanted = `[${sorted.subarray(start, start + ROWS_A_READ).join()}]`;
    for (const ends of select.all(wanted, BigInt(analysis * PAIRS_PER_ANALYSIS)))
      for (const key of ends) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return Array.from(counts, ([key, count]) => [Math.floor(key / SETS), key % SETS, count]);
}

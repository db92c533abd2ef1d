import { readAnalysis, NEXT_ANALYSIS } from './analyses.ts';
import { inTransaction, type Connection } from './connection.ts';
import { recordInHistory } from './history.ts';
import { columnsIn, PAIRS_PER_ANALYSIS, RESULT_TABLES } from './schema.ts';

/** Copies the rows that meet a condition, with some columns set otherwise. Both are SQL. Returns the last row's id. */
function copyRows(db: Connection, table: string, condition: string, changed: Record<string, string | number>): number {
  const columns = columnsIn(db, table);
  const values = columns.map((column) => changed[column] ?? column);
  const order = /^(peaks|cmst_pairs)$/.test(table) ? 'ORDER BY rowid' : '';
  const copy = `INSERT INTO ${table} (${columns.join()}) SELECT ${values.join()} FROM ${table} WHERE ${condition} ${order}`;
  return Number(db.prepare(copy).run().lastInsertRowid);
}

/** Its results, validations and views; not its notes. Returns the copy's id. */
export function duplicateAnalysis(db: Connection, id: number): number {
  readAnalysis(db, id);
  return inTransaction(db, () => {
    const copy = copyRows(db, 'analyses', `id = ${id}`, { id: NEXT_ANALYSIS, title: "title || ' (copy)'" });
    const first = id * PAIRS_PER_ANALYSIS;
    copyRows(db, 'pairs', `id >= ${first} AND id < ${first + PAIRS_PER_ANALYSIS}`, {
      id: `id + ${(copy - id) * PAIRS_PER_ANALYSIS}`,
    });
    for (const table of RESULT_TABLES) copyRows(db, table, `analysis = ${id}`, { analysis: copy });

    const own = db.prepare<[number], number>('SELECT id FROM validations WHERE analysis = ? AND deleted IS NULL');
    const copies = new Map<unknown, number>();
    for (const validation of own.pluck().all(id)) {
      copies.set(validation, copyRows(db, 'validations', `id = ${validation}`, { id: 'NULL', analysis: copy }));
      copyRows(db, 'validated_arrows', `validation = ${validation}`, { validation: copies.get(validation)! });
    }
    const view = db.prepare<[number], string | null>('SELECT view FROM analyses WHERE id = ?').pluck().get(id);
    const withCopies = (key: string, value: unknown): unknown =>
      key === 'overlay' ? (copies.get(value) ?? null) : value;
    if (view)
      db.prepare('UPDATE analyses SET view = ? WHERE id = ?').run(JSON.stringify(JSON.parse(view, withCopies)), copy);
    recordInHistory(db, `Duplicated analysis ${id} as analysis ${copy}.`, { analysis: copy });
    return copy;
  });
}

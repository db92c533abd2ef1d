// What is known from elsewhere, and what each validation found of each arrow.
import type { KnownGroup, KnownLinks } from '../../engine/formats/knownLinks.ts';
import { UserError } from '../../engine/words/userError.ts';
import { STATUSES, type Status, type ValidationSummary } from '../../engine/words/validation.ts';
import type { Validation } from '../../preload/contract.ts';
import { inTransaction, type Connection } from './connection.ts';
import { recordInHistory } from './history.ts';

/** By arrow. A status is a place among its kind's four. Only a replication has scores, two an arrow. */
export interface ArrowOutcomes {
  pairs: Int32Array;
  statuses: Uint8Array;
  scores?: Float64Array;
}

export function listKnownSets(db: Connection): { id: number; name: string }[] {
  return db.prepare<[], { id: number; name: string }>('SELECT id, name FROM known_sets ORDER BY id').all();
}

/** Returns its id. The same file, given twice, is kept once. */
export function storeKnownSet(db: Connection, name: string, { groups, notes }: KnownLinks): number {
  const values = [name, JSON.stringify(groups), JSON.stringify(notes)];
  const find = db.prepare<string[], number>('SELECT id FROM known_sets WHERE name = ? AND groups = ? AND notes = ?');
  const insert = db.prepare('INSERT INTO known_sets (name, groups, notes) VALUES (?, ?, ?)');
  return find.pluck().get(...values) ?? Number(inTransaction(db, () => insert.run(values)).lastInsertRowid);
}

export function readKnownSet(db: Connection, id: number): KnownLinks & { name: string } {
  const row = db
    .prepare<[number], Record<'name' | 'groups' | 'notes', string>>('SELECT * FROM known_sets WHERE id = ?')
    .get(id);
  if (!row) throw new UserError('The project has no such set of known relationships.');
  return { name: row.name, groups: JSON.parse(row.groups) as KnownGroup[], notes: JSON.parse(row.notes) as string[] };
}

export interface NewValidation extends ArrowOutcomes {
  title: string;
  summary: ValidationSummary;
  /** Newly read from a file, to be kept for other analyses. */
  known?: KnownLinks & { name: string };
}

export function storeValidation(
  db: Connection,
  analysis: number,
  settings: { knownSet?: number },
  validation: NewValidation,
): number {
  const { title, summary, known, pairs, statuses, scores } = validation;
  return inTransaction(db, () => {
    if (!db.prepare('SELECT 1 FROM analyses WHERE id = ?').get(analysis))
      throw new UserError('The analysis was deleted meanwhile.');
    const knownSet = known ? storeKnownSet(db, known.name, known) : settings.knownSet;
    const { lastInsertRowid } = db
      .prepare('INSERT INTO validations (analysis, title, settings, summary, known_set) VALUES (?, ?, ?, ?, ?)')
      .run(analysis, title, JSON.stringify(settings), JSON.stringify(summary), knownSet ?? null);
    recordInHistory(db, `Validated analysis ${analysis} against “${title}”.`, {
      analysis,
      validation: Number(lastInsertRowid),
    });
    const insert = db.prepare(`INSERT INTO validated_arrows VALUES (${lastInsertRowid}, ?, ?, ?, ?)`);
    pairs.forEach((pair, i) =>
      insert.run(pair, STATUSES[summary.kind][statuses[i]], scores?.[2 * i] ?? null, scores?.[2 * i + 1] ?? null),
    );
    return Number(lastInsertRowid);
  });
}

export function listValidations(db: Connection, analysis: number): Validation[] {
  return db
    .prepare<[number], { id: number; title: string; summary: string }>(
      'SELECT id, title, summary FROM validations WHERE analysis = ? AND deleted IS NULL ORDER BY id',
    )
    .all(analysis)
    .map((row) => ({ ...row, summary: JSON.parse(row.summary) as ValidationSummary }));
}

export interface ValidatedArrow {
  pair: number;
  status: Status;
  oca: number | null;
}

/** Those of these pairs that are arrows. */
export function readValidated(
  db: Connection,
  validation: number,
  pairs: Iterable<number>,
): Map<number, ValidatedArrow> {
  const select =
    'SELECT pair, status, oca FROM json_each(?) wanted CROSS JOIN validated_arrows ON validation = ? AND pair = wanted.value';
  const rows = db.prepare<[string, number], ValidatedArrow>(select).all(JSON.stringify([...pairs]), validation);
  return new Map(rows.map((row) => [row.pair, row]));
}

export function pairsWithStatus(db: Connection, validation: number, status: Status): number[] {
  return db
    .prepare<[number, string], number>('SELECT pair FROM validated_arrows WHERE validation = ? AND status = ?')
    .pluck()
    .all(validation, status);
}

/** For good. The condition is SQL. Call it within a transaction. */
export function removeValidations(db: Connection, condition: string): void {
  db.exec(`DELETE FROM validated_arrows WHERE validation IN (SELECT id FROM validations WHERE ${condition});
    DELETE FROM validations WHERE ${condition}`);
}

export function removeUnusedKnownSets(db: Connection): void {
  db.exec('DELETE FROM known_sets WHERE id NOT IN (SELECT known_set FROM validations WHERE known_set IS NOT NULL)');
}

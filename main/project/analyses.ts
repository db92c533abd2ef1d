// The record of each analysis. One without a summary is still running, or was cut short, and is never shown.
import { UserError } from '../../engine/words/userError.ts';
import { inTransaction, type Connection } from './connection.ts';
import { dataVersion, type DataVersion } from './data.ts';
import { PAIRS_PER_ANALYSIS } from './schema.ts';
import { deleteValidations } from './validations.ts';

export interface AnalysisRecord {
  id: number;
  kind: string;
  title: string;
  settings: unknown;
  data: DataVersion;
  programVersion: string;
  started: string;
  summary: unknown;
}

type Row = Omit<AnalysisRecord, 'settings' | 'data' | 'summary'> & Record<'settings' | 'data' | 'summary', string>;
const SELECT =
  'SELECT id, kind, title, settings, data, program_version AS programVersion, started, summary FROM analyses WHERE summary IS NOT NULL';

function parse(row: Row): AnalysisRecord {
  return {
    ...row,
    settings: JSON.parse(row.settings),
    data: dataVersion.parse(JSON.parse(row.data)),
    summary: JSON.parse(row.summary),
  };
}

export function listAnalyses(db: Connection): AnalysisRecord[] {
  return db.prepare<[], Row>(`${SELECT} ORDER BY id`).all().map(parse);
}

export function readAnalysis(db: Connection, id: number): AnalysisRecord {
  const row = db.prepare<[number], Row>(`${SELECT} AND id = ?`).get(id);
  if (row) return parse(row);
  const known = listAnalyses(db).map((analysis) => analysis.id);
  throw new UserError({
    message: `The project has no analysis ${id}.`,
    remedy: known.length > 0 ? `It has: ${known.join(', ')}.` : 'Run one first.',
  });
}

export function beginAnalysis(db: Connection, record: Omit<AnalysisRecord, 'id' | 'started' | 'summary'>): number {
  const insert = db.prepare(
    'INSERT INTO analyses (kind, title, settings, data, program_version, started) VALUES (?, ?, ?, ?, ?, ?)',
  );
  const { kind, title, settings, data, programVersion } = record;
  const values = [
    kind,
    title,
    JSON.stringify(settings),
    JSON.stringify(data),
    programVersion,
    new Date().toISOString(),
  ];
  return Number(inTransaction(db, () => insert.run(values)).lastInsertRowid);
}

export function finishAnalysis(db: Connection, id: number, summary: unknown): void {
  const update = db.prepare('UPDATE analyses SET summary = ? WHERE id = ?');
  if (inTransaction(db, () => update.run(JSON.stringify(summary), id)).changes === 0)
    throw new UserError('The same analysis was finished meanwhile by another run, so this one was not kept.');
}

export function deleteAnalysis(db: Connection, id: number): void {
  inTransaction(db, () => {
    db.prepare('DELETE FROM pairs WHERE id >= ? AND id < ?').run(
      id * PAIRS_PER_ANALYSIS,
      (id + 1) * PAIRS_PER_ANALYSIS,
    );
    for (const table of ['anchor_sets', 'analysis_traits', 'peaks', 'cmst_pairs'])
      db.prepare(`DELETE FROM ${table} WHERE analysis = ?`).run(id);
    deleteValidations(db, id);
    db.prepare('DELETE FROM analyses WHERE id = ?').run(id);
    db.pragma('incremental_vacuum');
  });
}

/** Clears away what a crash left. A recent one may belong to another program that is still at work. */
export function deleteAbandonedAnalyses(db: Connection): void {
  const abandoned = "SELECT id FROM analyses WHERE summary IS NULL AND unixepoch(started) < unixepoch('now', '-1 day')";
  for (const id of db.prepare<[], number>(abandoned).pluck().all()) deleteAnalysis(db, id);
}

/** Clears away the rows that interrupted runs of this same analysis left. */
export function deleteEarlierAttempts(db: Connection, id: number): void {
  const attempts =
    'SELECT other.id FROM analyses other JOIN analyses own USING (kind, settings, data) WHERE own.id = ? AND other.id < own.id AND other.summary IS NULL';
  for (const attempt of db.prepare<[number], number>(attempts).pluck().all(id)) deleteAnalysis(db, attempt);
}

/** How the window showed the project (no id) or one analysis. */
export function readView(db: Connection, id?: number): unknown {
  const statement =
    id === undefined
      ? db.prepare('SELECT view FROM project')
      : db.prepare('SELECT view FROM analyses WHERE id = ?').bind(id);
  return JSON.parse((statement.pluck().get() as string | null) ?? 'null');
}

export function writeView(db: Connection, view: unknown, id?: number): void {
  if (JSON.stringify(readView(db, id)) === JSON.stringify(view)) return;
  inTransaction(db, () =>
    id === undefined
      ? db.prepare('UPDATE project SET view = ?').run(JSON.stringify(view))
      : db.prepare('UPDATE analyses SET view = ? WHERE id = ?').run(JSON.stringify(view), id),
  );
}

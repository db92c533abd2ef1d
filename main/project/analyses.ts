// The record of each analysis. One without a summary is still running, or was cut short, and is never shown.
import { UserError } from '../../engine/words/userError.ts';
import { inTransaction, type Connection } from './connection.ts';
import { dataVersion, type DataVersion } from './data.ts';
import { recordInHistory } from './history.ts';
import { PAIRS_PER_ANALYSIS, RESULT_TABLES } from './schema.ts';
import { removeValidations } from './validations.ts';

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
  'SELECT id, kind, title, settings, data, program_version AS programVersion, started, summary FROM analyses WHERE summary IS NOT NULL AND deleted IS NULL';

/** SQL. A finished analysis's number is never given out again, even once it is removed. A cancelled one's may be. */
export const NEXT_ANALYSIS =
  '(SELECT 1 + max(id) FROM (SELECT id FROM analyses UNION SELECT analysis FROM history UNION SELECT 0))';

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
  if (db.prepare('SELECT 1 FROM history WHERE analysis = ?').get(id))
    throw new UserError(`Analysis ${id} has been deleted.`);
  const known = listAnalyses(db).map((analysis) => analysis.id);
  throw new UserError({
    message: `The project has no analysis ${id}.`,
    remedy: known.length > 0 ? `It has: ${known.join(', ')}.` : 'Run one first.',
  });
}

export function beginAnalysis(db: Connection, record: Omit<AnalysisRecord, 'id' | 'started' | 'summary'>): number {
  const insert = db.prepare(
    `INSERT INTO analyses (id, kind, title, settings, data, program_version, started) VALUES (${NEXT_ANALYSIS}, ?, ?, ?, ?, ?, ?)`,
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
  inTransaction(db, () => {
    db.prepare('UPDATE analyses SET summary = ? WHERE id = ?').run(JSON.stringify(summary), id);
    recordInHistory(db, `Ran analysis ${id}, “${readAnalysis(db, id).title}”.`, { analysis: id });
  });
}

export function renameAnalysis(db: Connection, id: number, title: string): void {
  const before = readAnalysis(db, id).title;
  if (title === before) return;
  inTransaction(db, () => {
    db.prepare(
      "UPDATE analyses SET title = @title, settings = json_replace(settings, '$.title', @title) WHERE id = @id",
    ).run({ title, id });
    recordInHistory(db, `Renamed analysis ${id} from “${before}” to “${title}”.`, { analysis: id });
  });
}

/** For good, with all that belongs to it. */
export function removeAnalysis(db: Connection, id: number): void {
  inTransaction(db, () => {
    db.prepare('DELETE FROM pairs WHERE id >= ? AND id < ?').run(
      id * PAIRS_PER_ANALYSIS,
      (id + 1) * PAIRS_PER_ANALYSIS,
    );
    for (const table of [...RESULT_TABLES, 'notes']) db.prepare(`DELETE FROM ${table} WHERE analysis = ?`).run(id);
    removeValidations(db, `analysis = ${id}`);
    db.prepare('DELETE FROM analyses WHERE id = ?').run(id);
    db.pragma('incremental_vacuum');
  });
}

/** Clears away the rows that a crash left. Nothing may be running. */
export function removeUnfinishedAnalyses(db: Connection): void {
  for (const id of db.prepare<[], number>('SELECT id FROM analyses WHERE summary IS NULL').pluck().all())
    removeAnalysis(db, id);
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

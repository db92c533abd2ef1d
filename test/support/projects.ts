import Sqlite from 'better-sqlite3';
import { createHash } from 'node:crypto';
import { readCsv } from './files.ts';

/** Runs SQL on a project as another program would, and returns any rows as lists. */
export function sql(project: string, statement: string, ...values: unknown[]) {
  const db = new Sqlite(project, { fileMustExist: true });
  try {
    const prepared = db.prepare(statement);
    return prepared.reader ? prepared.raw().all(...values) : void prepared.run(...values);
  } finally {
    db.close();
  }
}

export function count(project: string, from: string) {
  return sql(project, `SELECT count(*) FROM ${from}`)[0][0];
}

/** A digest of each table's finished work, without the times at which it was done. */
export function finishedWork(project: string) {
  const db = new Sqlite(project, { fileMustExist: true });
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all() as string[];
  const digests = tables
    .filter((table) => !['checkpoints', 'unfinished_runs'].includes(table))
    .map((table) => {
      const names = db.prepare('SELECT name FROM pragma_table_xinfo(?)').pluck().all(table) as string[];
      const columns = names.map((name) => (/^(started|time|written|deleted)$/.test(name) ? `${name} IS NULL` : name));
      const owner = table === 'analyses' ? 'id' : names.includes('analysis') ? 'analysis' : 'NULL';
      const finished = `${owner} IS NULL OR ${owner} IN (SELECT id FROM analyses WHERE summary IS NOT NULL)`;
      const rows = db.prepare(`SELECT ${columns.join()} FROM ${table} WHERE ${finished}`).raw().all();
      return [table, createHash('sha1').update(JSON.stringify(rows)).digest('hex')];
    });
  db.close();
  return Object.fromEntries(digests);
}

/** What an open project shows of everything stored in it, its bin included. Wording that is not stored is left out. */
export async function shown(workbench, folder) {
  const { data, results, records } = workbench;
  const { entries, deleted } = records.history();
  const { overview, files, excluded, place } = workbench.project();
  for (const item of deleted) records.restore(item);
  const analyses = [];
  for (const { id, kind, title, outOfDate } of workbench.project().analyses) {
    const { settings, summary, view } = kind === 'orient' ? results.result(id) : await results.mappingInfo(id);
    await results.exportAnalysis(id, folder.at('rows.csv'));
    const rows = readCsv(folder.at('rows.csv')).map((row) => Object.entries(row).filter(([name]) => name !== 'reason'));
    const columns = Object.fromEntries(rows[0].map(([name], i) => [name, rows.map((row) => row[i][1])]));
    analyses.push({ id, kind, title, outOfDate, settings, summary, view, columns, ...results.validations(id) });
  }
  const values = [];
  for (const trait of ['T1', 'T14', 'Gene0', 'MESmall']) values.push((await data.dataDetail('traits', trait)).facts);
  const { notes } = workbench.project();
  const all = { overview, files, excluded, place, notes, deleted, history: entries, analyses, values };
  return JSON.parse(JSON.stringify(all));
}

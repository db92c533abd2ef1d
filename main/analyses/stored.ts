import type { Pool } from '../jobs/pool.ts';
import type { OpenData } from '../jobs/studies.ts';
import type { AnalysisRecord } from '../project/analyses.ts';
import type { Connection } from '../project/connection.ts';
import { currentData } from '../project/data.ts';
import { kindNamed } from './registry.ts';

/** A finished analysis of any kind. What it needs of the data is loaded on first use and then kept. */
export class StoredAnalysis {
  readonly record: AnalysisRecord;
  readonly db: Connection;
  readonly pool: Pool;
  /** The data exactly as the analysis saw them, whatever has been imported since. */
  readonly data: OpenData;
  private readonly kept = new Map<string, { key: string; value: Promise<unknown> }>();

  constructor({ db, session }: { db: Connection; session: string }, pool: Pool, record: AnalysisRecord) {
    this.db = db;
    this.pool = pool;
    this.record = record;
    this.data = { project: db.name, session, data: record.data };
  }

  /** The project's data as they are today, with any modules and gene names added since. */
  dataNow(): OpenData {
    return { ...this.data, data: currentData(this.db) };
  }

  /** Keeps the latest value of each name, for as long as it is asked for with the same key. */
  keep<T>(name: string, key: unknown, compute: () => Promise<T>): Promise<T> {
    const text = JSON.stringify(key);
    if (this.kept.get(name)?.key !== text) this.kept.set(name, { key: text, value: compute() });
    return this.kept.get(name)!.value as Promise<T>;
  }

  /** The settings as they were applied, for the window and the workbook. */
  facts(): [string, string][] {
    const { kind: name, settings, summary, programVersion, started } = this.record;
    const kind = kindNamed(name);
    const { notes } = summary as { notes: string[] };
    return [
      ...kind.facts(kind.resolve(settings), summary),
      ...notes.map((note): [string, string] => ['Note', note]),
      ['Program', `Lodestone ${programVersion}, run on ${started.slice(0, 10)}`],
    ];
  }
}

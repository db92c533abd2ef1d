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
  private readonly kept = new Map<string, Map<string, Promise<unknown>>>();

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

  /** Keeps the values of each name for its latest key, or for so many of the latest. */
  keep<T>(name: string, key: unknown, compute: () => Promise<T>, most = 1): Promise<T> {
    const text = JSON.stringify(key);
    const own = this.kept.getOrInsert(name, new Map());
    // What failed may work next time.
    const value =
      own.get(text) ??
      compute().catch((error: unknown) => {
        own.delete(text);
        throw error;
      });
    own.delete(text);
    own.set(text, value);
    if (own.size > most) own.delete(own.keys().next().value!);
    return value as Promise<T>;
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

// What the workbench's services share: the threads, the work under way, and at most one open project.
import { randomUUID } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { withoutProjectEnding } from '../../engine/words/projectNames.ts';
import { UserError } from '../../engine/words/userError.ts';
import type { JobStatus, ProjectInfo } from '../../preload/contract.ts';
import { MappingResult } from '../analyses/mapping/result.ts';
import { OrientResult } from '../analyses/orient/result.ts';
import { kindNamed } from '../analyses/registry.ts';
import { checkRecords } from '../analyses/checkRecords.ts';
import { Jobs } from '../jobs/jobs.ts';
import { Pool } from '../jobs/pool.ts';
import type { CHECKPOINTS } from '../jobs/resuming.ts';
import type { OpenData } from '../jobs/studies.ts';
import { listAnalyses, readAnalysis, readView, removeUnfinishedAnalyses } from '../project/analyses.ts';
import { listUnfinishedRuns } from '../project/checkpoints.ts';
import type { Program } from '../project/claim.ts';
import type { Connection } from '../project/connection.ts';
import { currentData, hasChangedSince, readExclusions, readFileNotes, readOverview } from '../project/data.ts';
import { listNotes } from '../project/notes.ts';
import { isSameFile, ProjectFile } from '../project/projectFile.ts';
import { place } from '../requests.ts';

export interface DeskOptions {
  /** The built `jobs/worker.ts`. */
  workerFile: string;
  program?: Program;
  workers?: number;
  checkpoints?: typeof CHECKPOINTS;
  onJobs?: (jobs: JobStatus[]) => void;
  /** Another command is changing the project, and this one awaits its turn. */
  onWait?: () => void;
}

export class Desk {
  readonly options: DeskOptions & { program: Program };
  readonly pool: Pool;
  readonly jobs: Jobs;
  /** The keys of the analyses under way. */
  readonly running = new Set<string>();
  file?: ProjectFile;
  /** Differs at each opening and closing, so that nothing kept of one project is taken for another's. */
  session = randomUUID();
  private browsed?: OrientResult | MappingResult;

  constructor(options: DeskOptions) {
    this.options = { program: 'window', ...options };
    this.pool = new Pool(options.workerFile, options.workers);
    this.jobs = new Jobs((jobs) => options.onJobs?.(jobs));
  }

  /** If it cannot be opened, another project that is open stays so. */
  async open(path: string, toChange: boolean): Promise<ProjectInfo> {
    if (this.file && isSameFile(path, this.file.db.name)) await this.close();
    const { program, onWait } = this.options;
    const file = await ProjectFile.open(resolve(path), { program, toChange, onWait, check: checkRecords });
    await this.close();
    this.file = file;
    try {
      if (!file.readOnly) removeUnfinishedAnalyses(file.db);
    } catch {
      // A full disk must not keep a project from being read, and such rows are never shown.
    }
    return this.info();
  }

  /** Reads from another project, once it has passed the same inspection. */
  async peek<T>(path: string, read: (db: Connection) => T): Promise<T> {
    if (this.file && isSameFile(path, this.file.db.name)) return read(this.db);
    const file = await ProjectFile.open(resolve(path), { ...this.options, toChange: false, check: checkRecords });
    try {
      return read(file.db);
    } finally {
      file.close();
    }
  }

  /** Running work is stopped first, and leaves nothing behind but a long run's checkpoints. */
  async close(): Promise<void> {
    await this.jobs.cancelAll();
    this.file?.close();
    this.file = this.browsed = undefined;
    this.session = randomUUID();
  }

  get db(): Connection {
    if (!this.file) throw new UserError('No project is open.');
    // Workers read by name, so they would mix another file's results with this one's.
    const { replaced, db } = this.file;
    if (replaced) throw new UserError(replaced);
    return db;
  }

  /** For work that ends in a write, so that it is refused before it starts. */
  get writable(): Connection {
    this.file?.checkWritable();
    return this.db;
  }

  get data(): OpenData {
    const { db, session } = this;
    return { project: db.name, session, data: currentData(db) };
  }

  stored(id: number): OrientResult | MappingResult {
    const { db } = this;
    // Another program may have renamed or deleted it since it was last looked at.
    const record = readAnalysis(db, id);
    const known = this.browsed?.record;
    if (!this.browsed || known?.id !== id || known.started !== record.started || known.title !== record.title)
      this.browsed = new (record.kind === 'orient' ? OrientResult : MappingResult)(this, this.pool, record);
    return this.browsed;
  }

  info(): ProjectInfo {
    const { db } = this;
    const analyses = listAnalyses(db).map(({ id, kind, title, summary, data }) => ({
      id,
      kind,
      title,
      caption: kindNamed(kind).caption(summary),
      outOfDate: hasChangedSince(db, data),
    }));
    const saved = place.safeParse(readView(db)).data;
    const stillThere = typeof saved === 'string' || analyses.some(({ id }) => id === saved);
    return {
      name: withoutProjectEnding(basename(db.name)),
      path: db.name,
      readOnly: this.file!.readOnly,
      overview: readOverview(db),
      files: readFileNotes(db),
      excluded: readExclusions(db),
      analyses,
      notes: listNotes(db),
      interrupted: listUnfinishedRuns(db).filter(({ key }) => !this.running.has(key)),
      place: stillThere ? saved! : (analyses.at(-1)?.id ?? 'samples'),
    };
  }
}

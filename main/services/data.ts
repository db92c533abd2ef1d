// Adding to a project's data, and browsing and checking them.
import { flaggedNames, type CheckResults } from '../../engine/words/checks.ts';
import { UserError } from '../../engine/words/userError.ts';
import type * as Contract from '../../preload/contract.ts';
import { checked } from '../checked.ts';
import type { StagedImport } from '../import/stage.ts';
import { createProject, storeChange } from '../import/store.ts';
import { resolveModuleRequest } from '../modules/request.ts';
import { exclusionChanges } from '../requests.ts';
import type { Desk } from './desk.ts';

const MINOR = { isMinor: true };

export class DataService implements Contract.DataCalls {
  private readonly desk: Desk;
  private staged?: { session: string; result: Promise<StagedImport> };
  private checking?: { key: string; result: Promise<CheckResults> };

  constructor(desk: Desk) {
    this.desk = desk;
  }

  /** Reads files against the open project, if any, and holds the result for `acceptImport`. */
  async previewImport(request: Contract.ImportRequest | 'example'): Promise<Contract.ImportPreview> {
    const { file, jobs, pool, session } = this.desk;
    const input = { project: file ? this.desk.db.name : null, request };
    const result = jobs.run('Importing', (job) => pool.runLong('stageImport', input, job, 'Reading the files'), MINOR);
    this.staged = { session, result };
    return (await result).preview;
  }

  /** Stores exactly what was last previewed: in the open project, or else in a new one at `newPath`. */
  async acceptImport(newPath?: string, { replace = false } = {}): Promise<Contract.ProjectInfo> {
    const { desk, staged } = this;
    if (staged?.session !== desk.session) throw new UserError('Choose some files to import first.');
    const { preview, change } = await staged.result;
    if (!change) throw new UserError([...preview.files.flatMap(({ problems }) => problems), ...preview.problems]);
    if (!desk.file && newPath !== undefined) await createProject(newPath, change, { ...desk.options, replace });
    else storeChange(desk.writable, change);
    this.staged = undefined;
    return desk.file ? desk.info() : desk.open(newPath!, true);
  }

  /** Adds modules' eigengenes to the project as traits, and returns a line about each. */
  async buildModules(request: unknown): Promise<string[]> {
    const { writable: db, jobs, pool } = this.desk;
    const input = { project: db.name, request: resolveModuleRequest(request) };
    return jobs.run('Building modules', async ({ signal }) => {
      const staged = await pool.run('stageModules', input);
      signal.throwIfAborted();
      storeChange(db, staged);
      return staged.tables[0].notes;
    });
  }

  async excludeSamples(changes: Contract.ExclusionChange[]): Promise<Contract.ProjectInfo> {
    const { writable: db, jobs, pool } = this.desk;
    const input = { project: db.name, changes: checked(exclusionChanges, changes) };
    await jobs.run('Excluding', async () => storeChange(db, await pool.run('stageExclusions', input)), MINOR);
    return this.desk.info();
  }

  dataPage(query: Contract.DataQuery): Promise<Contract.DataPage> {
    return this.desk.pool.run('readDataPage', { ...this.desk.data, query });
  }

  dataDetail(of: Contract.DataList, name: string): Promise<Contract.DataDetail> {
    return this.desk.pool.run('readDataDetail', { ...this.desk.data, of, name });
  }

  /** Excluded samples are checked too, so that the reason to exclude one stays in view. */
  async checks(): Promise<Contract.Checks> {
    const { data, ...open } = this.desk.data;
    const input = { ...open, data: { ...data, excluded: [] } };
    const key = JSON.stringify(input);
    if (this.checking?.key !== key) {
      const { jobs, pool } = this.desk;
      const result = jobs.run('Checks', (job) => pool.runLong('checkData', input, job, 'Checking the samples'), MINOR);
      this.checking = { key, result };
      result.catch(() => (this.checking = undefined));
    }
    const [results, excluded] = [await this.checking.result, new Set(data.excluded.map(({ sample }) => sample))];
    return { results, toReview: flaggedNames(results, 'sample').filter((id) => !excluded.has(id)) };
  }

  searchNames(of: 'traits' | 'markers', text: string): Promise<{ name: string; detail: string }[]> {
    return this.desk.pool.run('suggestNames', { ...this.desk.data, of, text });
  }

  matchNames(of: 'traits' | 'markers', names: string[]): Promise<string[][]> {
    return this.desk.pool.run('matchNames', { ...this.desk.data, of, names });
  }

  readModuleList(path: string): Promise<Contract.ModuleSettings['list']> {
    return this.desk.pool.run('readModuleList', path);
  }
}

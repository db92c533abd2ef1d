// The one service behind both the window and the command line. It holds at most one project open.
import { randomUUID } from 'node:crypto';
import { basename, resolve } from 'node:path';
import type { Writable } from 'node:stream';
import type { Positions } from '../engine/figures/networkScene.ts';
import type { LayoutRequest } from '../engine/network/layout.ts';
import { flaggedNames, type CheckResults } from '../engine/words/checks.ts';
import type { Forecast } from '../engine/words/forecast.ts';
import { UserError } from '../engine/words/userError.ts';
import type * as Contract from '../preload/contract.ts';
import { MappingResult } from './analyses/mapping/result.ts';
import * as edges from './analyses/orient/edgeViews.ts';
import { resultInfo } from './analyses/orient/info.ts';
import * as networks from './analyses/orient/networkViews.ts';
import { OrientResult } from './analyses/orient/result.ts';
import { statusesOf } from './analyses/overlay.ts';
import { kindNamed } from './analyses/registry.ts';
import { describeRun, runAndStore } from './analyses/running.ts';
import { merging, runShard, SIMULATE } from './analyses/sharding.ts';
import { checked } from './checked.ts';
import { resolveModuleRequest } from './modules/request.ts';
import { exportResult } from './export/exportResult.ts';
import { writeManuscript } from './export/manuscript.ts';
import type { StagedImport } from './import/stage.ts';
import { createProject, storeChange } from './import/store.ts';
import { Jobs } from './jobs/jobs.ts';
import { Pool } from './jobs/pool.ts';
import { withCheckpoints, type CHECKPOINTS } from './jobs/resuming.ts';
import type { RunIdentity, Shard, ShardRequest } from './jobs/shards.ts';
import type { OpenData } from './jobs/studies.ts';
import * as analyses from './project/analyses.ts';
import { deleteCheckpoints, listUnfinishedRuns } from './project/checkpoints.ts';
import { openProjectFile, readProject, type Connection } from './project/connection.ts';
import {
  currentData,
  dataDigest,
  hasChangedSince,
  readExclusions,
  readFileNotes,
  readOverview,
} from './project/data.ts';
import { deleteValidations, listKnownSets, listValidations, storeKnownSet } from './project/validations.ts';
import { exclusionChanges, place } from './requests.ts';
import { analyseSimulation, TRUTH } from './simulation/project.ts';
import { resolveSimulation } from './simulation/request.ts';
import { simulate, writeSimulation } from './simulation/simulate.ts';
import type { SimulationInput } from './simulation/tasks.ts';
import { resolveValidation } from './validation/request.ts';
import { validate } from './validation/validate.ts';
import { VERSION } from './version.ts';

export interface WorkbenchOptions {
  /** The built `jobs/worker.ts`. */
  workerFile: string;
  workers?: number;
  checkpoints?: typeof CHECKPOINTS;
  onJobs?: (jobs: Contract.JobStatus[]) => void;
}

export class Workbench implements Contract.WorkbenchCalls {
  private readonly pool: Pool;
  private readonly jobs: Jobs;
  private readonly checkpoints?: typeof CHECKPOINTS;
  /** The keys of the analyses under way. */
  private readonly running = new Set<string>();
  private forecasting?: { key: string; result: Promise<Forecast> };
  private open?: { db: Connection; session: string; browsed?: OrientResult | MappingResult };
  private staged?: Promise<StagedImport>;
  private simulated?: Contract.Simulation;
  private checking?: { key: string; result: Promise<CheckResults> };

  constructor({ workerFile, workers, checkpoints, onJobs = () => undefined }: WorkbenchOptions) {
    this.checkpoints = checkpoints;
    this.pool = new Pool(workerFile, workers);
    this.jobs = new Jobs(onJobs);
  }

  async openProject(path: string): Promise<Contract.ProjectInfo> {
    const db = openProjectFile(resolve(path));
    await this.closeProject();
    this.open = { db, session: randomUUID() };
    return this.project()!;
  }

  peekProject(path: string): Contract.StudyOverview {
    return readProject(resolve(path), readOverview);
  }

  /** Running work is stopped first, and leaves nothing behind but a long run's checkpoints. */
  async closeProject(): Promise<void> {
    await this.jobs.cancelAll();
    this.open?.db.close();
    this.open = this.staged = this.forecasting = undefined;
  }

  async shutDown(): Promise<void> {
    await this.closeProject();
    await this.pool.close();
  }

  project(): Contract.ProjectInfo | null {
    if (!this.open) return null;
    const { db } = this.open;
    const entries = analyses.listAnalyses(db).map(({ id, kind, title, summary, data: seen }) => ({
      id,
      kind,
      title,
      caption: kindNamed(kind).caption(summary),
      outOfDate: hasChangedSince(db, seen),
    }));
    const saved = place.safeParse(analyses.readView(db)).data;
    const stillThere = typeof saved === 'string' || entries.some(({ id }) => id === saved);
    return {
      name: basename(db.name, '.lodestone'),
      path: db.name,
      overview: readOverview(db),
      files: readFileNotes(db),
      excluded: readExclusions(db),
      analyses: entries,
      interrupted: listUnfinishedRuns(db).filter(({ key }) => !this.running.has(key)),
      place: stillThere ? saved! : (entries.at(-1)?.id ?? 'samples'),
    };
  }

  /** Reads files against the open project, if any, and holds the result for `acceptImport`. */
  async previewImport(request: Contract.ImportRequest | 'example'): Promise<Contract.ImportPreview> {
    const input = { project: this.open?.db.name ?? null, request };
    this.staged = this.jobs.run('Importing', (job) =>
      this.pool.runLong('stageImport', input, job, 'Reading the files'),
    );
    return (await this.staged).preview;
  }

  /** Stores exactly what was last previewed: in the open project, or else in a new one at `newPath`. */
  async acceptImport(newPath?: string, { replace = false } = {}): Promise<Contract.ProjectInfo> {
    if (!this.staged) throw new UserError('Choose some files to import first.');
    const { preview, change } = await this.staged;
    if (!change) throw new UserError([...preview.files.flatMap(({ problems }) => problems), ...preview.problems]);
    if (!this.open && newPath !== undefined) {
      await createProject(newPath, change, replace);
      return this.openProject(newPath);
    }
    storeChange(this.db, change);
    this.staged = undefined;
    return this.project()!;
  }

  /** Adds modules' eigengenes to the project as traits, and returns a line about each. */
  async buildModules(request: unknown): Promise<string[]> {
    const { db } = this;
    const input = { project: db.name, request: resolveModuleRequest(request) };
    return this.jobs.run('Building modules', async ({ signal }) => {
      const staged = await this.pool.run('stageModules', input);
      signal.throwIfAborted();
      storeChange(db, staged);
      return staged.tables[0].notes;
    });
  }

  async createExample(path: string): Promise<Contract.ProjectInfo> {
    await this.closeProject();
    await this.previewImport('example');
    await this.acceptImport(path);
    await this.runAnalysis('orient', { title: 'All traits (simulated)' });
    return this.project()!;
  }

  /** Runs a simulation study, and holds its result for `exportSimulation`. */
  async simulate(request: unknown, shards?: Shard[]): Promise<Contract.Simulation> {
    const input = this.simulationInput(request);
    const pool = shards ? merging(this.pool, this.identityOf(SIMULATE, request), shards) : this.pool;
    return (this.simulated = await this.jobs.run('Simulating', (job) => simulate({ pool, job }, input)));
  }

  async exportSimulation(path: string): Promise<void> {
    if (!this.simulated) throw new UserError('Run a simulation first.');
    await writeSimulation(this.simulated, path);
  }

  /** Makes one simulated cross a project, and opens it. */
  async createSimulation(path: string, request: unknown, { replace = false } = {}): Promise<Contract.ProjectInfo> {
    const input = this.simulationInput(request);
    if (resolve(path) === this.open?.db.name)
      throw new UserError({ file: path, message: 'This is the open project.', remedy: 'Choose another name.' });
    const staged = await this.jobs.run('Simulating', (job) =>
      this.pool.runLong('stageSimulation', input, job, 'Simulating a cross'),
    );
    await createProject(path, staged.change, replace);
    await this.openProject(path);
    storeKnownSet(this.db, TRUTH, { groups: staged.truth, notes: [] });
    await analyseSimulation(this, input.settings.design, staged);
    return this.project()!;
  }

  dataPage(query: Contract.DataQuery): Promise<Contract.DataPage> {
    return this.pool.run('readDataPage', { ...this.data, query });
  }

  dataDetail(of: Contract.DataList, name: string): Promise<Contract.DataDetail> {
    return this.pool.run('readDataDetail', { ...this.data, of, name });
  }

  /** Excluded samples are checked too, so that the reason to exclude one stays in view. */
  checks(): Promise<Contract.Checks> {
    const { data, ...open } = this.data;
    const input = { ...open, data: { ...data, excluded: [] } };
    const key = JSON.stringify(input);
    if (this.checking?.key !== key) {
      const result = this.jobs.run('Checks', (job) =>
        this.pool.runLong('checkData', input, job, 'Checking the samples'),
      );
      this.checking = { key, result };
      result.catch(() => (this.checking = undefined));
    }
    const excluded = new Set(data.excluded.map(({ sample }) => sample));
    return this.checking.result.then((results) => ({
      results,
      toReview: flaggedNames(results, 'sample').filter((id) => !excluded.has(id)),
    }));
  }

  async excludeSamples(changes: Contract.ExclusionChange[]): Promise<Contract.ProjectInfo> {
    const { db } = this;
    storeChange(
      db,
      await this.pool.run('stageExclusions', { project: db.name, changes: checked(exclusionChanges, changes) }),
    );
    return this.project()!;
  }

  searchNames(of: 'traits' | 'markers', text: string): Promise<{ name: string; detail: string }[]> {
    return this.pool.run('suggestNames', { ...this.data, of, text });
  }

  readModuleList(path: string): Promise<Contract.ModuleSettings['list']> {
    return this.pool.run('readModuleList', path);
  }

  matchNames(of: 'traits' | 'markers', names: string[]): Promise<string[][]> {
    return this.pool.run('matchNames', { ...this.data, of, names });
  }

  /** What a run would come to, for the kinds that can tell. The settings of any kind are checked. */
  async forecast(kindName: string, request: unknown): Promise<Forecast | null> {
    if (kindName === SIMULATE) {
      resolveSimulation(request);
      return null;
    }
    const [kind, { data }] = [kindNamed(kindName), this];
    const { key, settings } = describeRun(kindName, request, data.data);
    if (!kind.forecast) return null;
    if (this.forecasting?.key !== key) this.forecasting = { key, result: kind.forecast(this.pool, data, settings) };
    return this.forecasting.result;
  }

  /** Goes on from any checkpoints of the same run. With shards, it takes their results. */
  async runAnalysis(kindName: string, request: unknown, shards?: Shard[]): Promise<number> {
    const { db, data } = this;
    const run = describeRun(kindName, request, data.data);
    const pool = shards
      ? merging(this.pool, this.identityOf(kindName, run.settings), shards)
      : withCheckpoints(this.pool, db, run, this.checkpoints);
    this.running.add(run.key);
    const stored = this.jobs.run(run.title, async (job) => {
      const { refusal } = (await this.forecast(kindName, request)) ?? {};
      // A refusal for want of room may no longer hold next time.
      this.forecasting = undefined;
      if (refusal) throw new UserError(refusal);
      job.signal.throwIfAborted();
      return runAndStore({ db, data, pool, job }, run);
    });
    return stored.finally(() => this.running.delete(run.key));
  }

  /** Does one part of an analysis or simulation, and returns the path of its file. The project is only read. */
  runShard(kind: string, request: unknown, shard: ShardRequest): Promise<string> {
    const settings = kind === SIMULATE ? request : describeRun(kind, request, this.data.data).settings;
    const begin = (): never => {
      throw new Error('A shard stores no analysis.');
    };
    return this.jobs.run('Shard', (job) =>
      runShard(this.pool, job, this.identityOf(kind, settings), shard, (pool) =>
        kind === SIMULATE
          ? simulate({ pool, job }, this.simulationInput(request))
          : kindNamed(kind).run({ db: this.db, data: this.data, pool, job, begin }, settings),
      ),
    );
  }

  discardInterrupted(key: string): Contract.ProjectInfo {
    deleteCheckpoints(this.db, key);
    return this.project()!;
  }

  describeAnalysis(id: number): string[] {
    const record = analyses.readAnalysis(this.db, id);
    const kind = kindNamed(record.kind);
    const { adjustedFor, notes } = record.summary as { adjustedFor: string[]; notes: string[] };
    return [
      ...kind.describe(kind.resolve(record.settings), record.summary),
      ...(adjustedFor.length > 0 ? [`Adjusted for ${adjustedFor.join(', ')}.`] : []),
      ...notes,
    ];
  }

  deleteAnalysis(id: number): void {
    analyses.deleteAnalysis(this.db, id);
    this.open!.browsed = undefined;
  }

  cancel(job: number): void {
    this.jobs.cancel(job);
  }

  result(id: number): Contract.ResultInfo {
    const result = this.browse(id);
    // Ready by the first click on an edge; a failure shows then.
    result.prepared().catch(() => undefined);
    return resultInfo(result);
  }

  network(id: number, query: Contract.NetworkQuery): Promise<Contract.Network> {
    return networks.network(this.browse(id), query);
  }

  pairPage(id: number, query: Contract.PairQuery): Promise<Contract.PairPage> {
    return this.browse(id).page(query);
  }

  selectPairs(id: number, filter: Contract.EdgeFilter, among?: string[]): Promise<number[]> {
    return networks.selectPairs(this.browse(id), filter, among);
  }

  structure(id: number, pairs: number[]): Promise<networks.Structure> {
    return networks.structure(this.browse(id), pairs);
  }

  async heatmap(id: number, of: number[] | Contract.EdgeFilter, most?: number): Promise<Contract.Heatmap> {
    const result = this.browse(id);
    return networks.heatmap(result, Array.isArray(of) ? of : await result.matching(of), most);
  }

  networkFit(id: number, pairs: number[], withAnchors: boolean): Promise<Contract.NetworkFit> {
    return networks.networkFit(this.browse(id), pairs, withAnchors);
  }

  findPair(id: number, traits: string[]): Promise<number> {
    return edges.findPair(this.browse(id), traits);
  }

  evidence(id: number, pair: number, edit?: Contract.AnchorEdit): Promise<Contract.EdgeEvidence> {
    return edges.evidence(this.browse(id), pair, edit);
  }

  lodCurves(id: number, pair: number): Promise<Contract.GenomeCurves> {
    return edges.lodCurves(this.browse(id), pair);
  }

  points(id: number, pair: number): Promise<Contract.NamedPoints> {
    return edges.points(this.browse(id), pair);
  }

  robustness(id: number, pair: number): Promise<Contract.NamedRobustness> {
    return edges.robustness(this.browse(id), pair);
  }

  stability(id: number, pair: number): Promise<Contract.NamedStability> {
    return edges.stability(this.browse(id), pair);
  }

  permutation(id: number, pair: number, shuffles: number): Promise<Contract.Permutation> {
    return this.jobs.run('Permutation test', (job) => edges.permutation(this.browse(id), pair, shuffles, job));
  }

  compareMethods(id: number, pair: number): Promise<Contract.Agreement> {
    return edges.compareMethods(this.browse(id), pair);
  }

  mappingInfo(id: number): Promise<Contract.ScanInfo | Contract.CmstInfo> {
    return this.mapped(id).info();
  }

  scanCurve(id: number, trait: string): Promise<{ position: number; lod: number }[]> {
    return this.mapped(id).curve(trait);
  }

  mediation(id: number, trait: string, chr: string, pos: number): Promise<Contract.Mediator[]> {
    return this.mapped(id).mediation(trait, chr, pos);
  }

  cmstPage(id: number, query: Contract.CmstQuery): Promise<Contract.CmstPage> {
    return this.mapped(id).pairs(query);
  }

  cmstEvidence(id: number, pair: number): Promise<Contract.CmstEvidence> {
    return this.mapped(id).pairEvidence(pair);
  }

  async validate(id: number, request: unknown): Promise<number> {
    const [result, settings] = [this.stored(id), resolveValidation(request)];
    return this.jobs.run('Validating', (job) => validate(result, settings, job));
  }

  validations(id: number): Contract.Validations {
    return { validations: listValidations(this.db, this.stored(id).record.id), knownSets: listKnownSets(this.db) };
  }

  deleteValidation(id: number, validation: number): void {
    deleteValidations(this.db, id, validation);
  }

  statuses(id: number, validation: number, pairs: number[]): [number, number][] {
    return [...statusesOf(this.stored(id), validation, pairs)];
  }

  layOut(request: LayoutRequest): Promise<Positions> {
    return this.pool.run('layOutNetwork', request);
  }

  manuscript(id: number): Promise<Contract.Manuscript> {
    return writeManuscript(this.stored(id), {});
  }

  savePlace(where: Contract.Place): void {
    analyses.writeView(this.db, where);
  }

  saveView(id: number, view: Contract.ResultView | Contract.MappingView): void {
    analyses.writeView(this.db, view, id);
  }

  /** To a file, in the format that its name ends in; or as CSV to a stream. */
  exportAnalysis(id: number, to: string | Writable, options: Contract.ExportOptions = {}): Promise<string[]> {
    return this.jobs.run('Exporting', async (job) => exportResult(this.stored(id), options, job, to));
  }

  private get db(): Connection {
    if (!this.open) throw new UserError('No project is open.');
    return this.open.db;
  }

  private get data(): OpenData {
    return { project: this.db.name, session: this.open!.session, data: currentData(this.db) };
  }

  private identityOf(kind: string, request: unknown): RunIdentity {
    const usesData = kind !== SIMULATE || resolveSimulation(request).ownGenotypes;
    return { kind, request, version: VERSION, data: usesData ? dataDigest(this.db, this.data.data) : null };
  }

  private simulationInput(request: unknown): SimulationInput {
    const { ownGenotypes, ...settings } = resolveSimulation(request);
    return { settings, lender: ownGenotypes ? this.data : undefined };
  }

  private stored(id: number): OrientResult | MappingResult {
    const { db } = this;
    const open = this.open!;
    if (open.browsed?.record.id !== id) {
      const record = analyses.readAnalysis(db, id);
      open.browsed = new (record.kind === 'orient' ? OrientResult : MappingResult)(open, this.pool, record);
    }
    return open.browsed;
  }

  private browse(id: number): OrientResult {
    const result = this.stored(id);
    if (result instanceof OrientResult) return result;
    throw new UserError({ message: `Analysis ${id} is not an orienting.`, remedy: 'Choose one that is (--analysis).' });
  }

  private mapped(id: number): MappingResult {
    const result = this.stored(id);
    if (result instanceof MappingResult) return result;
    throw new UserError(`Analysis ${id} is not a scan or a set of causal tests.`);
  }
}

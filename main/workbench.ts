// The one service behind both the window and the command line. It opens projects, and its four parts do the rest.
import { existsSync } from 'node:fs';
import { UserError } from '../engine/words/userError.ts';
import type * as Contract from '../preload/contract.ts';
import { createProject } from './import/store.ts';
import { readOverview } from './project/data.ts';
import { isSameFile } from './project/projectFile.ts';
import { storeKnownSet } from './project/validations.ts';
import { DataService } from './services/data.ts';
import { Desk, type DeskOptions } from './services/desk.ts';
import { RecordService } from './services/records.ts';
import { ResultService } from './services/results.ts';
import { RunService, simulationInput } from './services/runs.ts';
import { analyseSimulation, TRUTH } from './simulation/project.ts';

type Public<Part> = Pick<Part, keyof Part>;

/** The methods of the workbench and of its parts, whose names all differ. */
export type WorkbenchMethods = Omit<Workbench, 'data' | 'runs' | 'results' | 'records' | 'call'> &
  Public<DataService> &
  Public<RunService> &
  Public<ResultService> &
  Public<RecordService>;

export class Workbench implements Contract.ProjectCalls {
  readonly data: DataService;
  readonly runs: RunService;
  readonly results: ResultService;
  readonly records: RecordService;
  private readonly desk: Desk;

  constructor(options: DeskOptions) {
    const desk = (this.desk = new Desk(options));
    this.data = new DataService(desk);
    this.runs = new RunService(desk);
    this.results = new ResultService(desk);
    this.records = new RecordService(desk);
  }

  /** For callers on another thread, who know a method only by its name. */
  call(name: keyof WorkbenchMethods, args: unknown[]): unknown {
    const part = [this, this.data, this.runs, this.results, this.records].find((candidate) => name in candidate)!;
    return Reflect.apply(Reflect.get(part, name) as () => unknown, part, args);
  }

  /** Unless `toChange`, it is only read, and stays free for others to change. */
  openProject(path: string, { toChange = true } = {}): Promise<Contract.ProjectInfo> {
    return this.desk.open(path, toChange);
  }

  async peekProject(path: string): Promise<Contract.StudyOverview> {
    return this.desk.peek(path, readOverview);
  }

  closeProject(): Promise<void> {
    return this.desk.close();
  }

  async shutDown(): Promise<void> {
    await this.desk.close();
    await this.desk.pool.close();
  }

  project(): Contract.ProjectInfo | null {
    return this.desk.file ? this.desk.info() : null;
  }

  changedOutside(): Contract.Replacement | null {
    return this.desk.file?.replaced ?? null;
  }

  cancel(job: number): void {
    this.desk.jobs.cancel(job);
  }

  async createExample(path: string): Promise<Contract.ProjectInfo> {
    await this.closeProject();
    await this.data.previewImport('example');
    await this.data.acceptImport(path);
    return this.withExampleAnalysis();
  }

  /** The same, if it is not there yet or was cut short. */
  async openExample(path: string): Promise<Contract.ProjectInfo> {
    if (!existsSync(path)) return this.createExample(path);
    const project = await this.openProject(path);
    return project.analyses.length > 0 || project.readOnly ? project : this.withExampleAnalysis();
  }

  /** Makes one simulated cross a project, and opens it. */
  async createSimulation(path: string, request: unknown, { replace = false } = {}): Promise<Contract.ProjectInfo> {
    const { desk } = this;
    const input = simulationInput(desk, request);
    if (desk.file && isSameFile(path, desk.file.db.name))
      throw new UserError({ file: path, message: 'This is the open project.', remedy: 'Choose another name.' });
    const staged = await desk.jobs.run('Simulating', (job) =>
      desk.pool.runLong('stageSimulation', input, job, 'Simulating a cross'),
    );
    await createProject(path, staged.change, { ...desk.options, replace });
    await this.openProject(path);
    storeKnownSet(desk.writable, TRUTH, { groups: staged.truth, notes: [] });
    await analyseSimulation(this, input.settings.design, staged);
    return desk.info();
  }

  private async withExampleAnalysis(): Promise<Contract.ProjectInfo> {
    await this.runs.runAnalysis('orient', { title: 'All traits (simulated)' });
    return this.desk.info();
  }
}

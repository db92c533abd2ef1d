import type { Picture } from '../../engine/figures/svg.ts';
import { problemsOf, type Problem } from '../../engine/words/userError.ts';
import type {
  Calls,
  Checks,
  ExclusionChange,
  ExportFormat,
  ExportOptions,
  ImportRequest,
  JobStatus,
  MenuCommand,
  Place,
  ProjectInfo,
  SimulationRequest,
} from '../../preload/contract.ts';
import { bridge, call } from './bridge.ts';

/** What the whole window shares: the open project, what is on screen, and work in progress. */
class App {
  project = $state.raw<ProjectInfo | null>(null);
  /** Counts the projects opened, so that nothing of one is left on screen for the next. */
  opened = $state(0);
  place = $state<Place>('samples');
  /** The files under review, or null when no import is under way. */
  importing = $state<ImportRequest['files'] | null>(null);
  simulating = $state(false);
  dialog = $state<'new-analysis' | 'modules' | 'export' | 'delete' | null>(null);
  /** The samples about to be excluded. */
  excluding = $state.raw<string[] | null>(null);
  checks = $state.raw<Checks | null>(null);
  /** The figure about to be exported. */
  figure = $state.raw<{ name: string; picture: Picture } | null>(null);
  jobs = $state.raw<JobStatus[]>([]);
  busy = $state(false);
  problems = $state.raw<Problem[]>([]);
  status = $state('');
  /** What the open result's table holds, for exporting just that. */
  shown = $state.raw<{ options: ExportOptions; pairs: number; stored: number } | null>(null);

  readonly analysis = $derived(this.project?.analyses.find(({ id }) => id === this.place));
  readonly canAnalyse = $derived(
    !!this.project && this.project.overview.markers > 0 && this.project.overview.traits > 1,
  );

  constructor() {
    bridge.on('jobs', (jobs) => (this.jobs = jobs));
    bridge.on('open', (path) => void this.openProject(path));
    bridge.on('menu', (command) => this.obey(command));
  }

  /** Runs an action, and shows its problems if it fails. */
  async attempt(action: () => Promise<unknown>): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.show(error);
    }
  }

  openProject(path: string | null): Promise<void> {
    return this.enter(() => call('openProject', path));
  }

  openExample(): Promise<void> {
    return this.enter(() => call('openExample'));
  }

  openSimulation(request: SimulationRequest): Promise<void> {
    return this.enter(() => call('openSimulation', request));
  }

  async acceptImport(): Promise<void> {
    await this.enter(() => call('acceptImport'));
    if (!this.importing) await this.runChecks();
  }

  /** They are computed once for each version of the data, so asking again costs nothing. */
  runChecks(): Promise<void> {
    const { opened } = this;
    return call('checks').then(
      (checks) => void (opened === this.opened && (this.checks = checks)),
      (error) => void (this.place === 'checks' && opened === this.opened && this.show(error)),
    );
  }

  excludeSamples(changes: ExclusionChange[]): Promise<void> {
    return this.attempt(async () => {
      this.project = await call('excludeSamples', changes);
      await this.runChecks();
    });
  }

  closeProject(): Promise<void> {
    return this.attempt(async () => {
      await call('closeProject');
      this.project = this.importing = this.dialog = null;
    });
  }

  /** Files that were dropped or chosen: a project opens, and anything else is imported. */
  receive(paths: string[]): void {
    const project = paths.find((path) => path.endsWith('.lodestone'));
    const added = paths.filter((path) => path && !this.importing?.some((file) => file.path === path));
    if (project) void this.openProject(project);
    else if (added.length > 0) this.importing = [...(this.importing ?? []), ...added.map((path) => ({ path }))];
  }

  chooseFiles(): Promise<void> {
    return this.attempt(async () => this.receive(await call('chooseFiles')));
  }

  go(place: Place): void {
    this.place = place;
    this.importing = null;
    // A read-only project can still be browsed.
    call('savePlace', place).catch(() => undefined);
  }

  runAnalysis(...request: Parameters<Calls['runAnalysis']>): Promise<void> {
    const { opened, place } = this;
    this.dialog = null;
    return this.attempt(async () => {
      const id = await call('runAnalysis', ...request);
      if (opened !== this.opened) return;
      this.project = await call('project');
      // Someone who went on browsing meanwhile is not pulled away.
      if (place === this.place && !this.importing) this.go(id);
      else this.status = 'An analysis has finished. It is in the list on the left.';
    });
  }

  /** After the data have changed, this starts afresh, and the old attempt stays to be discarded. */
  resume({ key, kind, settings }: ProjectInfo['interrupted'][number]): Promise<void> {
    this.project = { ...this.project!, interrupted: this.project!.interrupted.filter((run) => run.key !== key) };
    return this.runAnalysis(...([kind, settings] as Parameters<Calls['runAnalysis']>));
  }

  discard(key: string): Promise<void> {
    return this.attempt(async () => (this.project = await call('discardInterrupted', key)));
  }

  async dataChanged(): Promise<void> {
    this.project = await call('project');
  }

  deleteAnalysis(id: number): Promise<void> {
    this.dialog = null;
    this.place = 'samples';
    return this.enter(async () => {
      await call('deleteAnalysis', id);
      return call('project');
    });
  }

  exportAnalysis(id: number, format: ExportFormat, options: ExportOptions): Promise<void> {
    this.dialog = null;
    return this.attempt(async () => {
      const path = await call('exportAnalysis', id, format, options);
      if (path) this.status = `Exported to ${path}`;
    });
  }

  private show(error: unknown): void {
    const problems = problemsOf(error);
    if (problems[0].cancelled) this.status = problems[0].message;
    else this.problems = problems;
  }

  private async enter(load: () => Promise<ProjectInfo | null>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    await this.attempt(async () => {
      const project = await load();
      if (!project) return;
      this.project = project;
      this.place = project.place;
      this.importing = this.dialog = this.checks = null;
      this.simulating = false;
      this.status = '';
      this.opened++;
    });
    this.busy = false;
  }

  private obey(command: MenuCommand): void {
    const commands: Record<MenuCommand, () => unknown> = {
      open: () => this.openProject(null),
      example: () => this.openExample(),
      import: () => this.chooseFiles(),
      close: () => this.closeProject(),
      'new-analysis': () => this.canAnalyse && !this.simulating && (this.dialog = 'new-analysis'),
      simulate: () => (this.simulating = true),
      export: () => this.analysis && !this.simulating && (this.dialog = 'export'),
      find: () => document.querySelector<HTMLInputElement>('main input[type=search]')?.focus(),
    };
    commands[command]();
  }
}

export const app = new App();

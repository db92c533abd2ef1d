import type { Picture } from '../../engine/figures/svg.ts';
import { isProjectName } from '../../engine/words/projectNames.ts';
import { problemsOf, type Problem } from '../../engine/words/userError.ts';
import type {
  AnalysisEntry,
  Calls,
  Checks,
  ComparisonQuery,
  Deletable,
  ExclusionChange,
  ExportFormat,
  ExportOptions,
  ImportRequest,
  JobStatus,
  MenuCommand,
  Place,
  ProjectInfo,
  Replacement,
  SimulationRequest,
} from '../../preload/contract.ts';
import { bridge, call } from './bridge.ts';

/** What the whole window shares: the open project, what is on screen, and work in progress. */
class App {
  project = $state.raw<ProjectInfo | null>(null);
  /** Counts the projects opened, so that nothing of one is left on screen for the next. */
  opened = $state(0);
  /** Counts the changes made to it, for views that must then ask again. */
  revision = $state(0);
  /** Set once another program has changed the file. */
  replaced = $state.raw<Replacement | null>(null);
  place = $state<Place>('samples');
  /** What the next view is to open on. */
  selection: { trait?: string; pair?: number } = {};
  /** The files under review, or null when no import is under way. */
  importing = $state<ImportRequest['files'] | null>(null);
  simulating = $state(false);
  dialog = $state<'new-analysis' | 'modules' | 'export' | 'copy' | null>(null);
  comparing = $state<ComparisonQuery | null>(null);
  /** The samples about to be excluded. */
  excluding = $state.raw<string[] | null>(null);
  checks = $state.raw<Checks | null>(null);
  /** The figure about to be exported. */
  figure = $state.raw<{ name: string; picture: Picture; forPage?: Picture } | null>(null);
  jobs = $state.raw<JobStatus[]>([]);
  busy = $state(false);
  problems = $state.raw<Problem[]>([]);
  /** What the status bar says, and the deletion that it offers to undo. */
  status = $state.raw<{ text: string; undo?: Deletable } | null>(null);
  /** What the open result's table holds, for exporting just that. */
  shown = $state.raw<{ options: ExportOptions; pairs: number; stored: number } | null>(null);

  readonly analysis = $derived(this.project?.analyses.find(({ id }) => id === this.place));
  readonly canChange = $derived(!!this.project && !this.project.readOnly && !this.replaced);
  readonly canAnalyse = $derived(
    !!this.project && this.project.overview.markers > 0 && this.project.overview.traits > 1,
  );

  constructor() {
    bridge.on('jobs', (jobs) => (this.jobs = jobs));
    bridge.on('open', (path) => void this.openProject(path));
    bridge.on('menu', (command) => this.obey(command));
    // After a crash of this page, the project is still open behind it.
    void this.attempt(async () => {
      const project = await call('project');
      if (project && !this.project) this.arrive(project);
    });
  }

  say(text: string, undo?: Deletable): void {
    this.status = { text, undo };
  }

  /** Runs an action, and shows its problems if it fails. */
  async attempt(action: () => Promise<unknown>): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.show(error);
    }
  }

  /** The same, for an action that changes the project. */
  change(action: () => Promise<unknown>): Promise<void> {
    this.status = null;
    return this.attempt(async () => {
      await action();
      await this.refresh();
    });
  }

  async refresh(): Promise<void> {
    this.project = await call('project');
    this.revision++;
    if (typeof this.place === 'number' && !this.analysis) this.place = this.project?.place ?? 'samples';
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

  workInCopy(): Promise<void> {
    return this.enter(async () => {
      const copy = await call('sendCopy', { asItIs: true });
      return copy && call('openProject', copy.path);
    });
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
      await call('excludeSamples', changes);
      await this.refresh();
      await this.runChecks();
    });
  }

  closeProject(): Promise<void> {
    return this.attempt(async () => {
      if (!(await call('leaveProject'))) return;
      this.project = null;
      this.clearScreen();
    });
  }

  /** Files that were dropped or chosen: a project opens, and anything else is imported. */
  receive(paths: string[]): void {
    const project = paths.find(isProjectName);
    const added = paths.filter((path) => path && !this.importing?.some((file) => file.path === path));
    const barred = this.project && (this.replaced ?? this.project.readOnly);
    if (project) void this.openProject(project);
    else if (barred && added.length > 0) this.problems = [barred];
    else if (added.length > 0) this.importing = [...(this.importing ?? []), ...added.map((path) => ({ path }))];
  }

  chooseFiles(): Promise<void> {
    return this.attempt(async () => this.receive(await call('chooseFiles')));
  }

  go(place: Place, selection: App['selection'] = {}): void {
    this.selection = selection;
    this.place = place;
    this.importing = null;
    // A full disk must not get in the way of browsing.
    call('savePlace', place).catch(() => undefined);
  }

  runAnalysis(...request: Parameters<Calls['runAnalysis']>): Promise<void> {
    this.dialog = null;
    return this.awaitRun(call('runAnalysis', ...request));
  }

  rerun({ id: first, kind }: AnalysisEntry): Promise<void> {
    return this.awaitRun(call('rerun', first), (second) => {
      if (kind !== 'scan') this.comparing = { first, second, withSuggestive: false };
    });
  }

  /** After the data have changed, this starts afresh, and the old attempt stays to be discarded. */
  resume({ key, kind, settings }: ProjectInfo['interrupted'][number]): Promise<void> {
    this.project = { ...this.project!, interrupted: this.project!.interrupted.filter((run) => run.key !== key) };
    return this.runAnalysis(...([kind, settings] as Parameters<Calls['runAnalysis']>));
  }

  delete(item: Deletable, name: string): Promise<void> {
    return this.change(async () => {
      await call('delete', item);
      this.say(`Deleted ${name}.`, item);
    });
  }

  async restore(item: Deletable): Promise<void> {
    await this.change(() => call('restore', item));
    if (item.of === 'analysis' && this.project?.analyses.some(({ id }) => id === item.id)) this.go(item.id);
  }

  duplicate(id: number): Promise<void> {
    return this.awaitRun(call('duplicateAnalysis', id));
  }

  exportAnalysis(id: number, format: ExportFormat, options: ExportOptions): Promise<void> {
    this.dialog = null;
    return this.attempt(async () => {
      const path = await call('exportAnalysis', id, format, options);
      if (path) this.say(`Exported to ${path}`);
    });
  }

  private awaitRun(run: Promise<number>, onShown?: (id: number) => void): Promise<void> {
    const { project, place } = this;
    const isStillOpen = (): boolean => this.project?.path === project?.path;
    this.status = null;
    return this.attempt(async () => {
      // One that fails may have left something to resume.
      const id = await run.finally(() => (isStillOpen() ? this.refresh().catch(() => undefined) : undefined));
      if (!isStillOpen()) return;
      // Someone who went on browsing meanwhile is not pulled away.
      if (place !== this.place || this.importing)
        return this.say('An analysis has finished. It is in the list on the left.');
      this.go(id);
      onShown?.(id);
    });
  }

  private arrive(project: ProjectInfo): void {
    this.project = project;
    this.place = project.place;
    this.clearScreen();
    this.opened++;
  }

  /** A dialog that stayed open would act on the next project. */
  private clearScreen(): void {
    this.importing = this.dialog = this.comparing = this.excluding = this.figure = null;
    this.checks = this.replaced = this.status = null;
    this.selection = {};
    this.simulating = false;
  }

  private show(error: unknown): void {
    const problems = problemsOf(error);
    if (problems[0].cancelled) this.say(problems[0].message);
    else this.problems = problems;
  }

  private async enter(load: () => Promise<ProjectInfo | null>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    await this.attempt(async () => {
      const project = await load().catch(async (error: unknown) => {
        // Opening the same file again closes it first.
        if (!(await call('project').catch(() => this.project))) this.project = null;
        throw error;
      });
      if (project) this.arrive(project);
    });
    this.busy = false;
  }

  private obey(command: MenuCommand): void {
    const commands: Record<MenuCommand, () => unknown> = {
      open: () => this.openProject(null),
      example: () => this.openExample(),
      import: () => this.chooseFiles(),
      close: () => this.closeProject(),
      'new-analysis': () => this.canAnalyse && this.canChange && !this.simulating && (this.dialog = 'new-analysis'),
      simulate: () => (this.simulating = true),
      export: () => this.analysis && !this.simulating && (this.dialog = 'export'),
      'send-copy': () => this.project && !this.simulating && (this.dialog = 'copy'),
      find: () => document.querySelector<HTMLInputElement>('main input[type=search]')?.focus(),
    };
    commands[command]();
  }
}

export const app = new App();

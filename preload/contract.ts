// Everything that passes between the window and the main process. It holds types only, so neither side loads the other.
import type { ConfidenceExplanation } from '../engine/confidence/explanation.ts';
import type { Evidence } from '../engine/edge/evidence.ts';
import type { Explanation } from '../engine/edge/explanation.ts';
import type { EdgePoints } from '../engine/edge/points.ts';
import type { RobustnessStep } from '../engine/edge/robustness.ts';
import type { Rescored } from '../engine/edge/rescorer.ts';
import type { Stability } from '../engine/edge/stability.ts';
import type { StabilityWords } from '../engine/edge/stabilityWords.ts';
import type { Network, Positions } from '../engine/figures/networkScene.ts';
import type { LayoutRequest } from '../engine/network/layout.ts';
import type { GlobalFit } from '../engine/network/globalFit.ts';
import type { Merge } from '../engine/numerics/clustering.ts';
import type { Locality } from '../engine/qtl/local.ts';
import type { GenomeCurves } from '../engine/qtl/lodCurves.ts';
import type { EdgeFilter } from '../engine/network/pairIndex.ts';
import type { PartRequest } from '../engine/network/readablePart.ts';
import type { StudyOverview } from '../engine/study/overview.ts';
import type { Marker } from '../engine/study/study.ts';
import type { Direction, SortField } from '../engine/words/columns.ts';
import type { Expectation } from '../engine/words/confidence.ts';
import type { Forecast } from '../engine/words/forecast.ts';
import type { Design, SimulationRow } from '../engine/words/simulation.ts';
import type { Outcome, Problem } from '../engine/words/userError.ts';
import type { DirectionVerdict, Verdict, VerdictCounts } from '../engine/words/verdicts.ts';
import type { Verification } from '../engine/words/verification.ts';
import type { OrientRequest, OrientSettings } from '../main/analyses/orient/settings.ts';
import type { ModuleSettings } from '../main/modules/request.ts';
import type { SimulationRequest } from '../main/simulation/request.ts';
import type * as Data from './data.ts';
import type * as Figures from './figures.ts';
import type * as Mapping from './mapping.ts';
import type * as Records from './records.ts';

export type * from './data.ts';
export type * from './figures.ts';
export type * from './mapping.ts';
export type * from './records.ts';
export type {
  ConfidenceExplanation,
  EdgeFilter,
  GenomeCurves,
  ModuleSettings,
  Network,
  OrientRequest,
  SimulationRequest,
  StudyOverview,
  Verification,
};

export interface AnalysisEntry {
  id: number;
  kind: string;
  title: string;
  caption: string;
  /** The data have changed since it ran. */
  outOfDate: boolean;
}

/** What the window shows: an analysis by its id, or a list of the data. */
export type Place = number | Data.DataList | 'checks' | 'notes' | 'history';

export interface ProjectInfo {
  name: string;
  path: string;
  /** Why it cannot be changed. */
  readOnly: Problem | null;
  overview: StudyOverview;
  files: { file: string; notes: string[] }[];
  excluded: Data.Exclusion[];
  analyses: AnalysisEntry[];
  notes: Records.Note[];
  /** Long runs that were cut short. Running the same again goes on from where one stopped. */
  interrupted: { key: string; kind: string; title: string; settings: unknown }[];
  place: Place;
}

export interface OrientSummary {
  samples: number;
  traits: number;
  anchoredTraits: number;
  /** Of the traits that were named as drivers, those from which no arrow can start. */
  unanchoredDrivers: string[];
  possiblePairs: number;
  /** Those that passed the correlation bar; and of them, those that have a row. */
  consideredPairs: number;
  storedPairs: number;
  counts: VerdictCounts;
  /** For a question with a direction, the arrows that run that way. */
  asAsked: { supported: number; suggestive: number } | null;
  /** The counts expected with shuffled genotypes, estimated from `trials` pairs. */
  chance: { shuffles: number; trials: number; counts: VerdictCounts };
  /** The pairs that have a confidence; and what to expect of the supported arrows. */
  judgedPairs: number;
  supported: Expectation;
  thresholdZ: number;
  thresholdLod: number;
  adjustedFor: string[];
  notes: string[];
}

export interface PairQuery {
  filter: EdgeFilter;
  sort: { field: SortField; descending: boolean } | null;
  start: number;
  count: number;
}

export interface PairPage {
  total: number;
  /** Of all that pass the filter, each read as an arrow from its source. */
  expectation: Expectation;
  rows: Direction[];
}

export interface NetworkQuery extends PartRequest, Partial<Pick<Figures.FigureLook, 'overlay' | 'colourBy'>> {
  filter: EdgeFilter;
  /** A pair that is drawn whatever else is. */
  selected: number | null;
  withAnchors: boolean;
}

/** Scores from trait to trait. Cells, merges and `order` number the traits by their place in `traits`. */
export interface Heatmap {
  traits: string[];
  /** How many traits there were to choose from. */
  ofTraits: number;
  merges: Merge[];
  order: number[];
  cells: { pair: number; from: number; to: number; verdict: DirectionVerdict; oca: number | null }[];
}

export interface NetworkFit extends GlobalFit {
  sentence: string;
  n: number;
  arrows: number;
  /** The variables' names: this many traits, then the anchors. */
  names: string[];
  traits: number;
}

/** How a result is being looked at. The project keeps it, so that reopening restores it. */
export type ResultView = Figures.WithSaved<OrientView>;

export interface OrientView extends Figures.NetworkView {
  overview: boolean;
  verdicts: Verdict[];
  minOca: number;
  asAsked: boolean;
  hideExplained: boolean;
  withAnchors: boolean;
  tab: 'Network' | 'Heatmap' | 'Whole-network fit' | 'Validation' | 'Settings and methods';
  selectedPair: number | null;
  selectedTrait: number | null;
  sort: PairQuery['sort'];
}

export interface ResultInfo {
  id: number;
  title: string;
  headline: string;
  settings: OrientSettings;
  summary: OrientSummary;
  facts: [string, string][];
  traits: string[];
  view: ResultView;
}

export interface EdgeEvidence extends Evidence {
  names: { source: string; target: string };
  /** The same by their other names, if either has one. */
  otherNames: string | null;
  /** The anchors' names and places, by marker number. */
  markers: Record<number, Marker & { locality: Locality }>;
  explanation: Explanation;
  /** Absent where the pair has no score. */
  confidence?: ConfidenceExplanation;
}

/** Other anchors, or other rules for choosing them, to try on one edge. */
export type AnchorEdit = Pick<
  OrientRequest,
  'anchors' | 'selection' | 'greedyK' | 'forwardK' | 'maxAnchors' | 'alpha' | 'dropRedundant' | 'sameChromosome'
>;

export type NamedPoints = Omit<EdgePoints, 'samples'> & { samples: string[] };
export type NamedRobustness = (Omit<RobustnessStep, 'markers'> & { markers: string[][] })[];
export type NamedStability = Omit<Stability, 'decisive'> & {
  decisive: (Rescored & { sample: string })[];
  words: StabilityWords;
};

export interface Permutation {
  shuffles: number;
  asStrong: number;
  p: number;
}

export interface Simulation {
  design: Design;
  replicates: number;
  seed: number;
  headline: string;
  rows: SimulationRow[];
}

export interface JobStatus {
  id: number;
  title: string;
  /** It may be stopped without asking. */
  isMinor: boolean;
  step: string;
  fraction: number;
  secondsLeft: number | null;
}

export interface ProjectCalls {
  project(): ProjectInfo | null;
  /** What another project holds, without opening it. */
  peekProject(path: string): Promise<StudyOverview>;
  /** Says so if the open file has been changed or replaced by another program. */
  changedOutside(): Records.Replacement | null;
  cancel(job: number): void;
}

export interface DataCalls {
  previewImport(request: Data.ImportRequest): Promise<Data.ImportPreview>;
  dataPage(query: Data.DataQuery): Promise<Data.DataPage>;
  dataDetail(of: Data.DataList, name: string): Promise<Data.DataDetail>;
  checks(): Promise<Data.Checks>;
  excludeSamples(changes: Data.ExclusionChange[]): Promise<ProjectInfo>;
  /** The best matches among names and aliases. */
  searchNames(of: 'traits' | 'markers', text: string): Promise<{ name: string; detail: string }[]>;
  /** Everything that each name could mean, in the project's spelling. */
  matchNames(of: 'traits' | 'markers', names: string[]): Promise<string[][]>;
  buildModules(request: ModuleSettings): Promise<string[]>;
}

export interface RunCalls {
  runAnalysis(
    kind: 'orient' | 'scan' | 'cmst',
    request: OrientRequest | Mapping.ScanRequest | Mapping.CmstRequest,
  ): Promise<number>;
  forecast(kind: string, request: unknown): Promise<Forecast | null>;
  discardInterrupted(key: string): void;
  rerun(id: number): Promise<number>;
  verify(id: number): Promise<Verification>;
  simulate(request: SimulationRequest): Promise<Simulation>;
}

export interface ResultCalls {
  result(id: number): ResultInfo;
  network(id: number, query: NetworkQuery): Promise<Network>;
  pairPage(id: number, query: PairQuery): Promise<PairPage>;
  /** Of these pairs; or of those that pass a filter, strongest first. */
  heatmap(id: number, of: number[] | EdgeFilter): Promise<Heatmap>;
  networkFit(id: number, pairs: number[], withAnchors: boolean): Promise<NetworkFit>;
  /** The number of the pair of these two traits. */
  findPair(id: number, traits: string[]): Promise<number>;
  evidence(id: number, pair: number, edit?: AnchorEdit): Promise<EdgeEvidence>;
  lodCurves(id: number, pair: number): Promise<GenomeCurves>;
  points(id: number, pair: number): Promise<NamedPoints>;
  robustness(id: number, pair: number): Promise<NamedRobustness>;
  stability(id: number, pair: number): Promise<NamedStability>;
  permutation(id: number, pair: number, shuffles: number): Promise<Permutation>;
  compareMethods(id: number, pair: number): Promise<Mapping.Agreement>;
  mappingInfo(id: number): Promise<Mapping.ScanInfo | Mapping.CmstInfo>;
  scanCurve(id: number, trait: string): Promise<{ position: number; lod: number }[]>;
  mediation(id: number, trait: string, chr: string, pos: number): Promise<Mapping.Mediator[]>;
  locusEffect(id: number, trait: string, chr: string, pos: number): Promise<Mapping.LocusEffect>;
  cmstPage(id: number, query: Mapping.CmstQuery): Promise<Mapping.CmstPage>;
  cmstEvidence(id: number, pair: number): Promise<Mapping.CmstEvidence>;
  validate(id: number, request: Figures.ValidationRequest): Promise<number>;
  validations(id: number): Figures.Validations;
  /** The place among the validation's four statuses of each of these pairs that is an arrow. */
  statuses(id: number, validation: number, pairs: number[]): [pair: number, status: number][];
  layOut(request: LayoutRequest): Promise<Positions>;
  manuscript(id: number): Promise<Figures.Manuscript>;
  savePlace(place: Place): void;
  saveView(id: number, view: ResultView | Mapping.MappingView): void;
}

/** The part of the workbench that the window calls directly. */
export type WorkbenchCalls = ProjectCalls & DataCalls & RunCalls & ResultCalls & Records.RecordCalls;

/** Calls that involve a native dialog or the user's folders. Null means that the user cancelled. */
export interface DesktopCalls {
  recentProjects(): { name: string; path: string }[];
  openExample(): ProjectInfo | null;
  /** Says whether it was closed. */
  leaveProject(): boolean;
  openProject(path: string | null): ProjectInfo | null;
  chooseFiles(): string[];
  chooseModuleList(): ModuleSettings['list'] | null;
  /** Stores the import last previewed, asking where if no project is open. */
  acceptImport(): ProjectInfo | null;
  exportAnalysis(id: number, format: Figures.ExportFormat, options: Figures.ExportOptions): string | null;
  /** The study that was last run, as CSV. */
  exportSimulation(): string | null;
  openSimulation(request: SimulationRequest): ProjectInfo | null;
  saveFigure(figure: Figures.FigureFile): string | null;
  sendCopy(contents: Records.CopyContents): { path: string; bytes: number } | null;
  exportComparison(query: Records.ComparisonQuery): string | null;
  /** A page of it, such as "verdicts". */
  openManual(page: string): void;
  copyText(text: string): void;
  /** One file, or one project, to read from. */
  choosePath(of: 'file' | 'project'): string | null;
}

export type Calls = WorkbenchCalls & DesktopCalls;

export type MenuCommand =
  'open' | 'import' | 'example' | 'close' | 'new-analysis' | 'simulate' | 'export' | 'send-copy' | 'find';

export interface Events {
  jobs: JobStatus[];
  menu: MenuCommand;
  /** The system asked for a project to be opened. */
  open: string;
}

export interface Bridge {
  call<Name extends keyof Calls>(
    name: Name,
    args: Parameters<Calls[Name]>,
  ): Promise<Outcome<Awaited<ReturnType<Calls[Name]>>>>;
  on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): void;
  pathOf(file: File): string;
}

import type { Verdict } from '../../engine/words/verdicts.ts';
import { edgeFilterOf, networkQueryOf } from '../../engine/words/views.ts';
import type { EdgeFilter, PairQuery, ResultInfo, ResultView } from '../../preload/contract.ts';
import { FigureState } from './figure.svelte.ts';
import { Remote } from './remote.svelte.ts';

export const PAIRS_A_PAGE = 50;
const DRAWING_MS = 50;

/** One open result. Its network, table and evidence all follow the one `view`, and so share a selection. */
export class Result {
  readonly info: ResultInfo;
  view: ResultView;
  /** The selected pair, once its evidence has had time to be drawn. What else a click asks for waits until then. */
  shownPair: number | null;
  readonly figure: FigureState;
  readonly network: Remote<'network'>;
  readonly page: Remote<'pairPage'>;
  readonly evidence: Remote<'evidence'>;
  readonly saving: Remote<'saveView'>;

  constructor(info: ResultInfo) {
    const { id } = info;
    this.info = info;
    this.view = $state(info.view);
    const { view } = this;
    this.figure = new FigureState(info, view);
    this.shownPair = $state(view.selectedPair);
    this.evidence = new Remote('evidence', () => (view.selectedPair === null ? null : [id, view.selectedPair]));
    this.network = new Remote('network', () => [
      id,
      { ...networkQueryOf(view), selected: view.selectedPair === null ? null : this.shownPair },
    ]);
    this.page = new Remote('pairPage', () => [
      id,
      { filter: this.filter, sort: view.sort, start: view.page * PAIRS_A_PAGE, count: PAIRS_A_PAGE },
    ]);
    this.saving = new Remote('saveView', () => [id, view]);
    $effect(() => {
      const pair = view.selectedPair;
      if (this.evidence.loading) return;
      const timer = setTimeout(() => (this.shownPair = pair), DRAWING_MS);
      return () => clearTimeout(timer);
    });
  }

  get filter(): EdgeFilter {
    return { ...edgeFilterOf(this.view), trait: this.view.selectedTrait };
  }

  toggleVerdict(verdict: Verdict): void {
    const { verdicts } = this.view;
    this.refilter({
      verdicts: verdicts.includes(verdict) ? verdicts.filter((other) => other !== verdict) : [...verdicts, verdict],
    });
  }

  refilter(change: Partial<ResultView>): void {
    Object.assign(this.view, change, { page: 0 });
  }

  sortBy(field: NonNullable<PairQuery['sort']>['field'], descendingFirst: boolean): void {
    const { sort } = this.view;
    this.refilter({ sort: { field, descending: sort?.field === field ? !sort.descending : descendingFirst } });
  }

  selectTrait(trait: number | null): void {
    if (trait !== this.view.selectedTrait) this.refilter({ selectedTrait: trait });
    this.view.selectedPair = null;
  }

  /** Selects a trait, and if it is not in the picture, turns the picture to it. */
  find(trait: number): void {
    if (!this.network.value?.nodes.some((node) => node.trait === trait)) this.centreOn(trait);
    this.selectTrait(trait);
  }

  centreOn(trait: number): void {
    Object.assign(this.view, { overview: false, whole: false, expanded: [trait], positions: {} });
  }

  expand(trait: number): void {
    this.view.expanded.push(trait);
  }

  backToOverview(): void {
    this.selectTrait(null);
    Object.assign(this.view, { overview: true, expanded: [], positions: {} });
  }
}

import type { Positions } from '../../engine/figures/networkScene.ts';
import type { NetworkView, Validation, WithSaved } from '../../preload/contract.ts';
import { app } from './app.svelte.ts';
import { Remote } from './remote.svelte.ts';

const MOST_UNDONE = 100;

/** What both kinds of network share: the arrangement with its undo, saved views, and the validations to lay over it. */
export class FigureState {
  readonly id: number;
  readonly title: string;
  readonly view: WithSaved<NetworkView>;
  readonly validations: Remote<'validations'>;
  private earlier = $state.raw<Pick<NetworkView, 'positions' | 'layout'>[]>([]);
  /** Arrangements that a change of filter swept aside, latest first. */
  private displaced: Positions[] = [];

  constructor({ id, title }: { id: number; title: string }, view: WithSaved<NetworkView>) {
    [this.id, this.title, this.view] = [id, title, view];
    this.validations = new Remote(
      'validations',
      () => [id],
      () => app.revision,
    );
  }

  get all(): Validation[] {
    return this.validations.value?.validations ?? [];
  }

  get overlay(): Validation | undefined {
    return this.all.find(({ id }) => id === this.view.overlay);
  }

  get canUndo(): boolean {
    return this.earlier.length > 0;
  }

  show(overlay: number | null): void {
    Object.assign(this.view, { overlay, hiddenStatuses: [], page: 0 });
  }

  /** With no positions, the network is laid out afresh. */
  move(positions: Positions, layout = this.view.layout): void {
    const before = { positions: $state.snapshot(this.view.positions), layout: this.view.layout };
    this.earlier = [...this.earlier.slice(1 - MOST_UNDONE), before];
    if (Object.keys(positions).length === 0) this.displaced = [];
    Object.assign(this.view, { positions, layout });
  }

  /** Takes a layout that was made because other nodes are now drawn. */
  settle(positions: Positions): void {
    this.displaced = [$state.snapshot(this.view.positions), ...this.displaced.slice(0, MOST_UNDONE)];
    this.view.positions = positions;
  }

  /** The arrangement that these nodes last had, so that looking something up does not undo the user's work. */
  recall(ids: string[]): Positions | undefined {
    return this.displaced.find((own) => ids.every((id) => id in own));
  }

  undo(): void {
    Object.assign(this.view, this.earlier.at(-1));
    this.earlier = this.earlier.slice(0, -1);
  }

  save(name: string): void {
    const { saved, ...view } = $state.snapshot(this.view);
    this.view.saved = [...saved.filter((other) => other.name.toLowerCase() !== name.toLowerCase()), { name, view }];
  }

  restore(view: NetworkView): void {
    Object.assign(this.view, $state.snapshot(view));
    this.earlier = [];
  }
}

import { SvelteMap } from 'svelte/reactivity';
import { STATUS_SIGNS } from '../../engine/figures/badges.ts';
import { STATUS_WORDS, STATUSES } from '../../engine/words/validation.ts';
import type { FigureState } from './figure.svelte.ts';
import { Remote } from './remote.svelte.ts';

/** What the overlay says of the pairs in a table or a heatmap. */
export class Statuses {
  private readonly figure: () => FigureState;
  private readonly asked: Remote<'statuses'>;
  readonly byPair: Map<number, number>;

  constructor(figure: () => FigureState, rows: () => { pair: number }[]) {
    this.figure = figure;
    this.asked = new Remote('statuses', () => {
      const { id, overlay } = figure();
      return overlay ? [id, overlay.id, rows().map(({ pair }) => pair)] : null;
    });
    this.byPair = $derived(new SvelteMap(this.asked.value));
  }

  text(pair: number): string {
    const [status, kind] = [this.byPair.get(pair) ?? null, this.figure().overlay?.summary.kind];
    return status === null || !kind
      ? ''
      : `${STATUS_SIGNS[status]} ${STATUS_WORDS[STATUSES[kind][status]].label}`.trim();
  }
}

<!-- Chooses the validation whose marks are shown, and which of its statuses. -->
<script lang="ts">
  import { STATUS_SIGNS } from '../../engine/figures/badges.ts';
  import { formatCount } from '../../engine/words/numbers.ts';
  import { STATUS_WORDS, STATUSES, type Status } from '../../engine/words/validation.ts';
  import type { FigureState } from '../state/figure.svelte.ts';
  import Popover from './Popover.svelte';

  const { figure }: { figure: FigureState } = $props();
  const { view, overlay } = $derived(figure);
  const name = $props.id();

  function toggle(status: Status): void {
    const hidden = view.hiddenStatuses;
    Object.assign(view, {
      page: 0,
      hiddenStatuses: hidden.includes(status) ? hidden.filter((other) => other !== status) : [...hidden, status],
    });
  }
</script>

{#if figure.all.length > 0}
  <Popover label="Overlay" suffix={!overlay ? '' : view.hiddenStatuses.length > 0 ? ' (filtered)' : ' (on)'}>
    <div class="stack">
      {#each [{ id: null, title: 'None' }, ...figure.all] as { id, title } (id)}
        <label class="row">
          <input type="radio" {name} checked={id === (overlay?.id ?? null)} onchange={() => figure.show(id)} />
          {title}
        </label>
      {/each}
      {#if overlay}
        <h3 class="caption">Show the arrows that are</h3>
        {#each STATUSES[overlay.summary.kind] as status, i (status)}
          <label class="row" title={STATUS_WORDS[status].meaning}>
            <input type="checkbox" checked={!view.hiddenStatuses.includes(status)} onchange={() => toggle(status)} />
            <span class="grow">{STATUS_WORDS[status].label} {STATUS_SIGNS[i]}</span>
            <span class="soft">{formatCount(overlay.summary.counts[i])}</span>
          </label>
        {/each}
      {/if}
    </div>
  </Popover>
{/if}

<style>
  div {
    max-width: 380px;
  }
  h3 {
    margin-top: 6px;
  }
</style>

<script lang="ts">
  import { formatCount } from '../../../engine/words/numbers.ts';
  import type { FilePreview, ImportRequest } from '../../../preload/contract.ts';

  interface Props {
    matches: FilePreview['nearMatches'];
    options: ImportRequest['options'];
  }
  let { matches, options = $bindable() }: Props = $props();
  const apart = $derived(new Set(options.keepApart));

  function set(id: string, same: boolean): void {
    options.keepApart = [...[...apart].filter((other) => other !== id), ...(same ? [] : [id])];
  }
</script>

<div class="stack" role="group" aria-label="Near matches">
  <div class="row">
    <strong class="grow">
      Are {matches.length > 1 ? `these ${formatCount(matches.length)} pairs` : 'these'} the same samples?
    </strong>
    <label class="row">
      <input
        type="radio"
        checked={options.nearMatches === 'accept'}
        onchange={() => (options.nearMatches = 'accept')}
      /> Yes, those ticked
    </label>
    <label class="row">
      <input
        type="radio"
        checked={options.nearMatches === 'reject'}
        onchange={() => (options.nearMatches = 'reject')}
      /> No, none
    </label>
  </div>
  <ul class="small">
    {#each matches as { id, known } (id)}
      <li>
        <label class="row">
          <input
            type="checkbox"
            disabled={options.nearMatches === 'reject'}
            checked={!apart.has(id) && options.nearMatches !== 'reject'}
            onchange={({ currentTarget }) => set(id, currentTarget.checked)}
          />
          <span class="clip" title="{id} = {known}">{id} = {known}</span>
        </label>
      </li>
    {/each}
  </ul>
</div>

<style>
  .stack {
    padding: 10px 12px;
    border-radius: 8px;
    background: var(--panel);
  }
  .stack > .row {
    gap: 16px;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(190px, 1fr));
    gap: 2px 12px;
    max-height: 104px;
    overflow-y: auto;
  }
</style>

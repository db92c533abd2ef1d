<script lang="ts">
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { BARS } from '../../engine/words/verdicts.ts';
  import type { Result } from '../state/result.svelte.ts';
  import NameSearch from './NameSearch.svelte';

  const { result }: { result: Result } = $props();
  const { view, info } = $derived(result);
  const id = $props.id();
  const numbers = $derived(new Map(info.traits.map((name, trait) => [name, trait])));
  const highest = $derived(Math.max(1.5, view.minOca, Math.ceil(result.network.value?.highestOca ?? 0)));
  const options = $derived([
    ...(info.summary.asAsked ? [{ key: 'asAsked', label: 'Only arrows in the direction I asked about' } as const] : []),
    { key: 'hideExplained', label: 'Hide arrows that a longer path explains' } as const,
    { key: 'withAnchors', label: 'Draw the anchors' } as const,
  ]);
  const inForce = $derived(options.filter(({ key }) => view[key]).length);
</script>

<div class="row tools">
  <div class="search">
    <NameSearch
      of="traits"
      label="Find a trait"
      placeholder="Find a trait…"
      among={numbers}
      onpick={(name) => result.find(numbers.get(name)!)}
    />
  </div>
  <label class="row">
    <span class="term threshold" title="Hides arrows below this score; lines with no direction stay. {GLOSSARY.oca}">
      LEO.NB.OCA ≥ {view.minOca.toFixed(1)}
    </span>
    <input
      type="range"
      aria-label="Least LEO.NB.OCA"
      min={BARS.oca}
      max={highest}
      step="0.1"
      value={view.minOca}
      oninput={({ currentTarget }) => result.refilter({ minOca: currentTarget.valueAsNumber })}
    />
  </label>
  <span class="grow"></span>
  {#if !view.overview || view.expanded.length > 0}<button onclick={() => result.backToOverview()}>Overview</button>{/if}
  <button popovertarget={id} aria-label="Options">Options{inForce > 0 ? ` (${inForce})` : ''} ▾</button>
  <div {id} popover class="options">
    {#each options as { key, label } (key)}
      <label class="row">
        <input
          type="checkbox"
          checked={view[key]}
          onchange={() => result.refilter({ [key]: !view[key], positions: {} })}
        />
        {label}
      </label>
    {/each}
  </div>
  {#if view.tab === 'Network'}
    <button title="Lay the network out afresh, to fit the window" onclick={() => (view.positions = {})}>Arrange</button>
  {/if}
</div>

<style>
  .tools {
    flex-wrap: wrap;
    gap: 6px 8px;
    padding: 7px 16px;
    border-block: 1px solid var(--line);
  }
  .search {
    flex: 1 1 110px;
    max-width: 180px;
  }
  .threshold {
    min-width: 124px;
    font-variant-numeric: tabular-nums;
  }
  input[type='range'] {
    width: clamp(70px, 7vw, 130px);
  }
  .options {
    position-area: bottom span-left;
    margin: 4px 0;
    padding: 8px 12px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--page);
    box-shadow: var(--shadow);
    color: inherit;
  }
  .options label {
    padding: 4px 0;
  }
</style>

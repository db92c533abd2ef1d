<script lang="ts">
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { BARS } from '../../engine/words/verdicts.ts';
  import type { Result } from '../state/result.svelte.ts';
  import Combobox from './Combobox.svelte';

  const { result }: { result: Result } = $props();
  const { view, info } = $derived(result);
  let text = $state('');
  const lowerCase = $derived(info.traits.map((name) => name.toLowerCase()));
  const found = $derived.by(() => {
    const wanted = text.trim().toLowerCase();
    const matches = lowerCase.flatMap((name, trait) => (wanted && name.includes(wanted) ? [trait] : []));
    const place = (trait: number): number => lowerCase[trait].indexOf(wanted);
    return matches.sort((a, b) => place(a) - place(b) || lowerCase[a].length - lowerCase[b].length).slice(0, 8);
  });
  const highest = $derived(Math.max(1.5, view.minOca, Math.ceil(result.network.value?.highestOca ?? 0)));
</script>

<div class="row tools">
  <div class="search">
    <Combobox
      label="Find a trait"
      placeholder="Find a trait…"
      bind:text
      options={found.map((trait) => ({ name: info.traits[trait] }))}
      onpick={(index) => result.find(found[index])}
    />
  </div>
  <label class="row">
    <span class="term threshold" title={GLOSSARY.oca}>LEO.NB.OCA ≥ {view.minOca.toFixed(1)}</span>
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
  <button title="Lay the network out afresh, to fit the window" onclick={() => (view.positions = {})}>Arrange</button>
</div>

<style>
  .tools {
    flex-wrap: wrap;
    gap: 6px 12px;
    padding: 7px 16px;
    border-block: 1px solid var(--line);
  }
  .search {
    width: 170px;
  }
  .threshold {
    min-width: 124px;
    font-variant-numeric: tabular-nums;
  }
  input {
    width: 120px;
  }
</style>

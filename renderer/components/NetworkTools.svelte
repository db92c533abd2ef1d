<script lang="ts">
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { BARS } from '../../engine/words/verdicts.ts';
  import type { Result } from '../state/result.svelte.ts';
  import ConfidenceThreshold from './ConfidenceThreshold.svelte';
  import FigureTools from './FigureTools.svelte';
  import NameSearch from './NameSearch.svelte';
  import OverlayTools from './OverlayTools.svelte';
  import Popover from './Popover.svelte';
  import Threshold from './Threshold.svelte';

  const { result }: { result: Result } = $props();
  const { view, info } = $derived(result);
  const numbers = $derived(new Map(info.traits.map((name, trait) => [name, trait])));
  const highest = $derived(Math.max(1.5, view.minOca, Math.ceil(result.network.value?.highestOca ?? 0)));
  const options = $derived([
    ...(info.summary.asAsked ? [{ key: 'asAsked', label: 'Only arrows in the direction I asked about' } as const] : []),
    { key: 'hideExplained', label: 'Hide arrows that a longer path explains' } as const,
    { key: 'withAnchors', label: 'Draw the anchors' } as const,
  ]);
  const judged = $derived(info.summary.judgedPairs > 0);
  const inForce = $derived(options.filter(({ key }) => view[key]).length + Number(judged && view.minOca > BARS.oca));
</script>

{#snippet byOca()}
  <Threshold
    name="LEO.NB.OCA"
    meaning="Hides arrows below this score; lines with no direction stay. {GLOSSARY.oca}"
    value={view.minOca}
    min={BARS.oca}
    max={highest}
    step={0.1}
    onchange={(minOca) => result.refilter({ minOca })}
  />
{/snippet}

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
  {#if judged}<ConfidenceThreshold {view} />{:else}{@render byOca()}{/if}
  <span class="grow"></span>
  {#if !view.overview || view.expanded.length > 0}<button onclick={() => result.backToOverview()}>Overview</button>{/if}
  <OverlayTools figure={result.figure} />
  <Popover label="Options" suffix={inForce > 0 ? ` (${inForce})` : ''}>
    {#each options as { key, label } (key)}
      <label class="row option">
        <input
          type="checkbox"
          checked={view[key]}
          onchange={() => result.refilter({ [key]: !view[key], positions: {} })}
        />
        {label}
      </label>
    {/each}
    {#if judged}<div class="option">{@render byOca()}</div>{/if}
  </Popover>
  {#if view.tab === 'Network'}<FigureTools figure={result.figure} network={result.network.value} />{/if}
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
  .option {
    padding: 4px 0;
  }
</style>

<!-- Each verdict's count above its count by chance. The ticks choose what the network and table show. -->
<script lang="ts">
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { formatChance, formatCount } from '../../engine/words/numbers.ts';
  import { VERDICT_WORDS, VERDICTS } from '../../engine/words/verdicts.ts';
  import type { Result } from '../state/result.svelte.ts';

  const { result }: { result: Result } = $props();
  const { counts, chance, consideredPairs, storedPairs } = $derived(result.info.summary);
  const unanchoredStored = $derived(counts['no-anchor'] > consideredPairs - storedPairs);
</script>

{#if consideredPairs > 0}
  <div class="strip" role="group" aria-label="Verdicts to show">
    <p class="soft"><span>Show</span><span>Pairs</span><span class="term" title={GLOSSARY.chance}>By chance</span></p>
    {#each VERDICTS.filter((verdict) => counts[verdict] > 0) as verdict (verdict)}
      {const listed = $derived(verdict !== 'no-anchor' || unanchoredStored)}
      <label
        class={{ listed }}
        title="{VERDICT_WORDS[verdict].meaning}{listed ? '' : ' In a large analysis these are counted but not listed.'}"
      >
        <span class="row">
          {#if listed}
            <input
              type="checkbox"
              checked={result.view.verdicts.includes(verdict)}
              onchange={() => result.toggleVerdict(verdict)}
            />
          {/if}
          {VERDICT_WORDS[verdict].label}
        </span>
        <strong>{formatCount(counts[verdict])}</strong>
        <span class="soft">
          {(chance.trials > 0 ? formatChance(chance.counts[verdict], consideredPairs / chance.trials) : '–')
            .replace('about', '≈')
            .replace('under', '<')}
        </span>
      </label>
    {/each}
  </div>
{/if}

<style>
  .strip {
    display: flex;
    gap: 3px;
    overflow-x: auto;
    font-size: 12px;
    line-height: 1.35;
    white-space: nowrap;
  }
  p,
  label {
    display: flex;
    flex-direction: column;
    padding: 3px 7px;
  }
  p {
    padding-left: 0;
  }
  label {
    align-items: flex-end;
    border-radius: 7px;
    cursor: help;
  }
  .listed {
    background: var(--panel);
    cursor: pointer;
  }
  label:has(:checked) {
    background: var(--chosen);
  }
  .row {
    gap: 5px;
  }
  strong {
    font-weight: 600;
  }
</style>

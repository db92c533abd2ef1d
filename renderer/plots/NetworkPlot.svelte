<script lang="ts">
  import { counted, formatCount } from '../../engine/words/numbers.ts';
  import type { Result } from '../state/result.svelte.ts';
  import NetworkCanvas from './NetworkCanvas.svelte';
  import type { NetworkEvents } from './networkDrawing.ts';

  const { result }: { result: Result } = $props();
  const { view, info } = $derived(result);
  const network = $derived(result.network.value);
  const leftOut = $derived(
    [
      network &&
        network.shown < network.matching &&
        `Drawing ${formatCount(network.shown)} of ${counted(network.matching, 'edge')}${view.whole ? '.' : `${view.overview ? ', grown from the strongest' : ''}. Double-click a trait for more.`}`,
      view.asAsked && 'Reverse arrows are hidden (see Options).',
      view.hideExplained && 'Arrows that a longer path explains are hidden.',
    ].filter(Boolean),
  );
  const events: NetworkEvents = {
    selectPair: (pair) => (view.selectedPair = pair),
    selectTrait: (trait) => result.selectTrait(trait),
    expand: (trait) => result.expand(trait),
  };
</script>

<section aria-label="Network" aria-busy={view.selectedPair !== result.shownPair}>
  <NetworkCanvas
    {network}
    asked={result.network}
    figure={result.figure}
    remark={leftOut.join(' ')}
    pair={view.selectedPair}
    trait={view.selectedTrait}
    {events}
  >
    {#snippet empty()}
      <span>
        {#if info.summary.storedPairs === 0}There is nothing to draw.
        {:else if view.asAsked}
          No edge with the ticked verdicts runs the way that you asked.
          <button class="link" onclick={() => result.refilter({ asAsked: false })}>
            Show those that run the other way
          </button>
        {:else}No edge passes the ticked verdicts and filters. Tick another verdict above to see its pairs.{/if}
        {#if info.summary.unanchoredDrivers.length > 0}
          <br />If you know a driver's loci from elsewhere, ask again and give it anchors by hand.
        {/if}
      </span>
    {/snippet}
  </NetworkCanvas>
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
</style>

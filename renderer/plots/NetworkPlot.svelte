<script lang="ts">
  import { counted, formatCount } from '../../engine/words/numbers.ts';
  import type { Result } from '../state/result.svelte.ts';
  import NetworkCanvas from './NetworkCanvas.svelte';
  import type { NetworkEvents } from './networkDrawing.ts';
  import NetworkLegend from './NetworkLegend.svelte';

  const { result }: { result: Result } = $props();
  const { view, info } = $derived(result);
  const network = $derived(result.network.value);
  const leftOut = $derived(
    [
      network &&
        network.shown < network.matching &&
        `Drawing ${formatCount(network.shown)} of ${counted(network.matching, 'edge')}${view.overview ? ', grown from the strongest' : ''}. Double-click a trait for more.`,
      view.asAsked && 'Arrows against the direction of your question are hidden (see Options).',
      view.hideExplained && 'Arrows that a longer path explains are hidden.',
    ].filter(Boolean),
  );
  const events: NetworkEvents = {
    selectPair: (pair) => (view.selectedPair = pair),
    selectTrait: (trait) => result.selectTrait(trait),
    expand: (trait) => result.expand(trait),
    moved: (positions) => (view.positions = positions),
  };
</script>

<section aria-label="Network">
  <NetworkCanvas
    {network}
    asked={result.network}
    traits={info.traits}
    positions={view.positions}
    pair={view.selectedPair}
    trait={view.selectedTrait}
    {events}
  >
    {#snippet empty()}
      {info.summary.storedPairs > 0
        ? 'No edge has the verdicts that are ticked. Tick another above to see its pairs.'
        : 'There is nothing to draw.'}
    {/snippet}
  </NetworkCanvas>
  {#if network}
    {#if leftOut.length > 0}<p class="small soft part">{leftOut.join(' ')}</p>{/if}
    <NetworkLegend {network} />
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .part {
    padding: 0 16px 4px;
  }
</style>

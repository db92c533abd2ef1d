<script lang="ts">
  import { counted, formatCount } from '../../engine/words/numbers.ts';
  import { BARS } from '../../engine/words/verdicts.ts';
  import ProblemList from '../components/ProblemList.svelte';
  import HeatmapPlot from '../plots/HeatmapPlot.svelte';
  import { scaleTop } from '../plots/scoreColours.ts';
  import ScoreRamp from '../plots/ScoreRamp.svelte';
  import { Remote } from '../state/remote.svelte.ts';
  import type { Result } from '../state/result.svelte.ts';

  const { result }: { result: Result } = $props();
  const heatmap = new Remote('heatmap', () => [result.info.id, result.filter]);
  const top = $derived(scaleTop(result.network.value?.highestOca ?? 0));
</script>

<section aria-label="Heatmap" aria-busy={heatmap.loading}>
  <ProblemList problems={heatmap.problems} />
  {#if heatmap.value && heatmap.value.traits.length > 0}
    {const { traits, ofTraits } = $derived(heatmap.value)}
    <div class="plot">
      <HeatmapPlot
        heatmap={heatmap.value}
        {top}
        selected={result.view.selectedPair}
        onselect={(pair) => (result.view.selectedPair = pair)}
      />
    </div>
    <div class="stack small key" role="group" aria-label="Legend">
      <p>Each cell scores the arrow <strong>from its row to its column</strong>.</p>
      <div class="stack"><ScoreRamp {top} /></div>
      <p class="soft">A dot marks a supported arrow. Grey is below {BARS.oca}, and blank was not scored.</p>
      <p class="soft">The tree clusters the traits by their correlations.</p>
      {#if ofTraits > traits.length}
        <p class="soft">
          These are the {formatCount(traits.length)} of {counted(ofTraits, 'trait')} with the strongest edges. Find a trait
          to see its neighbours instead.
        </p>
      {/if}
    </div>
  {:else if heatmap.value}
    <p class="soft empty">No edge has the verdicts and score that you have chosen.</p>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    gap: 16px;
    min-height: 0;
    padding: 10px 16px;
  }
  .plot {
    flex: 1;
    min-width: 0;
  }
  .key {
    justify-content: center;
    width: 170px;
  }
  .empty {
    margin: auto;
  }
</style>

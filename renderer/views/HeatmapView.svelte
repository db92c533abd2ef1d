<script lang="ts">
  import { markKey, rampKey, statusKeys, type LegendItem } from '../../engine/figures/legend.ts';
  import { PAPER, scaleTop } from '../../engine/figures/palette.ts';
  import { shape } from '../../engine/figures/svg.ts';
  import { counted, formatCount } from '../../engine/words/numbers.ts';
  import { BARS, isArrow } from '../../engine/words/verdicts.ts';
  import ProblemList from '../components/ProblemList.svelte';
  import HeatmapPlot from '../plots/HeatmapPlot.svelte';
  import Exportable from '../plots/Exportable.svelte';
  import Legend from '../plots/Legend.svelte';
  import { themeColour } from '../plots/themeColour.ts';
  import { Remote } from '../state/remote.svelte.ts';
  import { Statuses } from '../state/statuses.svelte.ts';
  import type { Result } from '../state/result.svelte.ts';

  const { result }: { result: Result } = $props();
  const heatmap = new Remote('heatmap', () => [result.info.id, result.filter]);
  const top = $derived(scaleTop(result.network.value?.highestOca ?? 0));
  const { overlay } = $derived(result.figure);
  const statuses = new Statuses(
    () => result.figure,
    () => heatmap.value?.cells.filter(({ verdict }) => isArrow(verdict)) ?? [],
  );
  const square = (fill: string): ReturnType<typeof shape> =>
    shape('rect', { x: -6, y: -6, width: 12, height: 12, rx: 2, fill });

  function legendIn(ramp: string): LegendItem[] {
    return [
      rampKey('LEO.NB.OCA', top, ramp),
      markKey(`Below ${BARS.oca}`, [square('var(--line)')]),
      markKey('Supported', [square('var(--node)'), shape('circle', { r: 2.3, fill: 'var(--page)' })]),
      ...(overlay ? statusKeys({ title: overlay.title, kind: overlay.summary.kind }) : []),
    ];
  }
</script>

<section aria-label="Heatmap" aria-busy={heatmap.loading}>
  <ProblemList problems={heatmap.problems} />
  {#if heatmap.value && heatmap.value.traits.length > 0}
    {const { traits, ofTraits } = $derived(heatmap.value)}
    <div class="plot">
      <Exportable label="LEO.NB.OCA from each row to each column" legend={legendIn(PAPER.ramp)} --height="100%">
        <HeatmapPlot
          statuses={statuses.byPair}
          heatmap={heatmap.value}
          {top}
          selected={result.view.selectedPair}
          onselect={(pair) => (result.view.selectedPair = pair)}
        />
      </Exportable>
    </div>
    <div class="stack small key">
      <p>Each cell scores the arrow <strong>from its row to its column</strong>.</p>
      <Legend items={legendIn(themeColour('ramp'))} />
      <p class="soft">A blank cell was not scored. The tree clusters the traits by their correlations.</p>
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

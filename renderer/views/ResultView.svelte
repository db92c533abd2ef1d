<script lang="ts">
  import { untrack } from 'svelte';
  import type { ResultInfo } from '../../preload/contract.ts';
  import DetailPanel from '../components/DetailPanel.svelte';
  import NetworkTools from '../components/NetworkTools.svelte';
  import PairTable from '../components/PairTable.svelte';
  import Tabs from '../components/Tabs.svelte';
  import VerdictChips from '../components/VerdictChips.svelte';
  import NetworkPlot from '../plots/NetworkPlot.svelte';
  import { app } from '../state/app.svelte.ts';
  import { Result } from '../state/result.svelte.ts';
  import HeatmapView from './HeatmapView.svelte';
  import MethodsView from './MethodsView.svelte';
  import NetworkFitView from './NetworkFitView.svelte';

  const { info }: { info: ResultInfo } = $props();
  const result = new Result(untrack(() => info));
  const { view } = result;
  const TABS = ['Network', 'Heatmap', 'Whole-network fit', 'Settings and methods'] as const;

  $effect(() => {
    const { value } = result.page;
    app.shown = value
      ? { filter: $state.snapshot(result.filter), pairs: value.total, stored: info.summary.storedPairs }
      : null;
  });
  $effect(() => {
    if (result.saving.problems.length > 0)
      app.status = 'This project cannot be written, so the way you arrange it will not be kept.';
  });
</script>

<main aria-label={info.title}>
  <Tabs label="Views of the result" tabs={TABS} bind:current={view.tab} />
  <div class="stack lead">
    {#if app.analysis?.outOfDate}
      <p class="stale small">The data have changed since this ran. It still shows the data that it saw.</p>
    {/if}
    <p>{info.headline}</p>
    {#if view.tab !== 'Settings and methods'}<VerdictChips {result} />{/if}
  </div>
  {#if view.tab === 'Settings and methods'}
    <MethodsView {info} />
  {:else}
    <NetworkTools {result} />
    {#if view.tab === 'Network'}
      <NetworkPlot {result} />
      <PairTable {result} />
    {:else if view.tab === 'Heatmap'}
      <HeatmapView {result} />
    {:else}
      <NetworkFitView {result} />
    {/if}
  {/if}
</main>
<DetailPanel {result} />

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .lead {
    gap: 6px;
    padding: 8px 16px;
  }
  .stale {
    padding: 4px 10px;
    border-radius: 7px;
    background: var(--warn-wash);
    color: var(--warn);
  }
</style>

<script lang="ts">
  import { untrack } from 'svelte';
  import type { ResultInfo } from '../../preload/contract.ts';
  import DetailPanel from '../components/DetailPanel.svelte';
  import NetworkTools from '../components/NetworkTools.svelte';
  import PairTable from '../components/PairTable.svelte';
  import ResultFrame from '../components/ResultFrame.svelte';
  import VerdictChips from '../components/VerdictChips.svelte';
  import NetworkPlot from '../plots/NetworkPlot.svelte';
  import { app } from '../state/app.svelte.ts';
  import { Result } from '../state/result.svelte.ts';
  import HeatmapView from './HeatmapView.svelte';
  import NetworkFitView from './NetworkFitView.svelte';
  import ValidationView from './validation/ValidationView.svelte';

  const { info }: { info: ResultInfo } = $props();
  const result = new Result(untrack(() => info));
  const { view } = result;
  if (app.selection.pair !== undefined) Object.assign(view, { selectedPair: app.selection.pair, tab: 'Network' });
  const TABS = ['Network', 'Heatmap', 'Whole-network fit', 'Validation', 'Settings and methods'] as const;

  $effect(() => {
    const { value } = result.page;
    app.shown = value
      ? { options: { filter: $state.snapshot(result.filter) }, pairs: value.total, stored: info.summary.storedPairs }
      : null;
    return () => (app.shown = null);
  });
</script>

<ResultFrame {info} tabs={TABS} bind:tab={view.tab} unsaved={result.saving.problems.length > 0}>
  {#snippet filters()}<VerdictChips {result} />{/snippet}
  {#if view.tab !== 'Validation'}<NetworkTools {result} />{/if}
  {#if view.tab === 'Validation'}
    <ValidationView figure={result.figure} where={info.settings.where} onnetwork={() => (view.tab = 'Network')} />
  {:else if view.tab === 'Network'}
    <NetworkPlot {result} />
    <PairTable {result} />
  {:else if view.tab === 'Heatmap'}
    <HeatmapView {result} />
  {:else}
    <NetworkFitView {result} />
  {/if}
</ResultFrame>
{#if view.tab !== 'Validation'}<DetailPanel {result} />{/if}

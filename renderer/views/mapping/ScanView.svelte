<script lang="ts">
  import { untrack } from 'svelte';
  import type { ScanInfo } from '../../../preload/contract.ts';
  import ResultFrame from '../../components/ResultFrame.svelte';
  import { GenomeAxis } from '../../plots/genomeAxis.ts';
  import { keptView } from '../../state/mapping.svelte.ts';
  import GeneMap from './GeneMap.svelte';
  import Hotspots from './Hotspots.svelte';
  import PeakPanel from './PeakPanel.svelte';
  import Peaks from './Peaks.svelte';

  const { info }: { info: ScanInfo } = $props();
  const TABS = ['Peaks', 'Gene against peak', 'Hotspots', 'Settings and methods'];
  const kept = untrack(() => keptView(info, TABS));
  const { saving } = kept;
  let view = $state(kept.view);
  const axis = $derived(new GenomeAxis(info.layout));
  const peaks = $derived(info.peaks.toSorted((a, b) => b.lod - a.lod));
  const peak = $derived(peaks.at(view.selected ?? 0));
</script>

<ResultFrame {info} tabs={TABS} bind:tab={view.tab} unsaved={saving.problems.length > 0}>
  {#if view.tab === 'Peaks'}
    <Peaks {info} {axis} {peaks} {peak} bind:view />
  {:else if view.tab === 'Hotspots'}
    <Hotspots {info} {axis} />
  {:else}
    <GeneMap {axis} {peaks} {peak} onpick={(picked) => (view.selected = peaks.indexOf(picked))} />
  {/if}
</ResultFrame>
<PeakPanel {info} {axis} {peak} />

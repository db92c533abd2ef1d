<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { describeLocus } from '../../../engine/words/cmst.ts';
  import { formatCount } from '../../../engine/words/numbers.ts';
  import type { ScanInfo } from '../../../preload/contract.ts';
  import RowTable from '../../components/RowTable.svelte';
  import Figure from '../../plots/Figure.svelte';
  import { thresholdKey, thresholdLine, type GenomeAxis } from '../../plots/genomeAxis.ts';
  import { app } from '../../state/app.svelte.ts';
  import { askWhatDrives } from '../../state/mapping.svelte.ts';

  const { info, axis }: { info: ScanInfo; axis: GenomeAxis } = $props();
  const SHUFFLES = 100;
  const { counts, hotspots, hotspotThresholds: thresholds, unit } = $derived(info.summary);
  type Hotspot = (typeof hotspots)[number];
  const top = $derived(1.1 * counts.reduce((most, count) => Math.max(most, count), thresholds?.size ?? 1));
  const columns = $derived([
    { title: 'Locus', text: ({ chr, pos }: Hotspot) => describeLocus(chr, pos, unit) },
    { title: 'Traits', number: true, text: ({ traits }: Hotspot) => formatCount(traits) },
    {
      title: 'More than chance?',
      text: ({ large }: Hotspot) => (large === null ? 'Not tested' : large ? 'Yes' : 'No'),
    },
    {
      title: 'Traits above chance',
      number: true,
      text: ({ strongTraits }: Hotspot) => (strongTraits === null ? '' : formatCount(strongTraits)),
    },
  ]);

  function test(): void {
    const { adjust, ...settings } = info.settings;
    void app.runAnalysis('scan', {
      ...settings,
      adjust: Array.isArray(adjust) ? adjust : undefined,
      title: `${info.title}, hotspots tested`,
      hotspotPermutations: SHUFFLES,
    });
  }
</script>

<div>
  <Figure
    label="Traits that map to each locus"
    height={220}
    legend={thresholds ? [thresholdKey('The count that chance passes in 5% of genomes')] : []}
    options={axis.plot({ label: 'Traits that map here, local peaks aside', ticks: 4 }, top, [
      Plot.areaY(axis.positions, {
        x: 'x',
        y: (_, i) => counts[i],
        z: 'chr',
        fill: 'var(--accent)',
        stroke: 'var(--accent)',
        curve: 'step',
      }),
      thresholds && thresholdLine(thresholds.size),
    ])}
  />
  <p class="row small soft">
    {#if thresholds}
      The dashed line is the count that chance passes in 5% of genomes.
    {:else}
      <span class="grow">Correlated traits can crowd at one locus by chance.</span>
      <button onclick={test}>Test with {SHUFFLES} shuffles</button>
    {/if}
  </p>
</div>
<RowTable
  label="Hotspots"
  rows={hotspots}
  {columns}
  onpick={({ chr, pos }) => askWhatDrives(info, { at: `${chr}:${pos}` })}
>
  {#snippet footer()}<span class="soft">Click a hotspot to ask which trait drives it.</span>{/snippet}
</RowTable>

<style>
  div {
    padding: 0 16px 8px;
  }
</style>

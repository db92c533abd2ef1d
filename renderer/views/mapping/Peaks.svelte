<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { lineKey } from '../../../engine/figures/legend.ts';
  import { formatDecimal } from '../../../engine/words/numbers.ts';
  import { isFoundBy } from '../../../engine/words/views.ts';
  import type { MappingView, PeakRow, ScanInfo } from '../../../preload/contract.ts';
  import ProblemList from '../../components/ProblemList.svelte';
  import RowTable from '../../components/RowTable.svelte';
  import Figure from '../../plots/Figure.svelte';
  import { thresholdKey, thresholdLine, type GenomeAxis } from '../../plots/genomeAxis.ts';
  import { ROWS_A_PAGE } from '../../state/mapping.svelte.ts';
  import { Remote } from '../../state/remote.svelte.ts';
  import FindAndPage from './FindAndPage.svelte';

  interface Props {
    info: ScanInfo;
    axis: GenomeAxis;
    peaks: PeakRow[];
    peak?: PeakRow;
    view: MappingView;
  }
  let { info, axis, peaks, peak, view = $bindable() }: Props = $props();
  const { threshold, unit } = $derived(info.summary);
  // A scan of one trait still has a curve to show when it found no peak.
  const trait = $derived(peak?.trait ?? info.settings.traits?.[0]);
  const lods = new Remote('scanCurve', () => (trait ? [info.id, trait] : null));
  const curve = $derived((lods.value ?? []).map(({ position, lod }) => ({ ...axis.positions[position], lod })));
  const top = $derived(1.1 * Math.max(threshold!, ...curve.map(({ lod }) => lod)));
  const matching = $derived(peaks.filter((row) => isFoundBy(view.search, row.trait, info.aliases)));
  const columns = $derived([
    { title: 'Trait', text: (row: PeakRow) => row.trait },
    { title: 'Chromosome', text: (row: PeakRow) => row.chr },
    { title: `Peak (${unit})`, number: true, text: (row: PeakRow) => formatDecimal(row.pos, 1) },
    {
      title: 'Interval',
      number: true,
      text: (row: PeakRow) => `${formatDecimal(row.lower, 1)}–${formatDecimal(row.upper, 1)}`,
    },
    { title: 'LOD', number: true, text: (row: PeakRow) => formatDecimal(row.lod, 1) },
    { title: 'To its gene', text: (row: PeakRow) => row.locality ?? '' },
  ]);
</script>

<div aria-busy={lods.loading}>
  <ProblemList problems={lods.problems} />
  {#if trait}
    <Figure
      label="LOD curve of {trait}"
      height={220}
      legend={[
        thresholdKey(),
        lineKey('1.5-LOD interval', 'var(--second)', { 'stroke-width': 10, 'stroke-opacity': 0.3 }),
      ]}
      options={axis.plot({ label: `LOD of ${trait}`, ticks: 4 }, top, [
        Plot.rect(
          peaks
            .filter((row) => row.trait === trait)
            .map(({ chr, lower, upper }) => [axis.x(chr, lower), axis.x(chr, upper)]),
          { x1: '0', x2: '1', y1: 0, y2: top, fill: 'var(--second)', fillOpacity: 0.3, inset: -1 },
        ),
        thresholdLine(threshold!),
        Plot.lineY(curve, { x: 'x', y: 'lod', z: 'chr', stroke: 'var(--accent)', strokeWidth: 1.3 }),
      ])}
    />
    <p class="soft small">The dashed line is the threshold. The coloured bands are 1.5-LOD intervals.</p>
  {/if}
</div>
<RowTable
  label="Peaks"
  rows={matching.slice(view.page * ROWS_A_PAGE, (view.page + 1) * ROWS_A_PAGE)}
  {columns}
  chosen={(row) => row === peak}
  onpick={(row) => (view.selected = peaks.indexOf(row))}
>
  {#snippet footer()}
    <FindAndPage bind:search={view.search} bind:page={view.page} total={matching.length} />
  {/snippet}
</RowTable>

<style>
  div {
    padding: 0 16px 8px;
  }
</style>

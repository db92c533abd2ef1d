<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { dotKey } from '../../../engine/figures/legend.ts';
  import type { PeakRow } from '../../../preload/contract.ts';
  import Figure from '../../plots/Figure.svelte';
  import type { GenomeAxis } from '../../plots/genomeAxis.ts';

  const {
    axis,
    peaks,
    peak,
    onpick,
  }: { axis: GenomeAxis; peaks: PeakRow[]; peak?: PeakRow; onpick: (peak: PeakRow) => void } = $props();
  const place = $derived({
    x: (row: PeakRow) => axis.x(row.chr, row.pos),
    y: (row: PeakRow) => axis.x(row.gene_chr, row.gene_pos),
  });
  const placed = $derived(peaks.filter((row) => !Number.isNaN(place.y(row))));
  let height = $state(0);
</script>

<div bind:clientHeight={height}>
  {#if placed.length === 0}
    <p class="soft">
      No peak belongs to a gene whose position is known. Import a table of gene positions, and scan again.
    </p>
  {:else}
    <Figure
      label="Each gene's position against its peak"
      legend={[dotKey('Local peak', 'var(--second)'), dotKey('Distant peak', 'var(--accent)')]}
      height={Math.max(200, height - 48)}
      onpick={(_, figure) => figure.value && onpick(figure.value as PeakRow)}
      options={axis.plot({ label: "The gene's chromosome", ...axis.chromosomeTicks }, 1, [
        Plot.dot(placed, {
          ...place,
          r: 1.8,
          fill: ({ locality }: PeakRow) => (locality === 'local' ? 'var(--second)' : 'var(--accent)'),
          fillOpacity: 0.7,
        }),
        Plot.dot(peak ? [peak] : [], { ...place, r: 6, stroke: 'var(--text)' }),
        Plot.text(
          placed,
          Plot.pointer({ ...place, text: 'trait', dy: -10, fill: 'var(--text)', stroke: 'var(--page)' }),
        ),
      ])}
    />
    <p class="soft small">
      Each dot is a peak, placed across by its locus. Local peaks form the diagonal, and a hotspot is an upright stripe.
      Click a dot to choose it.
    </p>
  {/if}
</div>

<style>
  div {
    flex: 1;
    min-height: 0;
    padding: 0 16px;
    overflow: hidden;
  }
</style>

<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { lineKey } from '../../engine/figures/legend.ts';
  import type { Distribution } from '../../preload/contract.ts';
  import Figure from './Figure.svelte';

  const { title, axis, bins, mark }: Distribution = $props();
  const classes = $derived(bins.filter((bin) => 'label' in bin));
  const bar = { y: 'count', fill: 'var(--accent)', fillOpacity: 0.75 };
  const marks = $derived(
    classes.length > 0
      ? [
          Plot.barY(classes, { x: 'label', ...bar }),
          Plot.tickY(classes, { x: 'label', y: 'expected', stroke: 'var(--text)', strokeWidth: 2 }),
        ]
      : [
          Plot.rectY(bins, { x1: 'from', x2: 'to', inset: 0.5, ...bar }),
          Plot.ruleX(mark === undefined ? [] : [mark], { stroke: 'var(--second)', strokeWidth: 2 }),
        ],
  );
</script>

<div>
  <h3 class="caption">{title}</h3>
  <Figure
    label={title}
    height={150}
    legend={mark === undefined ? [] : [lineKey('This sample', 'var(--second)')]}
    options={{
      marginBottom: 34,
      x: { label: axis || null, labelArrow: 'none', ticks: 5 },
      y: { label: 'Samples', labelArrow: 'none', ticks: 4 },
      marks: [...marks, Plot.ruleY([0])],
    }}
  />
</div>

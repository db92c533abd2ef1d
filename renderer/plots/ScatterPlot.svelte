<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import Figure from './Figure.svelte';

  interface Props {
    /** Along, then up. */
    names: string[];
    values: number[][];
    samples: string[];
    genotypes?: number[];
    reach: number;
  }
  const { names, values, samples, genotypes, reach }: Props = $props();
  const axis = $derived({ labelArrow: 'none', domain: [-reach, reach], ticks: 5 } as const);
  const genotype = $derived(samples.map((_, i) => ['AA', 'AB', 'BB'][genotypes?.[i] ?? NaN] ?? 'unknown'));
  const domain = ['AA', 'AB', 'BB', 'unknown'];
</script>

<Figure
  label="{names[1]} against {names[0]}"
  height={240}
  options={{
    marginBottom: 34,
    x: { ...axis, label: names[0] },
    y: { ...axis, label: names[1] },
    color: { domain, range: ['var(--accent)', 'var(--plain)', 'var(--second)', 'var(--soft)'] },
    symbol: { domain, range: ['circle', 'square', 'triangle', 'cross'] },
    marks: [
      Plot.dot(samples, {
        x: values[0],
        y: values[1],
        r: 2.6,
        fill: genotype,
        symbol: genotypes && genotype,
        fillOpacity: 0.7,
        title: samples,
      }),
    ],
  }}
/>

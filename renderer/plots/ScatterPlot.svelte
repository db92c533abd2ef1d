<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { dotKey } from '../../engine/figures/legend.ts';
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
  const colours = ['var(--accent)', 'var(--plain)', 'var(--second)', 'var(--soft)'];
  const symbols = ['circle', 'square', 'triangle', 'cross'] as const;
</script>

<Figure
  label="{names[1]} against {names[0]}"
  height={240}
  legend={domain.flatMap((name, i) =>
    genotypes && genotype.includes(name) ? [dotKey(name, colours[i], symbols[i])] : [],
  )}
  options={{
    marginBottom: 34,
    x: { ...axis, label: names[0] },
    y: { ...axis, label: names[1] },
    color: { domain, range: colours },
    symbol: { domain, range: symbols },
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

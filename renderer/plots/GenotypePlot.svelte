<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import type { ByGenotype, GenotypeMeans } from '../../engine/edge/points.ts';
  import { dotKey, lineKey } from '../../engine/figures/legend.ts';
  import Figure from './Figure.svelte';

  interface Props {
    label: string;
    samples: string[];
    genotypes: number[];
    trait: ByGenotype;
    colour: string;
    /** Shared between plots, so that a fading effect is seen to fade. */
    domain: [number, number];
  }
  const { label, samples, genotypes, trait, colour, domain }: Props = $props();
  const GOLDEN = 0.618034;
  const mean = {
    x1: ({ dosage }: GenotypeMeans) => dosage - 0.32,
    x2: ({ dosage }: GenotypeMeans) => dosage + 0.32,
    y: 'mean',
  };
</script>

<Figure
  {label}
  height={200}
  legend={[dotKey('One sample', colour), lineKey('Mean ± 2 SE', 'var(--text)')]}
  options={{
    x: {
      domain: [-0.5, 2.5],
      label: null,
      ticks: trait.means.map(({ dosage }) => dosage),
      tickFormat: (dosage: number) =>
        `${['AA', 'AB', 'BB'][dosage]}\nn = ${trait.means.find((group) => group.dosage === dosage)?.count}`,
    },
    y: { label, labelArrow: 'none', domain, ticks: 5 },
    marks: [
      Plot.dot(trait.values, {
        x: (_, i) => genotypes[i] + 0.5 * (((i * GOLDEN) % 1) - 0.5),
        y: trait.values,
        r: 2.2,
        fill: colour,
        fillOpacity: 0.45,
        title: samples,
      }),
      Plot.ruleY(trait.means, { ...mean, stroke: 'var(--text)', strokeWidth: 2 }),
      Plot.ruleX(trait.means, {
        x: 'dosage',
        y1: ({ mean, se }) => mean - 2 * se,
        y2: ({ mean, se }) => mean + 2 * se,
        stroke: 'var(--text)',
      }),
    ],
  }}
/>

<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { lineKey } from '../../engine/figures/legend.ts';
  import { BARS } from '../../engine/words/verdicts.ts';
  import type { NamedRobustness } from '../../preload/contract.ts';
  import Figure from './Figure.svelte';

  interface Props {
    steps: NamedRobustness;
    score: 'oca' | 'cpa';
    height: number;
    withReverse?: boolean;
  }
  const { steps, score, height, withReverse = false }: Props = $props();
  const name = $derived(score.toUpperCase());

  function series(side: number, stroke: string): Plot.Markish[] {
    const position = { x: 'k', y: (step: NamedRobustness[number]) => step[score][side] };
    const title = ({ markers }: NamedRobustness[number]): string =>
      markers.map((own) => own.join(', ') || 'none').join('\nagainst ');
    return [
      Plot.lineY(steps, { ...position, stroke, strokeDasharray: side ? '2 3' : undefined }),
      Plot.dot(steps, { ...position, stroke, fill: side ? 'var(--page)' : stroke, r: 3, title }),
    ];
  }
</script>

<Figure
  label="{name} with more and more markers"
  {height}
  legend={[
    lineKey('This direction', 'var(--accent)'),
    ...(withReverse ? [lineKey('The reverse', 'var(--soft)', { 'stroke-dasharray': '2 3' })] : []),
  ]}
  options={{
    marginBottom: 22,
    x: { type: 'point', label: null, tickFormat: (k: number) => `K=${k}`, padding: 0.3 },
    y: { label: name, labelArrow: 'none', ticks: height / 45, nice: true, zero: true },
    marks: [
      Plot.ruleY([0], { stroke: 'var(--edge)' }),
      Plot.ruleY([BARS[score]], { stroke: 'var(--second)', strokeDasharray: '4 3' }),
      Plot.text([`- - threshold ${BARS[score]}`], { frameAnchor: 'top-right', dy: -17, fill: 'var(--second)' }),
      series(0, 'var(--accent)'),
      withReverse ? series(1, 'var(--soft)') : null,
    ],
  }}
/>

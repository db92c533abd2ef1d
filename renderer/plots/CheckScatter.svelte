<!-- One point a sample or marker. The flagged ones are ringed and named, so that colour is never the only cue. -->
<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { dotKey, markKey } from '../../engine/figures/legend.ts';
  import { shape } from '../../engine/figures/svg.ts';
  import type { CheckPlot } from '../../engine/words/checks.ts';
  import Figure from './Figure.svelte';
  import Legend from './Legend.svelte';

  const { title, x, y, points, line }: CheckPlot = $props();
  const MOST_NAMED = 12;
  const GROUPS = [
    { colour: 'var(--accent)', symbol: 'circle' },
    { colour: 'var(--second)', symbol: 'triangle' },
    { colour: 'var(--plain)', symbol: 'square' },
  ] as const;
  const named = $derived([...new Set(points.flatMap(({ group }) => group ?? []))].sort().slice(0, 2));
  const groupOf = ({ group }: CheckPlot['points'][number]): string =>
    group && named.includes(group) ? group : 'unknown';
  const domain = $derived([...named, ...(named.length === 1 ? [''] : []), 'unknown']);
  const flagged = $derived(points.filter((point) => point.flagged));
  const reach = $derived(
    Math.min(...[points.map((point) => point.x), points.map((point) => point.y)].map((all) => Math.max(...all))),
  );
  const legend = $derived([
    ...named.map((group, i) => dotKey(group, GROUPS[i].colour, GROUPS[i].symbol)),
    ...(flagged.length > 0
      ? [markKey('Flagged', [shape('circle', { r: 5.5, fill: 'none', stroke: 'var(--bad)', 'stroke-width': 1.5 })])]
      : []),
  ]);
  const dashed = { stroke: 'var(--soft)', strokeDasharray: '4 3' };

  /** Names that would be printed over one another become one label. */
  const labels = $derived.by(() => {
    const span = (axis: 'x' | 'y'): number =>
      Math.max(...points.map((point) => point[axis])) - Math.min(...points.map((point) => point[axis]));
    const [across, up] = [span('x') / 6, span('y') / 8];
    const placed: { x: number; y: number; names: string[] }[] = [];
    for (const point of flagged.length <= MOST_NAMED ? flagged : []) {
      const near = placed.find((other) => Math.abs(other.x - point.x) <= across && Math.abs(other.y - point.y) <= up);
      if (near) near.names.push(point.name);
      else placed.push({ ...point, names: [point.name] });
    }
    return placed.map(({ names, ...at }) => ({
      ...at,
      text: names.length > 1 ? `${names[0].slice(0, 16)} +${names.length - 1}` : names[0].slice(0, 20),
    }));
  });
</script>

<figure>
  <figcaption class="row">
    <strong class="grow clip">{title}</strong>
    <Legend items={legend} />
  </figcaption>
  <Figure
    label={title}
    height={250}
    {legend}
    options={{
      marginBottom: 36,
      marginRight: 28,
      inset: 12,
      x: { label: x, labelArrow: 'none', ticks: 6 },
      y: { label: y, labelArrow: 'none', ticks: 5, grid: true },
      color: { domain, range: GROUPS.map(({ colour }) => colour) },
      symbol: { domain, range: GROUPS.map(({ symbol }) => symbol) },
      marks: [
        line === 'diagonal'
          ? Plot.line([0, reach], { x: (at: number) => at, y: (at: number) => at, ...dashed })
          : Plot.ruleY(line === undefined ? [] : [line], dashed),
        Plot.dot(points, { x: 'x', y: 'y', r: 2.6, fill: groupOf, symbol: groupOf, fillOpacity: 0.7, title: 'name' }),
        Plot.dot(flagged, { x: 'x', y: 'y', r: 6, stroke: 'var(--bad)', title: 'name' }),
        Plot.text(labels, { x: 'x', y: 'y', text: 'text', dy: -12, fill: 'var(--text)', stroke: 'var(--page)' }),
      ],
    }}
  />
</figure>

<style>
  figure {
    min-width: 0;
    margin: 0;
  }
  strong {
    font-weight: 600;
  }
</style>

<!-- One model: its anchors above, its two traits below, and every path with its coefficient. -->
<script lang="ts">
  import { lineKey } from '../../engine/figures/legend.ts';
  import type { Coefficient, ModelFit } from '../../engine/neo/pathModel.ts';
  import { formatDecimal, formatP } from '../../engine/words/numbers.ts';
  import { BARS } from '../../engine/words/verdicts.ts';
  import Exportable from './Exportable.svelte';

  interface Variable {
    variable: number;
    name: string;
  }
  const { label, fit, traits, anchors }: { label: string; fit: ModelFit; traits: Variable[]; anchors: Variable[] } =
    $props();
  const id = $props.id();
  const [TOP, BOTTOM, HALF_TRAIT] = [12, 112, 62];
  const width = $derived(Math.max(440, 84 * anchors.length));
  const places = $derived(
    new Map([
      ...anchors.map(({ variable }, i) => [variable, { x: (width * (i + 0.5)) / anchors.length, y: TOP }] as const),
      ...traits.map(({ variable }, i) => [variable, { x: width * (0.22 + 0.56 * i), y: BOTTOM }] as const),
    ]),
  );
  const legend = [
    lineKey(`Path with p ≤ ${BARS.p}`, 'var(--node)', { 'stroke-width': 1.5 }),
    lineKey('Other path', 'var(--plain)', { 'stroke-width': 1, 'stroke-dasharray': '3 3' }),
  ];
  const short = (name: string, most: number): string => (name.length > most ? `${name.slice(0, most - 1)}…` : name);

  function arrow({ from, to }: Coefficient): Record<'x1' | 'y1' | 'x2' | 'y2' | 'x' | 'y', number> {
    const [start, end] = [places.get(from)!, places.get(to)!];
    const across = end.x - start.x;
    if (start.y === end.y) {
      const gap = Math.sign(across) * (HALF_TRAIT + 3);
      return { x1: start.x + gap, y1: BOTTOM, x2: end.x - gap, y2: BOTTOM, x: width / 2, y: BOTTOM - 11 };
    }
    const [y1, y2, x2] = [TOP + 10, BOTTOM - 16, end.x - across * 0.16];
    // A long, shallow path is labelled near its marker, clear of the steep ones and of where they cross.
    const along = Math.abs(across) > width / 3 ? 0.2 : 0.55;
    return { x1: start.x, y1, x2, y2, x: start.x + along * (x2 - start.x), y: y1 + along * (y2 - y1) };
  }
</script>

<Exportable label="Model: {label}" {legend}>
  <svg viewBox="0 0 {width} 130" role="img" aria-label="Path diagram: {label}">
    <marker
      {id}
      viewBox="0 0 8 8"
      refX="7"
      refY="4"
      markerWidth="8"
      markerHeight="8"
      markerUnits="userSpaceOnUse"
      orient="auto-start-reverse"
    >
      <path d="M0 0 8 4 0 8Z" fill="var(--node)" />
    </marker>
    {#each fit.coefficients as coefficient, i (i)}
      {const { x1, y1, x2, y2 } = $derived(arrow(coefficient))}
      <line
        {x1}
        {y1}
        {x2}
        {y2}
        class={{ doubtful: coefficient.log10P > Math.log10(BARS.p) }}
        marker-end="url(#{id})"
        marker-start={coefficient.twoWay ? `url(#${id})` : undefined}
      />
    {/each}
    {#each fit.coefficients as coefficient, i (i)}
      {const { x, y } = $derived(arrow(coefficient))}
      <text class="estimate" {x} {y}>
        {formatDecimal(coefficient.estimate)}<title>
          ± {formatDecimal(coefficient.se, 3)}; Z = {formatDecimal(coefficient.z)}; p = {formatP(coefficient.log10P)}
        </title>
      </text>
    {/each}
    {#each anchors as { variable, name } (variable)}
      <text class="anchor" x={places.get(variable)!.x} y={TOP}>{short(name, 13)}</text>
    {/each}
    {#each traits as { variable, name } (variable)}
      {const { x } = $derived(places.get(variable)!)}
      <rect x={x - HALF_TRAIT} y={BOTTOM - 13} width={2 * HALF_TRAIT} height="26" rx="13" />
      <text {x} y={BOTTOM}>{short(name, 16)}</text>
    {/each}
  </svg>
</Exportable>

<style>
  svg {
    width: 100%;
    max-height: 135px;
  }
  line {
    stroke: var(--node);
    stroke-width: 1.5;
  }
  .doubtful {
    stroke: var(--plain);
    stroke-dasharray: 3 3;
    stroke-width: 1;
  }
  rect {
    fill: var(--page);
    stroke: var(--node);
  }
  text {
    dominant-baseline: central;
    fill: var(--text);
    font-size: 12px;
    text-anchor: middle;
  }
  .anchor {
    fill: var(--soft);
    font-size: 11px;
  }
  .estimate {
    font-size: 11px;
    paint-order: stroke;
    stroke: var(--page);
    stroke-width: 6;
    stroke-linejoin: round;
  }
</style>

<!-- LEO.NB.OCA from each row's trait to each column's, with the clustering tree above. -->
<script lang="ts">
  import { STATUS_BADGES } from '../../engine/figures/badges.ts';
  import { PAPER, rampColour, scalePosition } from '../../engine/figures/palette.ts';
  import { formatDecimal } from '../../engine/words/numbers.ts';
  import { BARS, isArrow, VERDICT_WORDS } from '../../engine/words/verdicts.ts';
  import type { Heatmap } from '../../preload/contract.ts';
  import Shapes from './Shapes.svelte';
  import { themeColour } from './themeColour.ts';

  interface Props {
    heatmap: Heatmap;
    top: number;
    /** By pair. */
    statuses: Map<number, number>;
    selected: number | null;
    onselect: (pair: number) => void;
  }
  const { heatmap, top, statuses, selected, onselect }: Props = $props();
  const { traits, order, merges, cells } = $derived(heatmap);
  const [CELL, TREE, FONT] = [16, 56, 11];
  const labels = $derived(traits.map((name) => (name.length > 18 ? `${name.slice(0, 17)}…` : name)));
  const margin = $derived(10 + 0.62 * FONT * Math.max(...labels.map(({ length }) => length)));
  const side = $derived(CELL * traits.length);
  const start = $derived(traits.map((_, trait) => CELL * order.indexOf(trait)));

  const tree = $derived.by(() => {
    const highest = Math.max(...merges.map(({ height }) => height)) || 1;
    const nodes = start.map((x) => ({ x: x + CELL / 2, y: -3 }));
    return merges.map(({ left, right, height }) => {
      const [a, b, y] = [nodes[left], nodes[right], -3 - ((TREE - 6) * height) / highest];
      nodes.push({ x: (a.x + b.x) / 2, y });
      return `M${a.x} ${a.y}V${y}H${b.x}V${b.y}`;
    });
  });
  const ramp = $derived(themeColour('ramp'));
  const fillOf = (oca: number | null, colours: string): string =>
    oca !== null && oca >= BARS.oca ? rampColour(scalePosition(oca, top), colours) : 'var(--line)';
</script>

<svg
  viewBox="{-margin} {-TREE} {side + margin + 4} {side + TREE + margin}"
  style:max-height="{2 * (side + TREE + margin)}px"
  role="img"
  aria-label="Heatmap of {traits.length} traits"
>
  <path class="tree" d={tree.join('')} />
  <rect class="frame" width={side} height={side} />
  {#each labels as label, trait (trait)}
    <text x="-5" y={start[trait] + CELL / 2} font-size={FONT}>{label}</text>
    <text transform="translate({start[trait] + CELL / 2} {side + 5}) rotate(-90)" font-size={FONT}>{label}</text>
  {/each}
  {#each cells as { pair, from, to, verdict, oca }, i (i)}
    <!-- The network's table offers the same choice to the keyboard. -->
    <g transform="translate({start[to]} {start[from]})" role="presentation" onclick={() => onselect(pair)}>
      <title>{traits[from]} → {traits[to]}: {VERDICT_WORDS[verdict].label}, OCA {formatDecimal(oca)}</title>
      <rect
        x="0.5"
        y="0.5"
        width={CELL - 1}
        height={CELL - 1}
        rx="2"
        fill={fillOf(oca, ramp)}
        data-paper-fill={fillOf(oca, PAPER.ramp)}
        class={{ selected: pair === selected }}
      />
      {const status = $derived((isArrow(verdict) ? statuses.get(pair) : null) ?? 3)}
      {#if status < 3}
        <g transform="translate({CELL / 2} {CELL / 2}) scale(0.72)"><Shapes shapes={STATUS_BADGES[status]} /></g>
      {:else if verdict === 'supported'}<circle cx={CELL / 2} cy={CELL / 2} r="2.3" />{/if}
    </g>
  {/each}
</svg>

<style>
  svg {
    width: 100%;
    height: 100%;
  }
  .tree {
    fill: none;
    stroke: var(--plain);
  }
  .frame {
    fill: none;
    stroke: var(--line);
  }
  text {
    dominant-baseline: central;
    fill: var(--text);
    text-anchor: end;
  }
  g {
    cursor: pointer;
  }
  circle {
    fill: var(--page);
  }
  .selected {
    stroke: var(--second);
    stroke-width: 2;
  }
</style>

<!-- Power, miss-calling and precision of each method in one scenario: by the number of animals, or as bars for one. -->
<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { lineKey, withDot, type DotSymbol } from '../../engine/figures/legend.ts';
  import {
    METHODS,
    RATES,
    WANTED_POWER,
    type SimulatedMethod,
    type SimulationRow,
  } from '../../engine/words/simulation.ts';
  import { formatCount } from '../../engine/words/numbers.ts';
  import Figure from './Figure.svelte';
  import Legend from './Legend.svelte';

  const { rows, scenario, planning }: { rows: SimulationRow[]; scenario: string; planning: boolean } = $props();
  const DASHED = '4 3';
  const LOOKS: Record<SimulatedMethod, [colour: string, symbol: DotSymbol, dashes?: string]> = {
    original_oca: ['var(--plain)', 'square'],
    original_cpa: ['var(--plain)', 'triangle', DASHED],
    paper_oca: ['var(--plain)', 'square'],
    paper_cpa: ['var(--plain)', 'triangle', DASHED],
    oca: ['var(--second)', 'square'],
    cpa: ['var(--second)', 'triangle', DASHED],
    supported: ['var(--text)', 'circle'],
    confidence_50: ['var(--accent)', 'circle'],
    confidence_80: ['var(--accent)', 'cross', DASHED],
    bic: ['var(--plain)', 'square'],
    cit: ['var(--bad)', 'triangle', DASHED],
    parametric: ['var(--second)', 'triangle'],
    nonparametric: ['var(--accent)', 'circle'],
    joint: ['var(--good)', 'cross'],
  };
  const sizes = $derived([...new Set(rows.map(({ samples }) => samples))]);
  const methods = $derived([...Map.groupBy(rows, ({ method }) => method)]);
  const legend = $derived(
    methods.map(([method]) => {
      const [colour, symbol, dashes] = LOOKS[method];
      return withDot(
        lineKey(METHODS[method], colour, { 'stroke-dasharray': dashes, 'stroke-width': 1.5 }),
        colour,
        symbol,
      );
    }),
  );

  function optionsFor({ label, of }: (typeof RATES)[keyof typeof RATES]): Plot.PlotOptions {
    const highest = label === RATES.miss_calling.label ? Math.max(0.1, ...rows.map((row) => of(row) ?? 0)) : 1;
    const rate = {
      label,
      labelArrow: 'none',
      domain: [0, highest],
      nice: true,
      ticks: 5,
      grid: true,
      tickFormat: '.0%',
    } as const;
    if (sizes.length === 1) {
      const name = ({ method }: SimulationRow): string => METHODS[method];
      return {
        marginLeft: 140,
        marginBottom: 34,
        x: { ...rate, ticks: 2 },
        y: { label: null, domain: rows.map(name), tickSize: 0 },
        marks: [
          Plot.barX(rows, { x: of, y: name, fill: ({ method }: SimulationRow) => LOOKS[method][0] }),
          Plot.ruleX([0]),
        ],
      };
    }
    const shown = sizes.filter((_, i) => sizes.length <= 5 || i % 2 === (sizes.length - 1) % 2);
    return {
      marginBottom: 34,
      marginLeft: 40,
      x: { label: 'Animals', labelArrow: 'none', type: 'log', ticks: shown, tickFormat: formatCount, inset: 10 },
      y: rate,
      marks: [
        Plot.ruleY([0]),
        planning && label === RATES.power.label ? Plot.ruleY([WANTED_POWER], { strokeDasharray: '1 3' }) : null,
        methods.map(([method, own]) => {
          const [colour, symbol, dashes] = LOOKS[method];
          return [
            Plot.line(own, { x: 'samples', y: of, stroke: colour, strokeDasharray: dashes, strokeWidth: 1.5 }),
            Plot.dot(own, { x: 'samples', y: of, fill: colour, symbol, r: 2.6, title: () => METHODS[method] }),
          ];
        }),
      ],
    };
  }
</script>

<div>
  {#each Object.values(RATES) as rate (rate.label)}
    {#if rows.some((row) => rate.of(row) !== null)}
      <Figure
        label="{rate.label}: {scenario} (simulated)"
        height={230}
        legend={sizes.length > 1 ? legend : []}
        options={optionsFor(rate)}
      />
    {:else}
      <p class="soft small">{rate.label} is not defined here, since there is no call to find or none was made.</p>
    {/if}
  {/each}
</div>
{#if sizes.length > 1}<Legend items={legend} />{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 16px;
  }
  p {
    align-self: center;
    padding: 24px;
    text-align: center;
  }
</style>

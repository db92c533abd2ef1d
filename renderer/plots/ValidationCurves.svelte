<!-- True positives, false positives and precision against the threshold, for each method. -->
<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { lineKey, withDot, type DotSymbol, type LegendItem } from '../../engine/figures/legend.ts';
  import { BASELINES, type CurvePoint, type KnownSummary } from '../../engine/words/validation.ts';
  import Figure from './Figure.svelte';
  import Legend from './Legend.svelte';

  interface Props {
    summary: KnownSummary;
    points: CurvePoint[];
    /** The method whose own baselines are drawn. */
    chosen: string;
    among: string;
  }
  const { summary, points, chosen, among }: Props = $props();
  const MEASURES = { truePositives: 'True positives', falsePositives: 'False positives', precision: 'Precision' };
  /** A family of tests has a colour and a symbol, and its AIC form is dashed. */
  const FAMILIES: [RegExp, string, DotSymbol][] = [
    [/^joint|oca/, 'var(--accent)', 'circle'],
    [/^parametric|cpa/, 'var(--second)', 'triangle'],
    [/^nonparametric/, 'var(--good)', 'square'],
    [/^cit/, 'var(--bad)', 'cross'],
  ];
  const BASELINE_DASHES = { chance: '1 3', randomTargets: '6 2 1 2', correlation: '8 4' };
  const curves = $derived(
    summary.methods
      .filter(({ usual }) => usual !== null)
      .map(({ name, label }) => {
        const [, colour = 'var(--plain)', symbol] = FAMILIES.find(([pattern]) => pattern.test(name)) ?? [];
        return {
          name,
          label,
          colour,
          symbol,
          dashes: name.endsWith('aic') ? '4 3' : undefined,
          own: points.filter(({ method }) => method === name),
        };
      }),
  );
  const leading = $derived(
    curves.find(({ name }) => name === chosen) ?? curves.find(({ name }) => /joint_bic|oca/.test(name))!,
  );
  const baselines = Object.entries(BASELINE_DASHES) as [keyof typeof BASELINES, string][];
  const methodKeys = $derived(
    curves.map(({ label, colour, symbol, dashes }): LegendItem => {
      const line = lineKey(label, colour, { 'stroke-dasharray': dashes, 'stroke-width': 1.5 });
      return symbol ? withDot(line, colour, symbol) : line;
    }),
  );
  const baselineKeys = $derived(
    baselines.map(([name, dashes]) => ({
      ...lineKey(BASELINES[name].label + (name === 'chance' ? '' : `, as many as ${leading.label}`), 'var(--text)', {
        'stroke-dasharray': dashes,
        'stroke-width': 1.3,
      }),
      meaning: BASELINES[name].meaning,
    })),
  );

  function marksOf(y: string): Plot.Markish[] {
    const lines = curves.map(({ name, label, colour, symbol, dashes, own }) => [
      Plot.line(own, {
        x: 'threshold',
        y,
        stroke: colour,
        strokeDasharray: dashes,
        strokeWidth: name === leading.name ? 2.6 : 1.3,
      }),
      symbol && Plot.dot(own, { x: 'threshold', y, fill: colour, symbol, r: 2.4, title: () => label }),
    ]);
    const beneath = baselines.map(([name, dashes]) =>
      Plot.line(leading.own, {
        x: 'threshold',
        y: name,
        stroke: 'var(--text)',
        strokeDasharray: dashes,
        strokeWidth: 1.3,
      }),
    );
    return [Plot.ruleY([0]), y === 'precision' ? beneath : [], lines];
  }
</script>

<div class="plots">
  {#each Object.entries(MEASURES) as [measure, title] (measure)}
    <Figure
      label="{title}, {among}"
      height={220}
      legend={measure === 'precision' ? [...methodKeys, ...baselineKeys] : methodKeys}
      options={{
        marginBottom: 34,
        marginLeft: 44,
        x: { label: summary.thresholdLabel, labelArrow: 'none', ticks: 5 },
        y: { label: title, labelArrow: 'none', ticks: 5, grid: true, nice: true },
        marks: marksOf(measure),
      }}
    />
  {/each}
</div>
<Legend items={[...methodKeys, ...baselineKeys]} />

<style>
  .plots {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 16px;
  }
</style>

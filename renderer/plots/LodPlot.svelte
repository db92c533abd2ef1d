<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { formatDecimal } from '../../engine/words/numbers.ts';
  import type { GenomeCurves } from '../../preload/contract.ts';
  import Figure from './Figure.svelte';

  type Point = GenomeCurves['curves'][number][number];
  interface Props {
    trait: string;
    chromosomes: GenomeCurves['chromosomes'];
    curve: Point[];
    threshold: number;
    anchors: string[];
    colour: string;
    onpick: (marker: string) => void;
  }
  const { trait, chromosomes, curve, threshold, anchors, colour, onpick }: Props = $props();
  const REACH_PX = 7;
  const top = $derived(1.12 * Math.max(threshold, ...curve.map(({ lod }) => lod)));
  const chosen = $derived(curve.filter(({ marker }) => anchors.includes(marker)));

  /** An anchor within reach, so that a second click removes it; else the highest marker there. */
  function pick(pixel: number, figure: Plot.Plot): void {
    const scale = figure.scale('x')!;
    const distance = ({ x }: Point): number => Math.abs(Number(scale.apply(x)) - pixel);
    const highestNear = (points: Point[]): Point | undefined =>
      points.filter((point) => distance(point) <= REACH_PX).sort((a, b) => b.lod - a.lod)[0];
    onpick(
      (highestNear(chosen) ?? highestNear(curve) ?? curve.toSorted((a, b) => distance(a) - distance(b))[0]).marker,
    );
  }
</script>

<Figure
  label="LOD curve of {trait}"
  height={175}
  onpick={pick}
  options={{
    marginBottom: 22,
    x: { domain: [0, 1], axis: null },
    y: { domain: [0, top], label: 'LOD', labelArrow: 'none', ticks: 4 },
    marks: [
      Plot.rect(
        chromosomes.filter((_, i) => i % 2 === 0),
        { x1: 'start', x2: 'end', y1: 0, y2: top, fill: 'var(--panel)' },
      ),
      Plot.text(chromosomes, { x: ({ start, end }) => (start + end) / 2, text: 'name', frameAnchor: 'bottom', dy: 15 }),
      Plot.ruleY([threshold], { stroke: 'var(--soft)', strokeDasharray: '4 3' }),
      Plot.lineY(curve, { x: 'x', y: 'lod', z: 'chromosome', stroke: colour, strokeWidth: 1.3 }),
      Plot.dot(chosen, { x: 'x', y: 'lod', r: 5, fill: colour, stroke: 'var(--page)' }),
      Plot.text(
        curve,
        Plot.pointerX({
          px: 'x',
          py: 'lod',
          frameAnchor: 'top-right',
          dy: -16,
          text: ({ marker, lod }: Point) => `${marker}: LOD ${formatDecimal(lod, 1)}`,
        }),
      ),
    ],
  }}
/>

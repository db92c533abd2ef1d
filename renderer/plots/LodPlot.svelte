<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { dotKey } from '../../engine/figures/legend.ts';
  import { formatDecimal } from '../../engine/words/numbers.ts';
  import type { GenomeCurves } from '../../preload/contract.ts';
  import Figure from './Figure.svelte';
  import { genomeFrame, thresholdKey, thresholdLine } from './genomeAxis.ts';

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
  legend={[thresholdKey(), ...(chosen.length > 0 ? [dotKey('Anchor', colour)] : [])]}
  onpick={pick}
  options={genomeFrame(chromosomes, { label: 'LOD', ticks: 4 }, top, [
    thresholdLine(threshold),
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
  ])}
/>

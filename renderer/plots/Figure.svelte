<!-- An Observable Plot that fills its width and follows the theme. -->
<script lang="ts">
  import { plot, type Plot, type PlotOptions } from '@observablehq/plot';
  import type { LegendItem } from '../../engine/figures/legend.ts';
  import Exportable from './Exportable.svelte';

  interface Props {
    label: string;
    height: number;
    options: PlotOptions;
    /** For an export. On the page, each view places its own. */
    legend?: LegendItem[];
    /** Called with where the click was, in pixels, and the plot's scales. */
    onpick?: (x: number, figure: Plot) => void;
  }
  const { label, height, options, legend, onpick }: Props = $props();
  let width = $state(0);

  function draw(container: HTMLElement): void {
    if (width === 0) return;
    const style = { fontFamily: 'inherit', fontSize: '11px', overflow: 'visible', cursor: onpick ? 'pointer' : '' };
    const figure = plot({ width, height, ariaLabel: label, style, marginLeft: 36, marginTop: 22, ...options });
    figure.setAttribute('role', 'img');
    // The picture has one name. Its marks' own ("rect", "rule") tell a screen reader nothing.
    for (const mark of figure.querySelectorAll('g[aria-label]')) mark.removeAttribute('aria-label');
    figure.addEventListener('click', (event) =>
      onpick?.((event as MouseEvent).clientX - figure.getBoundingClientRect().left, figure),
    );
    container.replaceChildren(figure);
  }
</script>

<Exportable {label} {legend}><div bind:clientWidth={width} style:height="{height}px" {@attach draw}></div></Exportable>

<style>
  div {
    min-width: 0;
    color: var(--soft);
  }
  div :global(svg) {
    --plot-background: var(--page);
  }
</style>

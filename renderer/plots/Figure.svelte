<!-- An Observable Plot that fills its width and follows the theme. -->
<script lang="ts">
  import { plot, type Plot, type PlotOptions } from '@observablehq/plot';

  interface Props {
    label: string;
    height: number;
    options: PlotOptions;
    /** Called with where the click was, in pixels, and the plot's scales. */
    onpick?: (x: number, figure: Plot) => void;
  }
  const { label, height, options, onpick }: Props = $props();
  let width = $state(0);

  function draw(container: HTMLElement): void {
    if (width === 0) return;
    const style = { fontFamily: 'inherit', fontSize: '11px', overflow: 'visible', cursor: onpick ? 'pointer' : '' };
    const figure = plot({ width, height, ariaLabel: label, style, marginLeft: 36, marginTop: 22, ...options });
    figure.setAttribute('role', 'img');
    figure.addEventListener('click', (event) =>
      onpick?.((event as MouseEvent).clientX - figure.getBoundingClientRect().left, figure),
    );
    container.replaceChildren(figure);
  }
</script>

<div bind:clientWidth={width} style:height="{height}px" {@attach draw}></div>

<style>
  div {
    min-width: 0;
    color: var(--soft);
  }
  div :global(svg) {
    --plot-background: var(--page);
  }
</style>

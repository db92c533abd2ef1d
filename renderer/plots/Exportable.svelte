<!-- Gives the plot inside it a button that exports it, with its title and legend. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { withLegend, type LegendItem } from '../../engine/figures/legend.ts';
  import { app } from '../state/app.svelte.ts';
  import { pictureOf } from './capture.ts';

  const { label, legend = [], children }: { label: string; legend?: LegendItem[]; children: Snippet } = $props();
  let frame: HTMLElement;

  function capture(): void {
    app.figure = { name: label, picture: withLegend(pictureOf(frame.querySelector('svg')!), legend, label) };
  }
</script>

<div bind:this={frame}>
  {@render children()}
  <button class="small" aria-label="Export the plot: {label}" onclick={capture}>Export…</button>
</div>

<style>
  div {
    position: relative;
    min-width: 0;
    height: var(--height, auto);
  }
  button {
    position: absolute;
    top: 0;
    right: 0;
    padding: 0 7px;
    opacity: 0;
  }
  div:hover button,
  button:focus-visible {
    opacity: 1;
  }
</style>

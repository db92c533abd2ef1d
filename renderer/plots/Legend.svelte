<script lang="ts">
  import type { LegendItem } from '../../engine/figures/legend.ts';
  import Shapes from './Shapes.svelte';

  const { items }: { items: LegendItem[] } = $props();
</script>

<div class="row" role="group" aria-label="Legend">
  {#each items as { swatch, width, text, meaning }, i (i)}
    <span class="row" title={meaning}>
      {#if width > 0}<svg {width} height="22" viewBox="0 -11 {width} 22" aria-hidden="true">
          <Shapes shapes={swatch} />
        </svg>{/if}
      {text}
    </span>
  {/each}
</div>

<style>
  div {
    flex-wrap: wrap;
    gap: 0 14px;
    font-size: 11.5px;
  }
  span {
    flex-wrap: wrap;
    gap: 0 5px;
  }
  svg {
    flex: none;
    overflow: visible;
  }
</style>

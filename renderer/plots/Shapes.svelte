<script lang="ts">
  import type { Shape } from '../../engine/figures/svg.ts';

  const { shapes }: { shapes: Shape[] } = $props();
</script>

{#snippet draw(some: Shape[])}
  {#each some as { tag, attributes, children }, i (i)}
    <svelte:element this={tag} xmlns="http://www.w3.org/2000/svg" {...attributes}>
      {#if typeof children === 'string'}{children}{:else}{@render draw(children)}{/if}
    </svelte:element>
  {/each}
{/snippet}

{@render draw(shapes)}

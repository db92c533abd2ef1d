<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, lead, children }: { title: string; lead: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<main aria-label={title} tabindex="0">
  <div class="stack">
    <header>
      <h2>{title}</h2>
      <p class="soft">{lead}</p>
    </header>
    {@render children()}
  </div>
</main>

<style>
  main {
    flex: 1;
    padding: 20px 24px;
    overflow-y: auto;
    outline-offset: -2px;
    overflow-wrap: anywhere;
  }
  div {
    gap: 20px;
    max-width: 820px;
  }
  h2 {
    font-size: 18px;
  }
</style>

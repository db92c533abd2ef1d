<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, busy = false, children }: { label: string; busy?: boolean; children: Snippet } = $props();
</script>

<aside aria-label={label} aria-busy={busy}>{@render children()}</aside>

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 18px;
    width: clamp(290px, 25vw, 380px);
    padding: 18px 16px;
    overflow-y: auto;
    border-left: 1px solid var(--line);
  }
  aside :global(h2) {
    font-size: 18px;
    overflow-wrap: anywhere;
  }
</style>

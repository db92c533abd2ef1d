<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, suffix = '', children }: { label: string; suffix?: string; children: Snippet } = $props();
  const id = $props.id();
</script>

<button popovertarget={id} aria-label={label}>{label}{suffix} ▾</button>
<div {id} popover>{@render children()}</div>

<style>
  div {
    position-area: bottom span-left;
    max-height: 70vh;
    margin: 4px 0;
    padding: 10px 12px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--page);
    box-shadow: var(--shadow);
    color: inherit;
  }
</style>

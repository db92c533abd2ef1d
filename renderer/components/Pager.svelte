<script lang="ts">
  import { formatCount } from '../../engine/words/numbers.ts';

  let { page = $bindable(), size, total }: { page: number; size: number; total: number } = $props();
  const last = $derived(Math.max(0, Math.ceil(total / size) - 1));
</script>

<nav class="row small" aria-label="Pages">
  <span class="soft">
    {total === 0
      ? 'No rows'
      : `${formatCount(page * size + 1)}–${formatCount(Math.min(total, (page + 1) * size))} of ${formatCount(total)}`}
  </span>
  {#if last > 0}
    <button aria-label="First page" disabled={page === 0} onclick={() => (page = 0)}>«</button>
    <button aria-label="Previous page" disabled={page === 0} onclick={() => page--}>‹</button>
    <button aria-label="Next page" disabled={page >= last} onclick={() => page++}>›</button>
    <button aria-label="Last page" disabled={page >= last} onclick={() => (page = last)}>»</button>
  {/if}
</nav>

<style>
  nav {
    gap: 4px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  span {
    margin-right: 4px;
  }
  button {
    padding: 0 8px;
  }
</style>

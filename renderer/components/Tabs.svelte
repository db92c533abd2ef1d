<script lang="ts" generics="Tab extends string">
  let { label, tabs, current = $bindable() }: { label: string; tabs: readonly Tab[]; current: Tab } = $props();
</script>

<div class="row" role="tablist" aria-label={label}>
  {#each tabs as tab (tab)}
    <button class="bare" role="tab" aria-selected={tab === current} onclick={() => (current = tab)}>{tab}</button>
  {/each}
</div>

<style>
  div {
    flex: none;
    gap: 20px;
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
  }
  button,
  button:hover:enabled {
    margin-bottom: -1px;
    padding: 9px 0 7px;
    border-bottom: 2px solid transparent;
    border-radius: 0;
    background: none;
    color: var(--soft);
    outline-offset: -2px;
  }
  button[aria-selected='true'],
  button[aria-selected='true']:hover:enabled {
    border-color: var(--accent);
    color: var(--text);
    font-weight: 600;
  }
</style>

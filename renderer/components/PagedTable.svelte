<!-- Names, then numbers, a few rows at a time. -->
<script lang="ts" generics="Row">
  import Pager from './Pager.svelte';

  const {
    label,
    rows,
    columns,
  }: { label: string; rows: Row[]; columns: { title: string; text: (row: Row) => string }[] } = $props();
  const SIZE = 10;
  let page = $derived(rows && 0);
</script>

<div>
  <div class="row">
    <h3 class="caption grow">{label}</h3>
    {#if rows.length > SIZE}<Pager bind:page size={SIZE} total={rows.length} />{/if}
  </div>
  <table aria-label={label}>
    <thead>
      <tr>
        {#each columns as { title }, i (i)}<th class={{ number: i > 0 }}>{title}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows.slice(page * SIZE, (page + 1) * SIZE) as row, i (i)}
        <tr>
          {#each columns as { text }, column (column)}<td class={column > 0 ? 'number' : 'clip'}>{text(row)}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  table {
    margin-top: 6px;
  }
  thead th {
    position: static;
  }
  .clip {
    max-width: 200px;
  }
</style>

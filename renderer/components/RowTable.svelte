<!-- A table that fills the room it is given. Each row's first cell is the button that chooses it. -->
<script lang="ts" generics="Row">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    rows: Row[];
    columns: { title: string; number?: boolean; width?: string; text: (row: Row) => string }[];
    chosen?: (row: Row) => boolean;
    onpick: (row: Row) => void;
    footer?: Snippet;
  }
  const { label, rows, columns, chosen, onpick, footer }: Props = $props();
</script>

<section aria-label={label}>
  <div>
    <table class="pickable">
      <thead>
        <tr>
          {#each columns as { title, number, width } (title)}<th class={{ number }} style:width>{title}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as row, i (i)}
          <tr class={{ chosen: chosen?.(row) }} onclick={() => onpick(row)}>
            {#each columns as { title, number, text }, column (title)}
              <td class={['clip', { number }]} title={text(row)}>
                {#if column === 0}<button class="bare">{text(row)}</button>{:else}{text(row)}{/if}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#if footer}<footer class="row small">{@render footer()}</footer>{/if}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    border-top: 1px solid var(--line);
  }
  div {
    flex: 1;
    overflow-y: auto;
  }
  table {
    width: 100%;
    table-layout: fixed;
  }
  footer {
    justify-content: space-between;
    padding: 4px 16px;
    border-top: 1px solid var(--line);
  }
</style>

<!-- Under a table of peaks or pairs. A new search starts again from the first page. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Pager from '../../components/Pager.svelte';
  import { ROWS_A_PAGE } from '../../state/mapping.svelte.ts';

  interface Props {
    search: string;
    page: number;
    total: number;
    children?: Snippet;
  }
  let { search = $bindable(), page = $bindable(), total, children }: Props = $props();
</script>

<input
  type="search"
  aria-label="Find a trait"
  placeholder="Find a trait…"
  bind:value={search}
  oninput={() => (page = 0)}
/>
{@render children?.()}
<Pager bind:page size={ROWS_A_PAGE} {total} />

<style>
  input {
    flex: none;
    width: 130px;
  }
</style>

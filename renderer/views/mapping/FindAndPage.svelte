<!-- Under a table of peaks or pairs. A new search starts again from the first page. -->
<script lang="ts">
  import Pager from '../../components/Pager.svelte';
  import { ROWS_A_PAGE } from '../../state/mapping.svelte.ts';

  let { search = $bindable(), page = $bindable(), total }: { search: string; page: number; total: number } = $props();
</script>

<input
  type="search"
  aria-label="Find a trait"
  placeholder="Find a trait…"
  bind:value={search}
  oninput={() => (page = 0)}
/>
<Pager bind:page size={ROWS_A_PAGE} {total} />

<script lang="ts">
  import { describeVerification } from '../../../engine/words/verification.ts';
  import type { Verification } from '../../../preload/contract.ts';
  import Dialog from '../../components/Dialog.svelte';
  import PagedTable from '../../components/PagedTable.svelte';

  const { title, found, onclose }: { title: string; found: Verification; onclose: () => void } = $props();
  const HEADINGS = { where: 'Where', field: 'What', stored: 'Stored', recomputed: 'Recomputed' };
  const columns = (Object.keys(HEADINGS) as (keyof typeof HEADINGS)[]).map((key) => ({
    title: HEADINGS[key],
    text: (row: Verification['differences'][number]) => row[key],
  }));
</script>

<Dialog
  title="“{title}” {found.count === 0 ? 'is verified' : 'does not verify'}"
  width={found.count === 0 ? 520 : 820}
  {onclose}
>
  <p>{describeVerification(found)}</p>
  {#if found.count > 0}<PagedTable label="Differences" rows={found.differences} {columns} />{/if}
  {#snippet actions()}<button class="primary" onclick={onclose}>Close</button>{/snippet}
</Dialog>

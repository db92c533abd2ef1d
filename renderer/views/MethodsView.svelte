<script lang="ts">
  import type { ResultInfo } from '../../preload/contract.ts';
  import { app } from '../state/app.svelte.ts';

  const { info }: { info: ResultInfo } = $props();
</script>

<div>
  <dl>
    {#each info.facts as [label, text] (label)}<dt class="soft">{label}</dt>
      <dd>{text}</dd>{/each}
    <dt class="soft">Method</dt>
    <dd>Network edge orienting: Aten, Fuller, Lusis and Horvath (2008), BMC Systems Biology 2:34</dd>
    {#each info.summary.notes as note (note)}<dt class="soft">Note</dt>
      <dd>{note}</dd>{/each}
  </dl>
  <button onclick={() => (app.dialog = 'delete')}>Delete this analysis…</button>
</div>

<style>
  div {
    padding: 12px 16px;
    overflow-y: auto;
  }
  dl {
    display: grid;
    grid-template-columns: 130px minmax(0, 640px);
    gap: 9px 16px;
    margin-bottom: 24px;
    overflow-wrap: anywhere;
  }
</style>

<script lang="ts">
  import { app } from '../state/app.svelte.ts';

  const { info }: { info: { facts: [string, string][] } } = $props();
</script>

<div>
  <dl>
    {#each info.facts as [label, text], i (i)}<dt class="soft">{label}</dt>
      <dd>{text}</dd>{/each}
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

<script lang="ts">
  const { notes }: { notes: string[] } = $props();
</script>

{#if notes.length > 0}
  <div class="stack">
    <h3 class="caption">About this run</h3>
    <ul class="notes small">
      {#each notes as note (note)}<li>{note}</li>{/each}
    </ul>
  </div>
{/if}

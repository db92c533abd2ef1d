<script lang="ts">
  import { app } from '../../state/app.svelte.ts';

  const { sample }: { sample: string } = $props();
  const excluded = $derived(app.project?.excluded.some((own) => own.sample === sample));
</script>

{#if excluded}
  <button
    disabled={!app.canChange}
    aria-label="Bring back {sample}"
    onclick={() => app.excludeSamples([{ sample, reason: null }])}
  >
    Bring back
  </button>
{:else}
  <button disabled={!app.canChange} aria-label="Exclude {sample}" onclick={() => (app.excluding = [sample])}>
    Exclude…
  </button>
{/if}

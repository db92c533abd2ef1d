<!-- Says why the project cannot be changed, and offers the ways out. -->
<script lang="ts">
  import type { ProjectInfo } from '../../preload/contract.ts';
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';

  const { project }: { project: ProjectInfo } = $props();
  const LOOK_EVERY_MS = 2000;
  const problem = $derived(app.replaced ?? project.readOnly);

  // Asked for and not watched, since network drives and sync tools send no reliable word of a change.
  $effect(() => {
    const look = (): Promise<void> => app.attempt(async () => (app.replaced = await call('changedOutside')));
    const timer = setInterval(look, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  });
</script>

{#if problem}
  <section class="row warning" aria-label="Read-only">
    <p class="grow" role="alert">{problem.message} {problem.remedy}</p>
    {#if app.replaced?.how === 'moved'}
      <button onclick={() => app.openProject(null)}>Find it…</button>
    {:else}
      <button onclick={() => app.openProject(project.path)}>Open it again</button>
    {/if}
    {#if app.replaced?.how !== 'changed'}
      <button onclick={() => app.workInCopy()}>
        {app.replaced ? 'Keep my version as a copy…' : 'Work in a copy…'}
      </button>
    {/if}
  </section>
{/if}

<style>
  section {
    flex: none;
    padding: 6px 16px;
    border-radius: 0;
  }
  button {
    color: var(--text);
  }
</style>

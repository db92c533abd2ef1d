<script lang="ts">
  import { formatCount } from '../../engine/words/numbers.ts';
  import type { ProjectInfo } from '../../preload/contract.ts';
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';

  const { project }: { project: ProjectInfo } = $props();
  const LISTS = [
    ['samples', 'Samples'],
    ['markers', 'Markers'],
    ['traits', 'Traits'],
  ] as const;
</script>

<nav aria-label="Project">
  <h2 class="caption">Data</h2>
  {#each LISTS as [list, label] (list)}
    <button class="bare row" aria-current={app.place === list} onclick={() => app.go(list)}>
      <span class="grow">{label}</span><span class="soft small">{formatCount(project.overview[list])}</span>
    </button>
  {/each}
  <button class="bare row" aria-current={app.place === 'checks'} onclick={() => app.go('checks')}>
    <span class="grow">Checks</span>
    {#if app.checks?.toReview.length}<span class="stale small">
        ⚑ {formatCount(app.checks.toReview.length)} flagged
      </span>{/if}
  </button>
  <button class="bare add" disabled={!app.canChange} onclick={() => app.chooseFiles()}>+ Add files…</button>
  <button class="bare add" disabled={!app.canAnalyse || !app.canChange} onclick={() => (app.dialog = 'modules')}>
    + Build modules…
  </button>

  <h2 class="caption">Analyses</h2>
  {#each project.analyses as { id, title, caption, outOfDate } (id)}
    <button
      class="bare"
      {title}
      aria-current={app.place === id}
      onclick={() => app.go(id)}
      {@attach (button) => void (app.place === id && button.scrollIntoView({ block: 'nearest' }))}
    >
      <span class="clip name">{title}</span>
      <span class={['clip detail', { stale: outOfDate }]}>{outOfDate ? 'Out of date: data changed' : caption}</span>
    </button>
  {:else}
    {#if project.interrupted.length === 0}<p class="soft small">None yet.</p>{/if}
  {/each}
  {#each project.interrupted as run (run.key)}
    <p title={run.title}>
      <span class="clip name">{run.title}</span>
      <span class="detail stale">
        {#if app.canChange}
          Interrupted ·
          <button class="link" onclick={() => app.resume(run)}>Resume</button> ·
          <button class="link" onclick={() => app.change(() => call('discardInterrupted', run.key))}>Discard</button>
        {:else}Unfinished{/if}
      </span>
    </p>
  {/each}

  <h2 class="caption">Record</h2>
  <button class="bare row" aria-current={app.place === 'notes'} onclick={() => app.go('notes')}>
    <span class="grow">All notes</span><span class="soft small">{project.notes.length || ''}</span>
  </button>
  <button class="bare" aria-current={app.place === 'history'} onclick={() => app.go('history')}>
    <span>History</span>
  </button>

  <h2 class="caption">Planning</h2>
  <button class="bare add" onclick={() => (app.simulating = true)}>Simulations…</button>
</nav>

<style>
  nav {
    flex: none;
    width: clamp(180px, 16vw, 228px);
    padding: 0 8px 12px;
    overflow-y: auto;
    border-right: 1px solid var(--line);
    background: var(--panel);
  }
  h2 {
    padding: 22px 8px 6px;
  }
  p {
    padding: 4px 8px;
  }
  nav > button {
    width: 100%;
    padding: 6px 8px;
  }
  button[aria-current='true'],
  button[aria-current='true']:hover:enabled {
    background: var(--chosen);
    color: var(--accent);
  }
  [aria-current='true'] > :first-child {
    font-weight: 600;
  }
  .add {
    color: var(--accent);
  }
  .name,
  .detail {
    display: block;
  }
  .detail {
    color: var(--soft);
    font-size: 11.5px;
  }
  .stale {
    color: var(--warn);
  }
</style>

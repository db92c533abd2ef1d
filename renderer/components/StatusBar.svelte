<script lang="ts">
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';

  function timeLeft(seconds: number | null): string {
    if (seconds === null) return '';
    return seconds < 90 ? ` · about ${Math.ceil(seconds)} s left` : ` · about ${Math.round(seconds / 60)} min left`;
  }
</script>

<footer class="row small soft">
  <span class="clip" role="status">
    {app.status?.text ?? (app.canChange ? 'Saved' : app.project ? 'Read-only' : '')}
  </span>
  {#if app.status?.undo}
    {const item = $derived(app.status.undo)}
    <button class="link" onclick={() => app.restore(item)}>Undo</button>
  {/if}
  <span class="grow"></span>
  {#each app.jobs as job (job.id)}
    <span class="clip">{job.title} · {job.step}: {Math.round(100 * job.fraction)}%{timeLeft(job.secondsLeft)}</span>
    <progress value={job.fraction} aria-label={job.title}></progress>
    <button class="link" onclick={() => app.attempt(() => call('cancel', job.id))}>Cancel</button>
  {/each}
</footer>

<style>
  footer {
    flex: none;
    height: 28px;
    padding: 0 16px;
    border-top: 1px solid var(--line);
    background: var(--panel);
    font-variant-numeric: tabular-nums;
  }
  progress {
    width: 120px;
  }
</style>

<script lang="ts">
  import { counted, formatMoment } from '../../../engine/words/numbers.ts';
  import Dialog from '../../components/Dialog.svelte';
  import ProblemList from '../../components/ProblemList.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { call } from '../../state/bridge.ts';
  import { Remote } from '../../state/remote.svelte.ts';
  import RecordPage from './RecordPage.svelte';

  const history = new Remote(
    'history',
    () => [],
    () => app.revision,
  );
  const deleted = $derived(history.value?.deleted ?? []);
  let emptying = $state(false);
  const onclose = (): void => void (emptying = false);
</script>

<RecordPage title="History" lead="Every change to the data, analyses and notes, newest first.">
  <ProblemList problems={history.problems} />
  {#if deleted.length > 0}
    <section class="stack bin" aria-label="Bin">
      <div class="row">
        <h3 class="caption grow">In the bin</h3>
        <button disabled={!app.canChange} onclick={() => (emptying = true)}>Empty the bin…</button>
      </div>
      {#each deleted as { of, id, title } (of + id)}
        <p class="row">
          <span class="soft kind">{of}</span><span class="grow clip">{title}</span>
          <button
            class="link"
            aria-label="Restore {title}"
            disabled={!app.canChange}
            onclick={() => app.change(() => call('restore', { of, id }))}
          >
            Restore
          </button>
        </p>
      {/each}
    </section>
  {/if}
  <dl>
    {#each history.value?.entries.toReversed() ?? [] as { time, action, programVersion }, i (i)}
      <dt class="soft" title="Lodestone {programVersion}">{formatMoment(time)}</dt>
      <dd>{action}</dd>
    {/each}
  </dl>
</RecordPage>

{#if emptying}
  <Dialog title="Empty the bin?" {onclose}>
    <p>{counted(deleted.length, 'item')} will be removed from the project for good. This cannot be undone.</p>
    {#snippet actions()}
      <button onclick={onclose}>Keep them</button>
      <button class="primary" onclick={() => (onclose(), app.change(() => call('emptyBin')))}>Empty the bin</button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .bin {
    padding: 10px 14px 14px;
    border-radius: 10px;
    background: var(--panel);
  }
  .kind {
    width: 80px;
    text-transform: capitalize;
  }
  dl {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    gap: 8px 20px;
  }
  dt {
    font-variant-numeric: tabular-nums;
  }
</style>

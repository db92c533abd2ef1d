<script lang="ts">
  import { STATUS_SIGNS } from '../../../engine/figures/badges.ts';
  import { formatCount } from '../../../engine/words/numbers.ts';
  import { STATUS_WORDS, STATUSES } from '../../../engine/words/validation.ts';
  import { describeValidation } from '../../../engine/words/validationText.ts';
  import type { ValidationRequest } from '../../../preload/contract.ts';
  import Dialog from '../../components/Dialog.svelte';
  import ProblemList, { withoutFlags } from '../../components/ProblemList.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { call } from '../../state/bridge.ts';
  import type { FigureState } from '../../state/figure.svelte.ts';
  import KnownDialog from './KnownDialog.svelte';
  import KnownResults from './KnownResults.svelte';
  import ReplicationDialog from './ReplicationDialog.svelte';
  import ReplicationResults from './ReplicationResults.svelte';

  interface Props {
    figure: FigureState;
    /** The analysis's own subset. */
    where: NonNullable<ValidationRequest['where']>;
    onnetwork: () => void;
  }
  const { figure, where, onnetwork }: Props = $props();
  const oriented = $derived(app.analysis?.kind === 'orient');
  const current = $derived(figure.overlay ?? figure.all.at(-1));
  let dialog = $state<'replication' | 'known' | 'delete' | null>(null);
  const onclose = (): void => void (dialog = null);

  function change(action: () => Promise<number | null>): void {
    dialog = null;
    void app.attempt(async () => {
      figure.show(await action());
      figure.validations.refresh();
    });
  }
  const onrun = (request: ValidationRequest): void => change(() => call('validate', figure.id, request));
</script>

<section class="stack" aria-label="Validation">
  <ProblemList problems={figure.validations.problems} />
  {#if current}
    {const { id, summary } = $derived(current)}
    <div class="row tools">
      <select aria-label="Validation" bind:value={() => id, (chosen) => figure.show(chosen)}>
        {#each figure.all as own (own.id)}<option value={own.id}>{own.title}</option>{/each}
      </select>
      <button onclick={() => (figure.show(id), onnetwork())}>Show on the network</button>
      <button onclick={() => (dialog = 'delete')}>Delete…</button>
      <span class="grow"></span>
      <button onclick={() => (dialog = 'replication')}>+ Replicate…</button>
      <button onclick={() => (dialog = 'known')}>+ Known relationships…</button>
    </div>
    <p>{describeValidation(summary)}</p>
    <dl class="row">
      {#each STATUSES[summary.kind] as status, i (status)}
        <div class="grow" title={STATUS_WORDS[status].meaning}>
          <dt class="small"><span class="term">{STATUS_WORDS[status].label}</span> {STATUS_SIGNS[i]}</dt>
          <dd>{formatCount(summary.counts[i])}</dd>
        </div>
      {/each}
    </dl>
    {#key id}
      {#if summary.kind === 'known'}<KnownResults {summary} />{:else}<ReplicationResults {summary} {oriented} />{/if}
    {/key}
    <ul class="notes small">
      {#each [...summary.caveats, ...summary.notes] as note, i (i)}<li>{withoutFlags(note)}</li>{/each}
    </ul>
  {:else if figure.validations.value}
    <div class="cards">
      <div class="stack">
        <h2>Does it hold in other samples?</h2>
        <p class="soft grow">Score the same arrows in the other sex, another batch or another project.</p>
        <button onclick={() => (dialog = 'replication')}>Replicate…</button>
      </div>
      <div class="stack">
        <h2>Does it recover what is known?</h2>
        <p class="soft grow">Set the arrows against knock-out signatures, published edges or gene sets.</p>
        <button onclick={() => (dialog = 'known')}>Compare…</button>
      </div>
    </div>
  {/if}
</section>

{#if dialog === 'replication'}
  <ReplicationDialog {where} {oriented} {onrun} {onclose} />
{:else if dialog === 'known'}
  <KnownDialog sets={figure.validations.value?.knownSets ?? []} {onrun} {onclose} />
{:else if dialog === 'delete' && current}
  {const { id, title } = $derived(current)}
  <Dialog title="Delete this validation?" {onclose}>
    <p>“{title}” will be removed from this analysis.</p>
    {#snippet actions()}
      <button onclick={onclose}>Keep it</button>
      <button
        class="primary"
        onclick={() => {
          const doomed = id;
          change(() => call('deleteValidation', figure.id, doomed).then(() => null));
        }}
      >
        Delete
      </button>
    {/snippet}
  </Dialog>
{/if}

<style>
  section {
    flex: 1;
    gap: 12px;
    padding: 12px 16px;
    overflow-y: auto;
    border-top: 1px solid var(--line);
  }
  .tools {
    flex-wrap: wrap;
  }
  select {
    max-width: 340px;
    font-weight: 600;
  }
  dl > div {
    padding: 5px 12px;
    border-radius: 8px;
    background: var(--panel);
  }
  dd {
    font-size: 16px;
    font-weight: 600;
  }
  .cards {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 16px;
    max-width: 720px;
    margin: auto;
  }
  .cards > div {
    align-items: flex-start;
    padding: 20px;
    border: 1px solid var(--line);
    border-radius: 12px;
  }
  h2 {
    font-size: 15px;
  }
</style>

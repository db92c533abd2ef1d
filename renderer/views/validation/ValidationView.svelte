<script lang="ts">
  import { STATUS_SIGNS } from '../../../engine/figures/badges.ts';
  import { formatCount } from '../../../engine/words/numbers.ts';
  import { STATUS_WORDS, STATUSES } from '../../../engine/words/validation.ts';
  import { describeValidation } from '../../../engine/words/validationText.ts';
  import type { ValidationRequest } from '../../../preload/contract.ts';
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
  let dialog = $state<'replication' | 'known' | null>(null);
  const onclose = (): void => void (dialog = null);

  function onrun(request: ValidationRequest): void {
    dialog = null;
    void app.change(async () => figure.show(await call('validate', figure.id, request)));
  }

  function remove(id: number, title: string): void {
    figure.show(null);
    void app.delete({ of: 'validation', id }, `“${title}”`);
  }
</script>

<section class="stack" aria-label="Validation">
  <ProblemList problems={figure.validations.problems} />
  {#if current}
    {const { id, title, summary } = $derived(current)}
    <div class="row tools">
      <select aria-label="Validation" bind:value={() => id, (chosen) => figure.show(chosen)}>
        {#each figure.all as own (own.id)}<option value={own.id}>{own.title}</option>{/each}
      </select>
      <button onclick={() => (figure.show(id), onnetwork())}>Show on the network</button>
      <button disabled={!app.canChange} onclick={() => remove(id, title)}>Delete</button>
      <span class="grow"></span>
      <button disabled={!app.canChange} onclick={() => (dialog = 'replication')}>+ Replicate…</button>
      <button disabled={!app.canChange} onclick={() => (dialog = 'known')}>+ Known relationships…</button>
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
        <button disabled={!app.canChange} onclick={() => (dialog = 'replication')}>Replicate…</button>
      </div>
      <div class="stack">
        <h2>Does it recover what is known?</h2>
        <p class="soft grow">Set the arrows against knock-out signatures, published edges or gene sets.</p>
        <button disabled={!app.canChange} onclick={() => (dialog = 'known')}>Compare…</button>
      </div>
    </div>
  {/if}
</section>

{#if dialog === 'replication'}
  <ReplicationDialog {where} {oriented} {onrun} {onclose} />
{:else if dialog === 'known'}
  <KnownDialog sets={figure.validations.value?.knownSets ?? []} {onrun} {onclose} />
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

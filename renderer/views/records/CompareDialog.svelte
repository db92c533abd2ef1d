<script lang="ts">
  import { CHANGE_WORDS, CHANGES, describeChanges, NOT_STORED } from '../../../engine/words/changes.ts';
  import { CALL_WORDS } from '../../../engine/words/cmst.ts';
  import { formatConfidence } from '../../../engine/words/confidence.ts';
  import { VERDICT_WORDS } from '../../../engine/words/verdicts.ts';
  import type { ComparisonQuery } from '../../../preload/contract.ts';
  import Dialog from '../../components/Dialog.svelte';
  import Pager from '../../components/Pager.svelte';
  import ProblemList from '../../components/ProblemList.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { call } from '../../state/bridge.ts';
  import { Remote } from '../../state/remote.svelte.ts';

  let { query = $bindable(), onclose }: { query: ComparisonQuery; onclose: () => void } = $props();
  const SIZE = 50;
  let page = $derived(JSON.stringify(query) && 0) as number;
  const comparison = new Remote('compare', () => [query, page * SIZE, SIZE]);
  const total = $derived(CHANGES.reduce((sum, change) => sum + (comparison.value?.counts[change] ?? 0), 0));

  function exportChanges(): Promise<void> {
    return app.attempt(async () => {
      const path = await call('exportComparison', query);
      if (path) app.say(`Exported to ${path}`);
    });
  }
  const LABELS: Partial<Record<string, { label: string }>> = { ...VERDICT_WORDS, ...CALL_WORDS };
</script>

{#snippet finding(verdict: string, confidence: number | null)}
  <td>
    {#if verdict === NOT_STORED}
      <span class="term soft" title="The pair was not asked about, not correlated enough, or had no anchor.">
        not tested
      </span>
    {:else}{LABELS[verdict]?.label ?? verdict}{/if}
    {#if confidence !== null}<span class="soft small" title="Confidence">{formatConfidence(confidence)}</span>{/if}
  </td>
{/snippet}

<Dialog title="Which arrows changed?" width={880} height={620} {onclose}>
  <div class="row choices">
    {#each [['first', 'Before'], ['second', 'After']] as const as [side, label] (side)}
      <label class="field grow">
        <span>{label}</span>
        <select bind:value={query[side]}>
          {#each app.project!.analyses.filter(({ kind }) => kind !== 'scan') as { id, title } (id)}
            <option value={id}>{id}. {title}</option>
          {/each}
        </select>
      </label>
    {/each}
    <label class="row" title="Also count arrows that neither analysis supports">
      <input type="checkbox" bind:checked={query.withSuggestive} /> Suggestive arrows too
    </label>
  </div>
  <ProblemList problems={comparison.problems} />
  {#if comparison.value}
    {const { rows, contrasts } = $derived(comparison.value)}
    <p class="lead" role="status" aria-busy={comparison.loading}>{describeChanges(comparison.value)}</p>
    {#if contrasts.length > 0}
      <details>
        <summary>How the runs differ</summary>
        <table class="small contrasts" aria-label="How the runs differ">
          <thead><tr><th>What</th><th>Before</th><th>After</th></tr></thead>
          <tbody>
            {#each contrasts as [label, first, second] (label)}<tr>
                <th>{label}</th><td>{first}</td><td>{second}</td>
              </tr>{/each}
          </tbody>
        </table>
      </details>
    {/if}
    {#if rows.length > 0}
      <table aria-label="Changed arrows">
        <thead>
          <tr>
            <th class="arrow">Arrow</th><th class="change">Change</th><th>Before, with confidence</th><th>After</th>
          </tr>
        </thead>
        <tbody>
          {#each rows as row, i (i)}
            <tr>
              <td class="clip" title="{row.source} → {row.target}">{row.source} → {row.target}</td>
              <td>
                <span class="term" title={CHANGE_WORDS[row.change].meaning}>{CHANGE_WORDS[row.change].label}</span>
              </td>
              {@render finding(row.before, row.confidenceBefore)}
              {@render finding(row.after, row.confidenceAfter)}
            </tr>
          {/each}
        </tbody>
      </table>
    {/if}
  {:else if comparison.loading}<p class="soft">Comparing…</p>{/if}
  {#snippet actions()}
    {#if total > SIZE}<Pager bind:page size={SIZE} {total} />{/if}
    <span class="grow"></span>
    <button disabled={total === 0} onclick={exportChanges}>Export as CSV…</button>
    <button class="primary" onclick={onclose}>Close</button>
  {/snippet}
</Dialog>

<style>
  .choices {
    align-items: flex-end;
    gap: 12px;
  }
  .choices > .row {
    padding-bottom: 6px;
  }
  .lead {
    font-size: 15px;
    font-weight: 550;
  }
  table {
    table-layout: fixed;
  }
  thead th {
    position: static;
  }
  .arrow {
    width: 36%;
  }
  .change {
    width: 120px;
  }
  .contrasts {
    margin-top: 8px;
  }
  .contrasts :is(th, td) {
    overflow-wrap: anywhere;
    vertical-align: top;
    white-space: normal;
  }
</style>

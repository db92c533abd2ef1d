<script lang="ts">
  import { counted, formatCount, formatDecimal, formatP, listed } from '../../../engine/words/numbers.ts';
  import {
    BASELINES,
    describeList,
    RANKINGS,
    type KnownSummary,
    type Ranking,
    type RegulatorResult,
  } from '../../../engine/words/validation.ts';
  import PagedTable from '../../components/PagedTable.svelte';
  import ValidationCurves from '../../plots/ValidationCurves.svelte';

  const { summary }: { summary: KnownSummary } = $props();
  const SCOPES = { all: 'all regulators', local: 'local regulators' };
  let scope = $state<keyof typeof SCOPES>('all');
  let chosen = $state('');
  const points = $derived(summary.curves.filter((point) => point.scope === scope));
  const rows = $derived(
    summary.methods.flatMap((method) =>
      points
        .filter((point) => point.method === method.name && point.threshold === method.usual)
        .map((point) => ({ ...method, ...point })),
    ),
  );
  const baselines = Object.keys(BASELINES) as (keyof typeof BASELINES)[];
  const RANKING_COLUMNS = [
    { title: 'List', text: describeList },
    ...Object.entries(RANKINGS).map(([name, title]) => ({
      title,
      text: (row: Ranking) => formatDecimal(row[name as keyof typeof RANKINGS]),
    })),
  ];
  const REGULATOR_COLUMNS = [
    { title: 'Regulator', text: (row: RegulatorResult) => row.name + (row.local ? ' (local)' : '') },
    { title: 'Pairs tested', text: (row: RegulatorResult) => formatCount(row.pairs) },
    { title: 'Known among them', text: (row: RegulatorResult) => formatCount(row.known) },
    { title: 'Called', text: (row: RegulatorResult) => formatCount(row.called) },
    { title: 'Confirmed', text: (row: RegulatorResult) => formatCount(row.confirmed) },
    { title: 'By chance', text: (row: RegulatorResult) => formatDecimal((row.called * row.known) / row.pairs, 1) },
    { title: "Fisher's p", text: (row: RegulatorResult) => formatP(row.log10Greater) },
  ];
</script>

<div class="row">
  <h3 class="caption grow">Every method, beside the baselines</h3>
  {#each Object.entries(SCOPES) as [value, text] (value)}
    <label class="row small"><input type="radio" {value} bind:group={scope} /> Among {text}</label>
  {/each}
</div>
{#if points.length === 0}
  <p class="soft">
    {scope === 'local'
      ? 'No tested regulator is known to be anchored at its own gene. That needs gene positions.'
      : 'There is no pair to judge.'}
  </p>
{:else}
  <ValidationCurves {summary} {points} {chosen} among={SCOPES[scope]} />
  <table aria-label="Methods">
    <thead>
      <tr>
        <th>Method</th>
        {#each ['True', 'False', 'Precision'] as title (title)}<th class="number">{title}</th>{/each}
        {#each baselines as name (name)}<th class="number">
            <span class="term" title={BASELINES[name].meaning}>{BASELINES[name].label}</span>
          </th>{/each}
        <th class="number">
          <span
            class="term"
            title="One-sided, that known links are commoner among the calls. Pairs of one regulator are not independent, so it overstates."
          >
            Fisher's p
          </span>
        </th>
      </tr>
    </thead>
    <tbody>
      {#each rows as row (row.name)}
        <tr>
          <th scope="row">
            {#if row.usual === null}{row.label}{:else}
              <button class="link" title="Draw its baselines" onclick={() => (chosen = row.name)}>{row.label}</button>
              {#if !/^[ab]ic$/.test(row.name)}<span class="soft">at {row.usual}</span>{/if}
            {/if}
          </th>
          <td class="number">{formatCount(row.truePositives)}</td>
          <td class="number">{formatCount(row.falsePositives)}</td>
          <td class="number"><strong>{formatDecimal(row.precision)}</strong></td>
          {#each baselines as name (name)}<td class="number">{formatDecimal(row[name])}</td>{/each}
          <td class="number">{formatP(row.log10Greater)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if scope === 'all' && summary.rankings.length > 0}
    <PagedTable label="Precision of the best-ranked directions" rows={summary.rankings} columns={RANKING_COLUMNS} />
  {/if}
  <PagedTable
    label="By regulator"
    rows={summary.regulators.filter(({ local }) => local || scope === 'all')}
    columns={REGULATOR_COLUMNS}
  />
{/if}
{#each Object.entries(summary.unmatched) as [what, names] (what)}
  {#if names.length > 0}
    <details>
      <summary>
        {counted(names.length, `${what.slice(0, -1)} matches`, `${what} match`)} no trait of this analysis
      </summary>
      <p class="soft small">{listed(names, 1000)}{names.length > 1000 ? '. The workbook lists them all.' : ''}</p>
    </details>
  {/if}
{/each}

<style>
  label {
    margin-left: 8px;
  }
  thead th {
    position: static;
  }
  strong {
    font-weight: 600;
  }
</style>

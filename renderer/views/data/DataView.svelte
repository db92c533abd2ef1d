<script lang="ts">
  import { flaggedNames } from '../../../engine/words/checks.ts';
  import type { DataList, DataQuery, ProjectInfo } from '../../../preload/contract.ts';
  import Pager from '../../components/Pager.svelte';
  import ProblemList from '../../components/ProblemList.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { Remote } from '../../state/remote.svelte.ts';
  import DataPanel from './DataPanel.svelte';

  const { project, of }: { project: ProjectInfo; of: DataList } = $props();
  const ROWS_A_PAGE = 100;
  let search = $state('');
  let page = $state(0);
  let sort = $state<DataQuery['sort']>(null);
  let chosen = $state(app.selection.trait ?? null);
  const data = new Remote(
    'dataPage',
    () => [{ of, search: search.trim(), sort, start: page * ROWS_A_PAGE, count: ROWS_A_PAGE }],
    () => project.excluded,
  );
  const flagged = $derived(
    new Set(
      app.checks && of !== 'traits' ? flaggedNames(app.checks.results, of === 'samples' ? 'sample' : 'marker') : [],
    ),
  );
  const excluded = $derived(new Set(of === 'samples' ? project.excluded.map(({ sample }) => sample) : []));

  function sortBy(column: string): void {
    sort =
      sort?.column !== column ? { column, descending: false } : sort.descending ? null : { column, descending: true };
    page = 0;
  }
</script>

<main>
  <div class="row tools">
    <h2>{of}</h2>
    <input
      type="search"
      aria-label="Find {of}"
      placeholder="Find by name…"
      bind:value={search}
      oninput={() => (page = 0)}
    />
    <span class="grow"></span>
    <Pager bind:page size={ROWS_A_PAGE} total={data.value?.total ?? 0} />
  </div>
  <ProblemList problems={data.problems} />
  {#if data.value}
    {const { columns, rows } = $derived(data.value)}
    <div class="scroller">
      <table class="pickable" aria-label={of}>
        <thead>
          <tr>
            {#each columns as { title, meaning, number }, i (i)}
              {const own = $derived(sort?.column === title ? sort : null)}
              <th class={{ number }} aria-sort={own ? (own.descending ? 'descending' : 'ascending') : undefined}>
                <button class="bare" title={meaning} onclick={() => sortBy(title)}>
                  {title}{#if own}<span aria-hidden="true">{own.descending ? ' ↓' : ' ↑'}</span>{/if}
                </button>
              </th>
              {#if i === 0 && of !== 'samples'}<th>Distribution</th>{/if}
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each rows as { cells: [name, ...cells], bins } (name)}
            <tr class={{ chosen: name === chosen, soft: excluded.has(name) }} onclick={() => (chosen = name)}>
              <td title={name}>
                <button class={['bare clip', { struck: excluded.has(name) }]}>{name}</button>
                {#if flagged.has(name)}<span class="flag" role="img" aria-label="flagged" title="Flagged by a check">
                    ⚑
                  </span>{/if}
              </td>
              {#if bins}
                <td>
                  <svg
                    width={bins.length > 3 ? 80 : 30}
                    height="16"
                    viewBox="0 0 {bins.length || 1} 1"
                    preserveAspectRatio="none"
                    aria-hidden="true"
                  >
                    {#each bins as height, i (i)}<rect x={i} y={1 - height} width="0.85" {height} />{/each}
                  </svg>
                </td>
              {/if}
              {#each cells as cell, i (i)}<td class={{ number: columns[i + 1].number }} title={cell}>{cell}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
</main>

<DataPanel {project} {of} bind:chosen />

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .tools {
    gap: 16px;
    padding: 10px 16px;
    border-bottom: 1px solid var(--line);
  }
  h2 {
    font-size: 16px;
    text-transform: capitalize;
  }
  .scroller {
    overflow: auto;
  }
  td {
    max-width: 200px;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  svg {
    display: block;
    fill: var(--plain);
  }
  td button {
    max-width: 160px;
    vertical-align: bottom;
  }
  .struck {
    text-decoration: line-through;
  }
  .flag {
    color: var(--warn);
  }
</style>

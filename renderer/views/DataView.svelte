<script lang="ts">
  import type { DataQuery, ProjectInfo } from '../../preload/contract.ts';
  import Pager from '../components/Pager.svelte';
  import ProblemList from '../components/ProblemList.svelte';
  import { app } from '../state/app.svelte.ts';
  import { Remote } from '../state/remote.svelte.ts';

  const { project, of }: { project: ProjectInfo; of: DataQuery['of'] } = $props();
  const ROWS_A_PAGE = 100;
  let search = $state('');
  let page = $state(0);
  const data = new Remote('dataPage', () => [
    { of, search: search.trim(), start: page * ROWS_A_PAGE, count: ROWS_A_PAGE },
  ]);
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
    {const { headings, textColumns, rows } = $derived(data.value)}
    <div class="scroller">
      <table aria-label={of}>
        <thead>
          <tr>
            {#each headings as heading, i (i)}<th class={{ number: i >= textColumns }}>{heading}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each rows as row (row[0])}
            <tr>
              {#each row as cell, i (i)}<td class={{ number: i >= textColumns }}>{cell}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
</main>

<aside aria-label="About the data">
  {#if project.analyses.length === 0}
    <div class="stack next">
      <h3>{app.canAnalyse ? 'Your data are in' : 'Something is still missing'}</h3>
      <p>
        {app.canAnalyse
          ? 'Next, ask which traits drive which.'
          : 'An analysis needs genotypes and at least two traits.'}
      </p>
      {#if app.canAnalyse}
        <button onclick={() => (app.dialog = 'new-analysis')}>Ask a question…</button>
      {:else}
        <button onclick={() => app.chooseFiles()}>Add files…</button>
      {/if}
    </div>
  {/if}
  {#each [{ file: 'Notes', notes: project.overview.notes }, ...project.files] as { file, notes }, i (i)}
    {#if i > 0 || notes.length > 0}
      <div>
        <h3 class="clip">{file}</h3>
        <ul class="notes small">
          {#each notes as note (note)}<li>{note}</li>{/each}
        </ul>
      </div>
    {/if}
  {/each}
</aside>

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
  h3 {
    font-size: 13px;
    font-weight: 600;
  }
  .scroller {
    overflow: auto;
  }
  td {
    max-width: 260px;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  tr > :first-child {
    padding-left: 16px;
  }
  aside {
    display: flex;
    flex-direction: column;
    gap: 16px;
    width: clamp(260px, 25vw, 380px);
    padding: 16px;
    overflow-y: auto;
    border-left: 1px solid var(--line);
  }
  .next {
    align-items: flex-start;
    padding: 14px;
    border-radius: 10px;
    background: var(--chosen);
  }
</style>

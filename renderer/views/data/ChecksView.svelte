<script lang="ts">
  import { CHECKS, type CheckName } from '../../../engine/words/checks.ts';
  import { counted, formatCount } from '../../../engine/words/numbers.ts';
  import type { ProjectInfo } from '../../../preload/contract.ts';
  import Pager from '../../components/Pager.svelte';
  import CheckScatter from '../../plots/CheckScatter.svelte';
  import { app } from '../../state/app.svelte.ts';
  import ExcludeButton from './ExcludeButton.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const ROWS_A_PAGE = 50;
  const NAMES = Object.keys(CHECKS) as CheckName[];
  let picked = $state<CheckName>();
  let page = $state(0);
  const excluded = $derived(new Set(project.excluded.map(({ sample }) => sample)));
</script>

<main aria-label="Checks">
  {#if app.checks}
    {const { results, toReview } = $derived(app.checks)}
    {const current = $derived(picked ?? NAMES.find((name) => results[name].findings.length > 0) ?? NAMES[0])}
    {const { findings, notes, plots } = $derived(results[current])}
    {const inUse = $derived([
      ...new Set(findings.filter(({ of, name }) => of === 'sample' && !excluded.has(name)).map(({ name }) => name)),
    ])}
    <p class="lead">
      {#if toReview.length > 0}
        <strong>{counted(toReview.length, 'sample needs', 'samples need')} a look.</strong> A flagged sample stays in your
        analyses until you exclude it.
      {:else}
        <strong>No sample in use was flagged.</strong>
      {/if}
      {#if excluded.size > 0}{counted(excluded.size, 'sample is', 'samples are')} excluded.{/if}
    </p>
    <div class="cards" role="tablist" aria-label="Checks">
      {#each NAMES as name (name)}
        {const count = $derived(new Set(results[name].findings.map((finding) => finding.name)).size)}
        {const ran = $derived(results[name].plots.length > 0)}
        <button role="tab" aria-selected={name === current} onclick={() => ([picked, page] = [name, 0])}>
          <strong>{CHECKS[name].title}</strong>
          <span class={['small', count > 0 ? 'found' : ran ? 'clear' : 'soft']}>
            {count > 0 ? `${formatCount(count)} flagged` : ran ? '✓ Nothing found' : 'Not checked'}
          </span>
        </button>
      {/each}
    </div>
    <div class="stack body" role="tabpanel" aria-label={CHECKS[current].title}>
      <p>{CHECKS[current].method}</p>
      {#if plots.length > 0}
        <div class="plots">
          {#each plots as plot, i (`${current} ${i}`)}<CheckScatter {...plot} />{/each}
        </div>
      {/if}
      {#if findings.length > 0}
        <div class="row">
          <p class="grow soft">{CHECKS[current].advice}</p>
          {#if findings.length > ROWS_A_PAGE}<Pager bind:page size={ROWS_A_PAGE} total={findings.length} />{/if}
          {#if inUse.length > 1}<button disabled={!app.canChange} onclick={() => (app.excluding = inUse)}>
              Exclude all {inUse.length}…
            </button>{/if}
        </div>
        <table aria-label="Findings">
          <tbody>
            {#each findings.slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE) as { of, name, text }, i (i)}
              <tr class={{ soft: of === 'sample' && excluded.has(name) }}>
                <th scope="row" class="clip" title={name}>{name}</th>
                <td class="text">{text}</td>
                <td class="number small">
                  {#if of === 'sample'}{#if excluded.has(name)}Excluded&ensp;{/if}<ExcludeButton sample={name} />{/if}
                </td>
              </tr>
            {/each}
          </tbody>
        </table>
      {/if}
      <ul class="notes small">
        {#each notes as note, i (i)}<li>{note}</li>{/each}
      </ul>
    </div>
  {:else if app.jobs.some(({ title }) => title === 'Checks')}
    <p class="lead soft">Checking the samples…</p>
  {:else}
    <p class="lead"><button onclick={() => app.runChecks()}>Run the checks</button></p>
  {/if}
</main>

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .lead {
    padding: 14px 16px 10px;
  }
  strong,
  th {
    font-weight: 600;
  }
  .cards {
    display: grid;
    grid-template-columns: repeat(6, minmax(0, 1fr));
    gap: 8px;
    padding: 0 16px 12px;
    border-bottom: 1px solid var(--line);
  }
  .cards button {
    display: grid;
    padding: 7px 12px;
    border-color: var(--line);
    text-align: left;
  }
  .cards [aria-selected='true'],
  .cards [aria-selected='true']:hover:enabled {
    border-color: var(--accent);
    background: var(--chosen);
  }
  .found {
    color: var(--warn);
    font-weight: 600;
  }
  .clear {
    color: var(--good);
  }
  .body {
    gap: 12px;
    padding: 12px 16px;
    overflow-y: auto;
  }
  .plots {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(400px, 1fr));
    gap: 12px 24px;
  }
  th {
    max-width: 260px;
  }
  .text {
    width: 100%;
    white-space: normal;
  }
  td :global(button) {
    padding: 1px 10px;
  }
</style>

<script lang="ts">
  import { COLUMNS, SORT_FIELDS, type Column, type Direction } from '../../engine/words/columns.ts';
  import { formatConfidence } from '../../engine/words/confidence.ts';
  import { isSameSubject } from '../../engine/words/notes.ts';
  import { formatCount, formatDecimal, formatP } from '../../engine/words/numbers.ts';
  import { isArrow } from '../../engine/words/verdicts.ts';
  import { app } from '../state/app.svelte.ts';
  import { PAIRS_A_PAGE, type Result } from '../state/result.svelte.ts';
  import { Statuses } from '../state/statuses.svelte.ts';
  import ExpectedFalse from './ExpectedFalse.svelte';
  import Pager from './Pager.svelte';
  import ProblemList from './ProblemList.svelte';
  import VerdictBadge from './VerdictBadge.svelte';

  const { result }: { result: Result } = $props();
  const { view, page } = $derived(result);
  const columns = $derived(
    SORT_FIELDS.filter((field) => field !== 'confidence' || result.info.summary.judgedPairs > 0).map((field) => {
      const column = COLUMNS.find(({ table }) => table?.sortBy === field)!;
      return { ...column, ...column.table! };
    }),
  );
  const FORMATS = { text: String, count: formatCount, decimal: formatDecimal, log10p: formatP };
  const statuses = new Statuses(
    () => result.figure,
    () => page.value?.rows ?? [],
  );
  let folded = $state(false);
  let scroller: HTMLElement;

  function text(column: Column, row: Direction): string {
    const value = column.value(row);
    if (column.name === 'confidence') return formatConfidence(row.confidence);
    return value === null ? '–' : FORMATS[column.shown](value as number);
  }

  function hasNote({ source, target }: Direction): boolean {
    return app.project!.notes.some(({ about }) => isSameSubject(about, { traits: [source, target] }));
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const { currentTarget: row, key } = event;
    const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling, Enter: row, ' ': row }[key];
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
    next.click();
  }

  $effect(() => {
    if (page.value) scroller.scrollTop = 0;
  });
  $effect(() => {
    if (page.value && view.selectedPair !== null)
      scroller.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  });
</script>

<section aria-label="Table" class={{ folded }}>
  <div class="scroller" hidden={folded} bind:this={scroller}>
    <table role="grid" aria-label="Edges" aria-busy={page.loading}>
      <thead>
        <tr>
          {#each columns as { name, label, meaning, shown, sortBy } (name)}
            {const sort = $derived(view.sort?.field === sortBy ? view.sort : null)}
            <th
              class={[name, shown !== 'text' && 'number']}
              aria-sort={sort ? (sort.descending ? 'descending' : 'ascending') : undefined}
            >
              <button class="bare" title={meaning} onclick={() => result.sortBy(sortBy, shown !== 'text')}>
                {label}{#if sort}<span aria-hidden="true">{sort.descending ? ' ↓' : ' ↑'}</span>{/if}
              </button>
            </th>
          {/each}
          {#if result.figure.overlay}<th class="overlay" title={result.figure.overlay.title}>Validation</th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each page.value?.rows ?? [] as row, i (row.pair)}
          {const selected = $derived(row.pair === view.selectedPair)}
          <tr
            aria-selected={selected}
            tabindex={selected || i === 0 ? 0 : -1}
            onclick={() => (view.selectedPair = row.pair)}
            {onkeydown}
          >
            {#each columns as column (column.name)}
              {#if column.name === 'verdict'}
                <td>
                  <VerdictBadge verdict={row.verdict} />{#if hasNote(row)}<span
                      class="noted"
                      role="img"
                      aria-label="Has a note"
                      title="Has a note"
                    >
                      ✎
                    </span>{/if}
                </td>
              {:else if column.shown === 'text'}
                <td class="clip" title={text(column, row)}>
                  {#if column.name === 'target'}<span class="joint soft" aria-hidden="true">
                      {isArrow(row.verdict) ? '→' : '–'}
                    </span>{/if}{text(column, row)}
                </td>
              {:else}
                <td class={['number', column.name]}>{text(column, row)}</td>
              {/if}
            {/each}
            {#if result.figure.overlay}<td>{statuses.text(row.pair)}</td>{/if}
          </tr>
        {/each}
      </tbody>
    </table>
    <ProblemList problems={page.problems} />
  </div>
  <footer class="row small">
    <button class="link" onclick={() => (folded = !folded)}>{folded ? 'Show the table' : 'Hide the table'}</button>
    <span class="grow clip soft">
      {#if view.selectedTrait !== null}
        Only the edges of {result.info.traits[view.selectedTrait]} ·
        <button class="link" onclick={() => result.refilter({ selectedTrait: null })}>Show all</button>
      {/if}
    </span>
    <ExpectedFalse expectation={page.value?.expectation} onlyArrows={view.verdicts.some(isArrow)} />
    <Pager bind:page={view.page} size={PAIRS_A_PAGE} total={page.value?.total ?? 0} />
  </footer>
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    height: clamp(130px, 25vh, 320px);
    border-top: 1px solid var(--line);
  }
  .folded {
    height: auto;
  }
  .scroller {
    flex: 1;
    overflow: auto;
    scroll-padding-top: 32px;
  }
  table {
    min-width: 660px;
    table-layout: fixed;
  }
  th.verdict {
    width: 128px;
  }
  th.overlay {
    width: 124px;
  }
  th.number {
    width: 60px;
  }
  th.confidence {
    width: 104px;
  }
  td.confidence {
    font-weight: 600;
  }
  th.leo_nb_oca {
    width: 120px;
  }
  th.leo_nb_cpa {
    width: 68px;
  }
  th.model_log10p {
    width: 96px;
  }
  /* In a narrow window the names get the room. */
  @media (width < 1600px) {
    table {
      min-width: 560px;
    }
    .n,
    table:has(.confidence) .model_log10p,
    table:has(.overlay) :is(.leo_nb_cpa, .r) {
      display: none;
    }
    th,
    td {
      padding-inline: 6px;
    }
    th.verdict {
      width: 112px;
    }
    th.leo_nb_oca {
      width: 104px;
    }
    th.leo_nb_cpa,
    th.r {
      width: 54px;
    }
  }
  tr > :first-child {
    padding-left: 16px;
  }
  tbody tr {
    cursor: pointer;
    outline-offset: -2px;
  }
  tbody tr:hover {
    background: var(--panel);
  }
  tbody tr[aria-selected='true'] {
    background: var(--chosen);
  }
  .noted {
    margin-left: 3px;
    color: var(--second);
  }
  .joint {
    display: inline-block;
    width: 22px;
  }
  footer {
    flex: none;
    height: 28px;
    padding: 0 16px;
    border-top: 1px solid var(--line);
  }
</style>

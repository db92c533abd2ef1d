<script lang="ts">
  import { untrack } from 'svelte';
  import { CALL_WORDS, CALLS, describeLocus, type Call } from '../../../engine/words/cmst.ts';
  import { formatConfidence } from '../../../engine/words/confidence.ts';
  import { counted, formatCount, formatDecimal, formatP } from '../../../engine/words/numbers.ts';
  import { cmstQueryOf } from '../../../engine/words/views.ts';
  import type { CmstInfo, CmstPage } from '../../../preload/contract.ts';
  import ConfidenceThreshold from '../../components/ConfidenceThreshold.svelte';
  import ExpectedFalse from '../../components/ExpectedFalse.svelte';
  import ResultFrame from '../../components/ResultFrame.svelte';
  import RowTable from '../../components/RowTable.svelte';
  import NetworkCanvas from '../../plots/NetworkCanvas.svelte';
  import type { NetworkEvents } from '../../plots/networkDrawing.ts';
  import FigureTools from '../../components/FigureTools.svelte';
  import OverlayTools from '../../components/OverlayTools.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { FigureState } from '../../state/figure.svelte.ts';
  import { Statuses } from '../../state/statuses.svelte.ts';
  import ValidationView from '../validation/ValidationView.svelte';
  import { keptView, ROWS_A_PAGE } from '../../state/mapping.svelte.ts';
  import { Remote } from '../../state/remote.svelte.ts';
  import FindAndPage from './FindAndPage.svelte';
  import CmstPanel from './CmstPanel.svelte';

  const { info }: { info: CmstInfo } = $props();
  type Pair = CmstPage['rows'][number];
  type Regulator = CmstInfo['summary']['regulators'][number];
  const TABS = ['Network', 'Regulators', 'Validation', 'Settings and methods'];
  const { view, saving } = untrack(() => keptView(info, TABS));
  const { counts, regulators, unit, pairs } = $derived(info.summary);
  const selected = $derived(view.selected ?? (pairs === 1 ? 0 : null));
  const page = new Remote('cmstPage', () => [
    info.id,
    {
      ...cmstQueryOf(view),
      selected,
      start: view.page * ROWS_A_PAGE,
      count: ROWS_A_PAGE,
    },
  ]);
  const network = $derived(page.value?.network);
  const figure = untrack(() => new FigureState(info, view));
  const statuses = new Statuses(
    () => figure,
    () => page.value?.rows ?? [],
  );
  const remark = $derived(
    network && network.shown < network.matching
      ? `Drawing ${formatCount(network.shown)} of ${counted(network.matching, 'pair')}.${view.whole ? '' : ' Double-click a trait for more.'}`
      : '',
  );
  const events: NetworkEvents = {
    selectPair: (pair) => (view.selected = pair),
    selectTrait: () => undefined,
    expand: (trait) => view.expanded.push(trait),
  };
  const judged = untrack(() => info.summary.judgedPairs > 0);
  const PAIR_COLUMNS = [
    { title: 'Source', text: (row: Pair) => row.source },
    { title: 'Target', text: (row: Pair) => row.target },
    { title: 'Call', text: (row: Pair) => CALL_WORDS[row.call].label },
    ...(judged
      ? [
          {
            title: 'Confidence',
            width: '96px',
            number: true,
            text: (row: Pair) => formatConfidence(row.arrowConfidence),
          },
        ]
      : []),
    {
      title: 'Anchor',
      width: '136px',
      text: ({ chr, pos }: Pair) => (chr === null ? '' : describeLocus(chr, pos!, unit)),
    },
    { title: 'r', width: '66px', number: true, text: (row: Pair) => formatDecimal(row.r) },
    { title: 'p', width: '84px', number: true, text: (row: Pair) => formatP(row.log10p) },
  ];
  const REGULATOR_COLUMNS = [
    { title: 'Regulator', text: (row: Regulator) => row.name },
    { title: 'Anchored at its gene', text: (row: Regulator) => (row.local ? 'Yes' : '') },
    { title: 'Targets tested', number: true, text: (row: Regulator) => formatCount(row.targets) },
    { title: 'Called causal', number: true, text: (row: Regulator) => formatCount(row.causal) },
  ];

  function showCall(call: Call, shown: boolean): void {
    view.calls = CALLS.filter((other) => (other === call ? shown : view.calls.includes(other)));
    view.page = 0;
  }

  $effect(() => {
    app.shown = page.value
      ? { options: { calls: $state.snapshot(cmstQueryOf(view)) }, pairs: page.value.total, stored: pairs }
      : null;
    return () => (app.shown = null);
  });
</script>

<ResultFrame {info} tabs={TABS} bind:tab={view.tab} unsaved={saving.problems.length > 0}>
  {#snippet filters()}
    <div class="row calls small" role="group" aria-label="Calls to show">
      {#each CALLS as call (call)}
        <label class="row" title={CALL_WORDS[call].meaning}>
          <input type="checkbox" bind:checked={() => view.calls.includes(call), (shown) => showCall(call, shown)} />
          {CALL_WORDS[call].label} <span class="soft">{formatCount(counts[call])}</span>
        </label>
      {/each}
      {#if view.tab === 'Network'}<span class="row tools">
          {#if judged}<ConfidenceThreshold {view} />{/if}
          <OverlayTools {figure} /><FigureTools {figure} {network} />
        </span>{/if}
    </div>
  {/snippet}
  {#if view.tab === 'Validation'}
    <ValidationView {figure} where={info.settings.where} onnetwork={() => (view.tab = 'Network')} />
  {:else if view.tab === 'Regulators'}
    <RowTable
      label="Regulators"
      rows={regulators}
      columns={REGULATOR_COLUMNS}
      onpick={({ name }) => Object.assign(view, { tab: 'Network', search: name, page: 0 })}
    />
  {:else}
    <section aria-label="Network">
      <NetworkCanvas {network} asked={page} {figure} {remark} pair={selected} {events}>
        {#snippet empty()}No pair has the calls that are ticked. Tick another above to see its pairs.{/snippet}
      </NetworkCanvas>
    </section>
    <RowTable
      label="Pairs"
      rows={page.value?.rows ?? []}
      columns={[
        ...PAIR_COLUMNS.filter(({ title }) => !figure.overlay || title !== 'Anchor'),
        ...(figure.overlay
          ? [{ title: 'Validation', width: '140px', text: ({ pair }: Pair) => statuses.text(pair) }]
          : []),
      ]}
      chosen={({ pair }) => pair === selected}
      onpick={({ pair }) => (view.selected = pair)}
    >
      {#snippet footer()}
        <FindAndPage bind:search={view.search} bind:page={view.page} total={page.value?.total ?? 0}>
          <ExpectedFalse
            expectation={page.value?.expectation}
            onlyArrows={view.calls.every((call) => call === 'causal' || call === 'reactive')}
          />
        </FindAndPage>
      {/snippet}
    </RowTable>
  {/if}
</ResultFrame>
{#if view.tab !== 'Validation'}<CmstPanel {info} pair={selected} />{/if}

<style>
  .calls {
    flex-wrap: wrap;
    gap: 4px 16px;
  }
  section {
    display: flex;
    flex: 1.6;
    flex-direction: column;
    min-height: 0;
  }
  .tools {
    margin-left: auto;
    font-size: 13.5px;
  }
</style>

<script lang="ts" module>
  export const EDGE_TABS = ['Edit anchors', 'All models', 'See the data', 'Try to break it'] as const;
  export type EdgeTab = (typeof EDGE_TABS)[number];
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { isArrow } from '../../../engine/words/verdicts.ts';
  import type { EdgeEvidence, ResultInfo } from '../../../preload/contract.ts';
  import Dialog from '../../components/Dialog.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import { AnchorEditing } from '../../state/anchorEditing.svelte.ts';
  import { app } from '../../state/app.svelte.ts';
  import AnchorEditor from './AnchorEditor.svelte';
  import DataTab from './DataTab.svelte';
  import ModelsTab from './ModelsTab.svelte';
  import StressTab from './StressTab.svelte';

  interface Props {
    info: ResultInfo;
    pair: number;
    evidence: EdgeEvidence;
    tab: EdgeTab;
    onclose: () => void;
  }
  let { info, pair, evidence, tab = $bindable(), onclose }: Props = $props();
  const editing = untrack(() => new AnchorEditing(info, pair, evidence));
  const tabs = $derived(evidence.source.cpaModels.length > 0 ? EDGE_TABS : EDGE_TABS.slice(0, 1));
</script>

<Dialog
  title="{evidence.names.source} {isArrow(evidence.verdict) ? '→' : '–'} {evidence.names.target}"
  width={1180}
  height={800}
  {onclose}
>
  {#snippet header()}<Tabs label="Evidence" {tabs} bind:current={tab} />{/snippet}
  {#if tab === 'Edit anchors'}
    <AnchorEditor {editing} />
  {:else if tab === 'All models'}
    <ModelsTab {evidence} />
  {:else if tab === 'See the data'}
    <DataTab id={info.id} {pair} {evidence} />
  {:else}
    <StressTab id={info.id} {pair} {evidence} />
  {/if}
  {#snippet actions()}
    {#if editing.changed}
      <p class="grow soft small">
        {tab === 'Edit anchors'
          ? 'Trying anchors until an arrow appears is a form of multiple testing. Prefer those you had reason to choose.'
          : 'This tab shows the stored anchors, not your edit.'}
      </p>
      <button onclick={() => editing.reset()}>Undo my changes</button>
    {/if}
    <button onclick={onclose}>Close</button>
    {#if tab === 'Edit anchors'}
      <button
        class="primary"
        title={app.analysis?.outOfDate
          ? 'The data have changed since this analysis ran. Run it again, and edit that.'
          : undefined}
        disabled={!editing.changed || !app.canChange || app.analysis?.outOfDate || editing.rescored.problems.length > 0}
        onclick={() => {
          void app.runAnalysis('orient', editing.request());
          onclose();
        }}
      >
        Keep as a new analysis
      </button>
    {/if}
  {/snippet}
</Dialog>

<!-- The right-hand panel: the selected edge, else the selected trait, else how to begin. -->
<script lang="ts">
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { counted } from '../../engine/words/numbers.ts';
  import RobustnessPlot from '../plots/RobustnessPlot.svelte';
  import { Remote } from '../state/remote.svelte.ts';
  import type { Result } from '../state/result.svelte.ts';
  import EdgeDialog, { EDGE_TABS, type EdgeTab } from '../views/edge/EdgeDialog.svelte';
  import AnalysisNotes from './AnalysisNotes.svelte';
  import AnchorList from './AnchorList.svelte';
  import EvidencePanel from './EvidencePanel.svelte';
  import MethodsCompared from './MethodsCompared.svelte';
  import Notes from './Notes.svelte';
  import ProblemList from './ProblemList.svelte';
  import SidePanel from './SidePanel.svelte';

  const { result }: { result: Result } = $props();
  const { view, info, evidence } = $derived(result);
  const hidden = $derived(
    result.network.value?.nodes.find(({ trait }) => trait === view.selectedTrait)?.hiddenEdges ?? 0,
  );
  const onceShown = (): [number, number] | null =>
    view.selectedPair === null || view.selectedPair !== result.shownPair ? null : [info.id, view.selectedPair];
  const robustness = new Remote('robustness', onceShown);
  const compared = new Remote('compareMethods', onceShown);
  let tab = $state<EdgeTab>();
</script>

<SidePanel label="Evidence" busy={evidence.loading}>
  <ProblemList problems={evidence.problems} />
  {#if evidence.value}
    {const edge = $derived(evidence.value)}
    <EvidencePanel evidence={edge}>
      <div class="actions">
        {#each edge.source.cpaModels.length > 0 ? EDGE_TABS : EDGE_TABS.slice(0, 1) as name (name)}
          <button disabled={evidence.loading} onclick={() => (tab = name)}>{name}</button>
        {/each}
      </div>
      <Notes about={{ traits: [edge.names.source, edge.names.target] }} />
    </EvidencePanel>
    {#if edge.source.anchors.length + edge.target.anchors.length > 0}
      <section class="stack">
        <h3 class="caption"><span class="term" title={GLOSSARY.anchor}>Anchors</span></h3>
        {#each ['source', 'target'] as const as side (side)}
          <div>
            <p class="owner clip">{edge.names[side]}</p>
            <AnchorList evidence={edge} {side} />
          </div>
        {/each}
      </section>
    {/if}
    {#if compared.value && !compared.loading}<MethodsCompared agreement={compared.value} />{/if}
    {#if robustness.value && edge.ocaModels.length > 0}
      <section>
        <h3 class="caption">With other markers</h3>
        <RobustnessPlot steps={robustness.value} score="oca" height={115} />
      </section>
    {/if}
    {#if tab && view.selectedPair !== null}
      <EdgeDialog {info} pair={view.selectedPair} evidence={edge} bind:tab onclose={() => (tab = undefined)} />
    {/if}
  {:else if view.selectedTrait !== null}
    {const trait = $derived(view.selectedTrait)}
    <div class="stack">
      <h2>{info.traits[trait]}</h2>
      <p>
        {counted(result.page.value?.total ?? 0, 'edge')} with the verdicts and threshold you have chosen{hidden > 0
          ? `, ${counted(hidden, 'of which is', 'of which are')} not drawn`
          : ''}.
      </p>
      <div class="row">
        <button disabled={hidden === 0} onclick={() => result.expand(trait)}>Draw more</button>
        <button onclick={() => result.centreOn(trait)}>Only this trait</button>
      </div>
    </div>
    <Notes about={{ traits: [info.traits[trait]] }} />
  {:else if !evidence.loading}
    <div class="stack">
      <h2>Why this arrow?</h2>
      <p class="soft">Click an edge, or a row of the table, to see its verdict in words and the evidence for it.</p>
      <p class="soft">Click a trait to list its edges. Double-click it to draw more of them.</p>
    </div>
    <AnalysisNotes notes={info.summary.notes} />
  {/if}
</SidePanel>

<style>
  .actions {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 6px;
  }
  .owner {
    font-size: 12.5px;
    font-weight: 600;
  }
</style>

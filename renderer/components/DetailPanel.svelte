<!-- The right-hand panel: the selected edge, else the selected trait, else how to begin. -->
<script lang="ts">
  import { counted } from '../../engine/words/numbers.ts';
  import type { Result } from '../state/result.svelte.ts';
  import ModelsDialog from '../views/ModelsDialog.svelte';
  import EvidencePanel from './EvidencePanel.svelte';
  import ProblemList from './ProblemList.svelte';

  const { result }: { result: Result } = $props();
  const { view, info, evidence } = $derived(result);
  const hidden = $derived(
    result.network.value?.nodes.find(({ trait }) => trait === view.selectedTrait)?.hiddenEdges ?? 0,
  );
  let showingModels = $state(false);
</script>

<aside aria-label="Evidence" aria-busy={evidence.loading}>
  <ProblemList problems={evidence.problems} />
  {#if evidence.value}
    <EvidencePanel evidence={evidence.value} />
    {#if evidence.value.source.cpaModels.length > 0}
      <div class="row"><button onclick={() => (showingModels = true)}>All models</button></div>
    {/if}
    {#if showingModels}<ModelsDialog evidence={evidence.value} onclose={() => (showingModels = false)} />{/if}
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
  {:else if !evidence.loading}
    <div class="stack">
      <h2>Why this arrow?</h2>
      <p class="soft">Click an edge, or a row of the table, to see its verdict in words and the evidence for it.</p>
      <p class="soft">Click a trait to list its edges. Double-click it to draw more of them.</p>
    </div>
    {#if info.summary.notes.length > 0}
      <div class="stack">
        <h3 class="caption">Notes on this analysis</h3>
        <ul class="notes small">
          {#each info.summary.notes as note (note)}<li>{note}</li>{/each}
        </ul>
      </div>
    {/if}
  {/if}
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 20px;
    width: clamp(290px, 25vw, 380px);
    padding: 18px 16px;
    overflow-y: auto;
    border-left: 1px solid var(--line);
  }
  h2 {
    font-size: 18px;
    overflow-wrap: anywhere;
  }
</style>

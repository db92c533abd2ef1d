<script lang="ts">
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { formatDecimal } from '../../engine/words/numbers.ts';
  import type { EdgeEvidence } from '../../preload/contract.ts';
  import Dialog from '../components/Dialog.svelte';
  import FitTable from '../components/FitTable.svelte';

  const { evidence, onclose }: { evidence: EdgeEvidence; onclose: () => void } = $props();
  const { names, explanation } = $derived(evidence);
</script>

<Dialog title="All models for {names.source} and {names.target}" width={980} {onclose}>
  {#if evidence.ocaModels.length > 0}
    <section class="stack">
      <h3 class="caption">With both traits' anchors (OCA)</h3>
      <FitTable label="OCA models" models={evidence.ocaModels} names={explanation.ocaModels} />
    </section>
  {/if}
  {#each ['source', 'target'] as const as side (side)}
    {#if evidence[side].cpaModels.length > 0}
      <section class="stack">
        <h3 class="caption">With the anchors of {names[side]} alone (CPA)</h3>
        <FitTable
          label="CPA models of {names[side]}"
          models={evidence[side].cpaModels}
          names={explanation.cpaModels[side]}
        />
        <p class="small">
          <span class="term" title={GLOSSARY.singleMarker}>Single-marker scores</span>:
          {evidence[side].anchors
            .map(({ marker, singleMarker }) => `${evidence.markers[marker].name} ${formatDecimal(singleMarker)}`)
            .join(', ')}
        </p>
      </section>
    {/if}
  {/each}
  {#snippet actions()}<button onclick={onclose}>Close</button>{/snippet}
</Dialog>

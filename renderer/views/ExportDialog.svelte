<script lang="ts">
  import { counted } from '../../engine/words/numbers.ts';
  import type { AnalysisEntry } from '../../preload/contract.ts';
  import Dialog from '../components/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';

  const { analysis, onclose }: { analysis: AnalysisEntry; onclose: () => void } = $props();
  /** Past this a workbook is slow to write and to open, so the table's rows are the better default. */
  const COMFORTABLE_PAIRS = 50_000;
  let format = $state<'xlsx' | 'csv'>('xlsx');
  let originalScores = $state(false);
  let everything = $state((app.shown?.stored ?? 0) <= COMFORTABLE_PAIRS);
</script>

<Dialog title="Export “{analysis.title}”" {onclose}>
  <div class="field" role="radiogroup" aria-label="Format">
    <span>Format</span>
    <label class="row">
      <input type="radio" value="xlsx" bind:group={format} /> Excel workbook, with every figure, the settings and a glossary
    </label>
    <label class="row">
      <input type="radio" value="csv" bind:group={format} /> CSV, in full precision, for R or Python
    </label>
  </div>
  {#if app.shown}
    <div class="field" role="radiogroup" aria-label="Rows">
      <span>Rows</span>
      <label class="row">
        <input type="radio" value={true} bind:group={everything} /> All {counted(app.shown.stored, 'pair')}, in both
        directions
      </label>
      <label class="row">
        <input type="radio" value={false} bind:group={everything} /> The {counted(app.shown.pairs, 'pair')} now in the table
      </label>
    </div>
    {#if format === 'xlsx' && (everything ? app.shown.stored : app.shown.pairs) > 2 * COMFORTABLE_PAIRS}
      <p class="soft small">A workbook this large is slow to write and to open. CSV is much quicker.</p>
    {/if}
  {/if}
  {#if analysis.kind === 'orient'}
    <label class="row">
      <input type="checkbox" bind:checked={originalScores} /> Add the original NEO's LEO.I, LEO.O, BLV and ZEO
    </label>
  {/if}
  {#snippet actions()}
    <button onclick={onclose}>Cancel</button>
    <button
      class="primary"
      onclick={() =>
        app.exportAnalysis(analysis.id, format, { filter: everything ? undefined : app.shown?.filter, originalScores })}
    >
      Export…
    </button>
  {/snippet}
</Dialog>

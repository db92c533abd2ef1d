<script lang="ts">
  import { counted } from '../../engine/words/numbers.ts';
  import type { AnalysisEntry, ExportFormat } from '../../preload/contract.ts';
  import Dialog from '../components/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';

  const { analysis, onclose }: { analysis: AnalysisEntry; onclose: () => void } = $props();
  /** Past this a workbook is slow to write and to open, so the table's rows are the better default. */
  const COMFORTABLE_PAIRS = 50_000;
  let format = $state<ExportFormat>('xlsx');
  const FORMATS = {
    xlsx: 'Excel workbook, with the models, anchors, validations, samples and settings',
    csv: 'CSV, in full precision, for R or Python',
    graphml: 'GraphML, for Cytoscape',
    txt: 'Methods paragraph and figure legend, as text',
  };
  const formats = $derived(Object.entries(FORMATS).filter(([name]) => name !== 'graphml' || analysis.kind !== 'scan'));
  let originalScores = $state(false);
  let notes = $state(false);
  let everything = $state((app.shown?.stored ?? 0) <= COMFORTABLE_PAIRS);
</script>

<Dialog title="Export “{analysis.title}”" width={600} {onclose}>
  <div class="field" role="radiogroup" aria-label="Format">
    <span>Format</span>
    {#each formats as [value, text] (value)}<label class="row">
        <input type="radio" {value} bind:group={format} />
        {text}
      </label>{/each}
    {#if analysis.kind !== 'scan'}<p class="soft small">
        For a picture, use Figure above the network, or point at any plot.
      </p>{/if}
  </div>
  {#if app.shown && format !== 'txt'}
    <div class="field" role="radiogroup" aria-label="Rows">
      <span>Rows</span>
      <label class="row">
        <input type="radio" value={true} bind:group={everything} /> All {format === 'graphml'
          ? 'the arrows'
          : counted(app.shown.stored, 'stored pair')}
      </label>
      <label class="row">
        <input type="radio" value={false} bind:group={everything} /> The {counted(app.shown.pairs, 'pair')} now in the table
      </label>
    </div>
    {#if format === 'xlsx' && (everything ? app.shown.stored : app.shown.pairs) > 2 * COMFORTABLE_PAIRS}
      <p class="soft small">A workbook this large is slow to write and to open. CSV is much quicker.</p>
    {/if}
  {/if}
  {#if analysis.kind === 'orient' && format !== 'txt'}
    <label class="row">
      <input type="checkbox" bind:checked={originalScores} /> Add the original NEO's LEO.I, LEO.O, BLV and ZEO
    </label>
  {/if}
  {#if format === 'xlsx' && app.project!.notes.length > 0}
    <label class="row"><input type="checkbox" bind:checked={notes} /> Add the notes</label>
  {/if}
  {#snippet actions()}
    <button onclick={onclose}>Cancel</button>
    <button
      class="primary"
      onclick={() =>
        app.exportAnalysis(analysis.id, format, {
          ...(!everything && format !== 'txt' && app.shown?.options),
          originalScores,
          notes,
        })}
    >
      Export…
    </button>
  {/snippet}
</Dialog>

<script lang="ts">
  import type { AnalysisEntry } from '../../../preload/contract.ts';
  import Dialog from '../../components/Dialog.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { call } from '../../state/bridge.ts';

  const { analysis, onclose }: { analysis: AnalysisEntry; onclose: () => void } = $props();
  let title = $derived(analysis.title);

  function onsubmit(event: Event): void {
    event.preventDefault();
    void app.change(() => call('renameAnalysis', analysis.id, title).then(onclose));
  }
</script>

<Dialog title="Rename this analysis" {onclose}>
  <form id="rename" {onsubmit}>
    <label class="field">
      <span>Name</span>
      <input required maxlength="200" bind:value={title} onfocus={({ currentTarget }) => currentTarget.select()} />
    </label>
  </form>
  {#snippet actions()}
    <button onclick={onclose}>Cancel</button>
    <button class="primary" form="rename" disabled={!title.trim()}>Rename</button>
  {/snippet}
</Dialog>

<script lang="ts">
  import { untrack } from 'svelte';
  import { findingsOf } from '../../../engine/words/checks.ts';
  import { counted, listed } from '../../../engine/words/numbers.ts';
  import Dialog from '../../components/Dialog.svelte';
  import { app } from '../../state/app.svelte.ts';

  const { samples }: { samples: string[] } = $props();
  const found = (sample: string): string => findingsOf(app.checks?.results, 'sample', sample).join(' ').slice(0, 1000);
  const allFlagged = $derived(samples.length > 1 && samples.every(found));
  let reason = $state(untrack(() => (samples.length === 1 ? found(samples[0]) : '')));
  const onclose = (): void => void (app.excluding = null);

  function exclude(): void {
    void app.excludeSamples(samples.map((sample) => ({ sample, reason: reason.trim() || found(sample) })));
    onclose();
  }
</script>

<Dialog title="Exclude {samples.length === 1 ? samples[0] : counted(samples.length, 'sample')}?" {onclose}>
  <p>
    {samples.length === 1 ? 'It' : listed(samples, 8)} will be left out of new analyses, and earlier ones will be marked out
    of date. No data are deleted, and you can undo this at any time.
  </p>
  <label class="field">
    <span>Reason</span>
    <textarea
      rows="3"
      maxlength="1000"
      placeholder={allFlagged ? 'What the checks found, for each' : 'Kept with the project, for your Methods'}
      bind:value={reason}></textarea>
  </label>
  {#snippet actions()}
    <button onclick={onclose}>Cancel</button>
    <button class="primary" disabled={!reason.trim() && !allFlagged} onclick={exclude}>Exclude</button>
  {/snippet}
</Dialog>

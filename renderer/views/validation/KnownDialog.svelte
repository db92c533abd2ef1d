<script lang="ts">
  import type { ValidationRequest, Validations } from '../../../preload/contract.ts';
  import Dialog from '../../components/Dialog.svelte';
  import NamePicker from '../../components/NamePicker.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { call } from '../../state/bridge.ts';

  interface Props {
    sets: Validations['knownSets'];
    onrun: (request: ValidationRequest) => void;
    onclose: () => void;
  }
  const { sets, onrun, onclose }: Props = $props();
  let regulator = $state<string[]>([]);

  async function choose(): Promise<void> {
    const known = await call('choosePath', 'file');
    if (known) onrun({ known, regulator: regulator.at(0) });
  }
</script>

<Dialog title="Compare with known relationships" width={580} {onclose}>
  <ul class="notes">
    <li>
      A table with columns <strong>regulator</strong> and <strong>target</strong>. A blank target means that it was
      knocked out with no effect.
    </li>
    <li>A SIF file of edges, or a GMT file of signatures or gene sets.</li>
    <li>A list of one regulator's targets. Name that regulator below.</li>
  </ul>
  <div><NamePicker label="Regulator, for a list" single bind:names={regulator} /></div>
  {#if sets.length > 0}
    <div class="field">
      <span>Or use what this project already holds</span>
      {#each sets as { id, name } (id)}<button class="link clip" onclick={() => onrun({ knownSet: id })}>
          {name}
        </button>{/each}
    </div>
  {/if}
  {#snippet actions()}
    <button onclick={onclose}>Cancel</button>
    <button class="primary" onclick={() => app.attempt(choose)}>Choose a file…</button>
  {/snippet}
</Dialog>

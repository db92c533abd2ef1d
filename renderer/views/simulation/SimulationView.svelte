<script lang="ts">
  import { DESIGN_WORDS, DESIGNS } from '../../../engine/words/simulation.ts';
  import { app } from '../../state/app.svelte.ts';
  import { call } from '../../state/bridge.ts';
  import { simulating } from '../../state/simulation.svelte.ts';
  import SimulationForm from './SimulationForm.svelte';
  import SimulationResults from './SimulationResults.svelte';

  const canLend = $derived((app.project?.overview.markers ?? 0) > 0);
  const busy = $derived(simulating.running || app.busy);

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const request = simulating.request(canLend);
    if (event.submitter?.hasAttribute('data-project')) return app.openSimulation(request);
    simulating.running = true;
    await app.attempt(async () => (simulating.result = await call('simulate', request)));
    simulating.running = false;
  }

  function exportTable(): Promise<void> {
    return app.attempt(async () => {
      const path = await call('exportSimulation');
      if (path) app.say(`Exported to ${path}`);
    });
  }

  /** A field that is folded away cannot show what is wrong with it. */
  function unfold({ target }: Event): void {
    (target as Element).closest('details')?.setAttribute('open', '');
  }
</script>

<header class="row">
  <button onclick={() => (app.simulating = false)}>← {app.project ? 'Back to the project' : 'Back'}</button>
  <h1>Simulations</h1>
  <p class="grow clip soft">Try the methods where the truth is known</p>
  <button disabled={!simulating.result} onclick={exportTable}>Export the table…</button>
</header>

<div class="body">
  <form aria-label="Simulation" {onsubmit} oninvalidcapture={unfold}>
    <div class="stack settings">
      <label class="field">
        <span>What to simulate</span>
        <select bind:value={simulating.design}>
          {#each DESIGNS as design (design)}<option value={design}>{DESIGN_WORDS[design].title}</option>{/each}
        </select>
      </label>
      <p class="soft small">{DESIGN_WORDS[simulating.design].detail}.</p>
      <SimulationForm {canLend} />
    </div>
    <div class="stack actions">
      <button class="primary" disabled={busy}>Run the study</button>
      <button
        data-project
        disabled={busy}
        title="One cross of the largest size, analysed, with the truth marked on its network"
      >
        Open one cross as a project…
      </button>
    </div>
  </form>
  <main class="stack" aria-label="Results" aria-busy={simulating.running}>
    {#if simulating.result}
      <SimulationResults simulation={simulating.result} />
    {:else}
      <p class="soft empty">
        {simulating.running
          ? 'Simulating…'
          : 'Choose a design and run it, to see how often each method finds a true arrow, and how often it is wrong.'}
      </p>
    {/if}
  </main>
</div>

<style>
  header {
    flex: none;
    gap: 12px;
    height: 48px;
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
  }
  h1 {
    font-size: 15px;
  }
  .body {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  form {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 310px;
    border-right: 1px solid var(--line);
    background: var(--panel);
  }
  .settings {
    flex: 1;
    gap: 10px;
    padding: 16px;
    overflow-y: auto;
  }
  .actions {
    padding: 12px 16px;
    border-top: 1px solid var(--line);
  }
  main {
    flex: 1;
    gap: 10px;
    min-width: 0;
    padding: 16px 24px;
    overflow-y: auto;
  }
  main[aria-busy='true'] {
    opacity: 0.55;
  }
  .empty {
    max-width: 380px;
    margin: auto;
    text-align: center;
  }
</style>

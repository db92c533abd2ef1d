<script lang="ts">
  import Dialog from './components/Dialog.svelte';
  import ProblemList from './components/ProblemList.svelte';
  import StatusBar from './components/StatusBar.svelte';
  import { app } from './state/app.svelte.ts';
  import { bridge } from './state/bridge.ts';
  import FigureDialog from './views/FigureDialog.svelte';
  import ImportView from './views/import/ImportView.svelte';
  import ProjectView from './views/ProjectView.svelte';
  import SimulationView from './views/simulation/SimulationView.svelte';
  import Welcome from './views/Welcome.svelte';

  let dragging = $state(false);

  function over(event: DragEvent): void {
    event.preventDefault();
    dragging = event.dataTransfer?.types.includes('Files') ?? false;
  }

  function drop(event: DragEvent): void {
    event.preventDefault();
    dragging = false;
    app.receive([...(event.dataTransfer?.files ?? [])].map((file) => bridge.pathOf(file)));
  }
</script>

<svelte:head><title>{app.project ? `${app.project.name} – Lodestone` : 'Lodestone'}</title></svelte:head>
<svelte:window ondragover={over} ondragleave={() => (dragging = false)} ondrop={drop} />

{#if app.importing}
  <ImportView bind:files={app.importing} />
{:else if app.simulating}
  <SimulationView />
{:else if app.project}
  {#key app.opened}<ProjectView project={app.project} />{/key}
{:else}
  <Welcome />
{/if}
<StatusBar />

{#if dragging}<div class="drop">Drop the files to import them</div>{/if}

{#if app.figure}<FigureDialog {...app.figure} />{/if}

{#if app.problems.length > 0}
  <Dialog title="That did not work" onclose={() => (app.problems = [])}>
    <ProblemList problems={app.problems} />
    {#snippet actions()}
      <button class="primary" onclick={() => (app.problems = [])}>OK</button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .drop {
    position: fixed;
    inset: 12px;
    z-index: 10;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 14px;
    background: color-mix(in srgb, var(--chosen) 88%, transparent);
    color: var(--accent);
    font-size: 20px;
    font-weight: 600;
    pointer-events: none;
  }
</style>

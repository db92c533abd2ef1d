<script lang="ts">
  import { untrack } from 'svelte';
  import { CROSS_WORDS } from '../../engine/words/glossary.ts';
  import { counted } from '../../engine/words/numbers.ts';
  import { problemsOf } from '../../engine/words/userError.ts';
  import type { ProjectInfo } from '../../preload/contract.ts';
  import Dialog from '../components/Dialog.svelte';
  import ProblemList from '../components/ProblemList.svelte';
  import Sidebar from '../components/Sidebar.svelte';
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';
  import { Question } from '../state/question.svelte.ts';
  import ChecksView from './data/ChecksView.svelte';
  import DataView from './data/DataView.svelte';
  import ExcludeDialog from './data/ExcludeDialog.svelte';
  import ExportDialog from './ExportDialog.svelte';
  import CmstView from './mapping/CmstView.svelte';
  import ScanView from './mapping/ScanView.svelte';
  import ModulesDialog from './ModulesDialog.svelte';
  import NewAnalysis from './NewAnalysis.svelte';
  import ResultView from './ResultView.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const { cross, usableSamples, markers, traits } = $derived(project.overview);
  // Kept between openings of the dialog, so that a variation on the last analysis is a small change.
  let question = $state(new Question(untrack(() => project.overview)));
  const oriented = $derived(app.analysis?.kind === 'orient');
  const close = (): void => void (app.dialog = null);
  // Someone who only opens a result should not have to share the processor with the checks.
  const wantsChecks = $derived(typeof app.place === 'string' || app.dialog === 'new-analysis');
  $effect(() => {
    if (wantsChecks) void untrack(() => app.runChecks());
  });
</script>

<header class="row">
  <h1 class="clip">{project.name}</h1>
  <p class="grow clip soft">
    {CROSS_WORDS[cross]} · {counted(usableSamples, 'sample')} with genotypes and traits · {counted(markers, 'marker')} · {counted(
      traits,
      'trait',
    )}
  </p>
  <button disabled={!app.analysis} onclick={() => (app.dialog = 'export')}>Export…</button>
  <button
    class="primary"
    disabled={!app.canAnalyse}
    title={app.canAnalyse ? undefined : 'First add genotypes and at least two traits'}
    onclick={() => (app.dialog = 'new-analysis')}
  >
    + New analysis
  </button>
</header>

<div class="body">
  <Sidebar {project} />
  {#key app.place}
    {#if app.place === 'checks'}
      <ChecksView {project} />
    {:else if typeof app.place === 'string'}
      {#key traits}<DataView {project} of={app.place} />{/key}
    {:else}
      {#await call(oriented ? 'result' : 'mappingInfo', app.place) then info}
        {#if !('kind' in info)}<ResultView {info} />{:else if info.kind === 'scan'}<ScanView {info} />{:else}<CmstView
            {info}
          />{/if}
      {:catch error}
        <main><ProblemList problems={problemsOf(error)} /></main>
      {/await}
    {/if}
  {/key}
</div>

{#if app.excluding}
  <ExcludeDialog samples={app.excluding} />
{:else if app.dialog === 'new-analysis'}
  <NewAnalysis overview={project.overview} bind:question onclose={close} />
{:else if app.dialog === 'modules'}
  <ModulesDialog overview={project.overview} onclose={close} />
{:else if app.dialog === 'export' && app.analysis}
  <ExportDialog analysis={app.analysis} onclose={close} />
{:else if app.dialog === 'delete' && app.analysis}
  {const { id, title } = $derived(app.analysis)}
  <Dialog title="Delete this analysis?" onclose={close}>
    <p>“{title}” and its results will be removed from the project. The data stay.</p>
    {#snippet actions()}
      <button onclick={close}>Keep it</button>
      <button class="primary" onclick={() => app.deleteAnalysis(id)}>Delete</button>
    {/snippet}
  </Dialog>
{/if}

<style>
  header {
    flex: none;
    gap: 12px;
    height: 48px;
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
  }
  h1 {
    max-width: 30%;
    font-size: 15px;
  }
  .body {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  main {
    padding: 16px;
  }
</style>

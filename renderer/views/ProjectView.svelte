<script lang="ts">
  import { untrack } from 'svelte';
  import { CROSS_WORDS } from '../../engine/words/glossary.ts';
  import { counted } from '../../engine/words/numbers.ts';
  import { problemsOf } from '../../engine/words/userError.ts';
  import type { ProjectInfo, Verification } from '../../preload/contract.ts';
  import AccessBanner from '../components/AccessBanner.svelte';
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
  import AnalysisMenu from './records/AnalysisMenu.svelte';
  import CompareDialog from './records/CompareDialog.svelte';
  import CopyDialog from './records/CopyDialog.svelte';
  import HistoryView from './records/HistoryView.svelte';
  import NotesView from './records/NotesView.svelte';
  import VerifyDialog from './records/VerifyDialog.svelte';
  import ResultView from './ResultView.svelte';

  const { project }: { project: ProjectInfo } = $props();
  const { cross, usableSamples, markers, traits } = $derived(project.overview);
  // Kept between openings of the dialog, so that a variation on the last analysis is a small change.
  let question = $state(new Question(untrack(() => project.overview)));
  const oriented = $derived(app.analysis?.kind === 'orient');
  // A new name must reach the figures too.
  const shown = $derived(`${app.place} ${app.analysis?.title}`);
  let verified = $state.raw<{ title: string; found: Verification }>();
  const close = (): void => void (app.dialog = null);
  // Someone who only opens a result should not have to share the processor with the checks.
  const wantsChecks = $derived(
    /^(samples|markers|traits|checks)$/.test(String(app.place)) || app.dialog === 'new-analysis',
  );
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
  {#if app.analysis}
    <AnalysisMenu analysis={app.analysis} onverified={(title, found) => (verified = { title, found })} />
    <button onclick={() => (app.dialog = 'export')}>Export…</button>
  {/if}
  <button onclick={() => (app.dialog = 'copy')}>Send a copy…</button>
  <button
    class="primary"
    disabled={!app.canAnalyse || !app.canChange}
    title={app.canAnalyse ? undefined : 'First add genotypes and at least two traits'}
    onclick={() => (app.dialog = 'new-analysis')}
  >
    + New analysis
  </button>
  <button aria-label="Manual" title="Manual (F1)" onclick={() => call('openManual', '')}>?</button>
</header>
<AccessBanner {project} />

<div class="body">
  <Sidebar {project} />
  {#key shown}
    {#if app.place === 'checks'}
      <ChecksView {project} />
    {:else if app.place === 'notes'}
      <NotesView {project} />
    {:else if app.place === 'history'}
      <HistoryView />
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
{:else if app.dialog === 'copy'}
  <CopyDialog {project} onclose={close} />
{:else if app.comparing}
  <CompareDialog bind:query={app.comparing} onclose={() => (app.comparing = null)} />
{:else if verified}
  <VerifyDialog {...verified} onclose={() => (verified = undefined)} />
{/if}

<style>
  header {
    flex: none;
    height: 48px;
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
  }
  h1 {
    max-width: 30%;
    margin-right: 4px;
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

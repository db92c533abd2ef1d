<!-- The chosen sample, marker or trait; with none chosen, what is known of the data as a whole. -->
<script lang="ts">
  import { findingsOf } from '../../../engine/words/checks.ts';
  import { counted } from '../../../engine/words/numbers.ts';
  import type { DataList, ProjectInfo } from '../../../preload/contract.ts';
  import Notes from '../../components/Notes.svelte';
  import ProblemList, { withoutFlags } from '../../components/ProblemList.svelte';
  import SidePanel from '../../components/SidePanel.svelte';
  import DistributionPlot from '../../plots/DistributionPlot.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { Remote } from '../../state/remote.svelte.ts';
  import ExcludeButton from './ExcludeButton.svelte';

  let { project, of, chosen = $bindable() }: { project: ProjectInfo; of: DataList; chosen: string | null } = $props();
  const detail = new Remote(
    'dataDetail',
    () => (chosen === null ? null : [of, chosen]),
    () => project.excluded,
  );
  const toReview = $derived(app.checks?.toReview.length ?? 0);
</script>

<SidePanel label={chosen === null ? 'About the data' : 'Details'} busy={detail.loading}>
  <ProblemList problems={detail.problems} />
  {#if detail.value}
    {const { name, facts, distributions } = $derived(detail.value)}
    <div class="row">
      <h2 class="grow">{name}</h2>
      {#if of === 'samples'}<ExcludeButton sample={name} />{/if}
      <button class="bare close" aria-label="Close the details" onclick={() => (chosen = null)}>✕</button>
    </div>
    {#each of === 'traits' ? [] : findingsOf(app.checks?.results, of === 'samples' ? 'sample' : 'marker', name) as text, i (i)}
      <p class="warning small">{text}</p>
    {/each}
    {#if of === 'traits'}<Notes about={{ traits: [name] }} />{/if}
    <dl>
      {#each facts as [label, text], i (i)}<dt class="soft">{label}</dt>
        <dd>{text}</dd>{/each}
    </dl>
    {#each distributions as distribution, i (i)}<DistributionPlot {...distribution} />{/each}
  {:else}
    {#if toReview > 0}
      <div class="stack next warning">
        <h3>{counted(toReview, 'sample needs', 'samples need')} a look</h3>
        <p>A mixed-up or mislabelled sample can make false arrows.</p>
        <button onclick={() => app.go('checks')}>See the checks</button>
      </div>
    {:else if project.analyses.length === 0}
      <div class="stack next">
        <h3>{app.canAnalyse ? 'Your data are in' : 'Something is still missing'}</h3>
        <p>
          {app.canAnalyse
            ? 'Next, ask which traits drive which.'
            : 'An analysis needs genotypes and at least two traits.'}
        </p>
        {#if app.canAnalyse}
          <button disabled={!app.canChange} onclick={() => (app.dialog = 'new-analysis')}>Ask a question…</button>
        {:else}
          <button onclick={() => app.chooseFiles()}>Add files…</button>
        {/if}
      </div>
    {/if}
    <p><button class="link" onclick={() => (app.importing = [])}>Change the cross type…</button></p>
    {#each [{ file: 'About the data', notes: project.overview.notes }, ...project.files] as { file, notes }, i (i)}
      {#if i > 0 || notes.length > 0}
        <div>
          <h3 class="clip">{file}</h3>
          <ul class="notes small">
            {#each notes as note (note)}<li>{withoutFlags(note)}</li>{/each}
          </ul>
        </div>
      {/if}
    {/each}
  {/if}
</SidePanel>

<style>
  h3 {
    font-size: 13px;
    font-weight: 600;
  }
  .next {
    align-items: flex-start;
    padding: 14px;
    border-radius: 10px;
  }
  .next:not(.warning) {
    background: var(--chosen);
  }
  .next button {
    color: var(--text);
  }
  p.warning + p.warning {
    margin-top: -12px;
  }
  .close {
    padding: 2px 8px;
    color: var(--soft);
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 3px 14px;
    overflow-wrap: anywhere;
  }
  dt {
    max-width: 150px;
  }
</style>

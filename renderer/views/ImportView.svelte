<!-- Shows how each file was read, and lets every guess be changed, before anything is stored. -->
<script lang="ts">
  import { CROSS_WORDS } from '../../engine/words/glossary.ts';
  import { formatCount } from '../../engine/words/numbers.ts';
  import type { ImportRequest } from '../../preload/contract.ts';
  import FileCard from '../components/FileCard.svelte';
  import ProblemList from '../components/ProblemList.svelte';
  import { app } from '../state/app.svelte.ts';
  import { Remote } from '../state/remote.svelte.ts';

  const { files }: { files: ImportRequest['files'] } = $props();
  const options = $state<ImportRequest['options']>({});
  const preview = new Remote('previewImport', () => [{ files, options }]);
  const overview = $derived(preview.value?.overview);
  const troubled = $derived(preview.value?.files.some(({ problems }) => problems.length > 0) ?? false);

  function codes(text: string): string[] | undefined {
    if (text.trim().toLowerCase() === 'none') return [];
    return text.trim() ? text.split(/[,;\s]+/).filter(Boolean) : undefined;
  }

  function remove(index: number): void {
    if (files.length === 1) app.importing = null;
    else files.splice(index, 1);
  }
</script>

<main>
  <div class="files" aria-busy={preview.loading} inert={preview.loading}>
    <h1>Check how your files were read</h1>
    <ProblemList problems={preview.problems} />
    {#each preview.value?.files ?? [] as file, i (i)}
      <FileCard preview={file} onchoose={(choices) => Object.assign(files[i], choices)} onremove={() => remove(i)} />
    {/each}
    {#if preview.loading && !preview.value}<p class="soft">Reading…</p>{/if}
    <button onclick={() => app.chooseFiles()}>Add more files…</button>
  </div>

  <aside aria-label="Summary">
    <div class="stack grow summary">
      <h2>{app.project ? `${app.project.name}, with these files` : 'Your new project'}</h2>
      {#if overview}
        <dl>
          <dt>Samples with genotypes and traits</dt>
          <dd>{formatCount(overview.usableSamples)}</dd>
          <dt>Markers</dt>
          <dd>{formatCount(overview.markers)}</dd>
          <dt>Traits</dt>
          <dd>{formatCount(overview.traits)}</dd>
          <dt>Missing genotypes</dt>
          <dd>{formatCount(overview.missingGenotypes)}</dd>
        </dl>
        <label class="field">
          <span>Cross type</span>
          <select bind:value={() => options.cross ?? overview.cross, (cross) => (options.cross = cross)}>
            {#each Object.entries(CROSS_WORDS) as [cross, label] (cross)}<option value={cross}>{label}</option>{/each}
          </select>
        </label>
        <ul class="notes small">
          {#each overview.notes as note (note)}<li>{note}</li>{/each}
        </ul>
      {:else if troubled}
        <p>Nothing is imported until the problems on the left are mended. After correcting a file, read it again.</p>
        <button onclick={() => preview.refresh()}>Read again</button>
      {/if}
      <details open={troubled}>
        <summary>Codes and conflicts</summary>
        <div class="stack">
          <label class="field">
            <span>Genotype codes</span>
            <input
              placeholder="Automatic, or such as AA, AB, BB"
              onchange={({ currentTarget }) => (options.genotypeCodes = codes(currentTarget.value))}
            />
          </label>
          <label class="field">
            <span>Missing-value codes</span>
            <input
              placeholder="Beyond blank and NA, such as -999"
              onchange={({ currentTarget }) => (options.missing = codes(currentTarget.value))}
            />
          </label>
          <label class="field">
            <span>Where files disagree</span>
            <select bind:value={options.onConflict}>
              <option value={undefined}>Stop and tell me</option>
              <option value="replace">Replace the earlier values</option>
              <option value="keep-both">Keep both, as separate traits</option>
            </select>
          </label>
          <label class="row">
            <input type="checkbox" bind:checked={options.joinByRow} /> Join files without ids by row order
          </label>
        </div>
      </details>
    </div>
    <div class="row actions">
      <button onclick={() => (app.importing = null)}>Cancel</button>
      <button class="primary" disabled={!overview || preview.loading || app.busy} onclick={() => app.acceptImport()}>
        {app.project ? 'Add to the project' : 'Create the project…'}
      </button>
    </div>
  </aside>
</main>

<style>
  main {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .files {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 920px);
    gap: 14px;
    align-content: start;
    justify-content: center;
    padding: 24px;
    overflow-y: auto;
  }
  .files[aria-busy='true'] {
    opacity: 0.6;
  }
  .files > button {
    justify-self: start;
  }
  h1 {
    font-size: 20px;
  }
  h2 {
    font-size: 16px;
  }
  aside {
    display: flex;
    flex-direction: column;
    width: 350px;
    border-left: 1px solid var(--line);
    background: var(--panel);
  }
  .summary {
    gap: 16px;
    padding: 28px 20px;
    overflow-y: auto;
  }
  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 4px;
  }
  dd {
    font-weight: 600;
    text-align: right;
  }
  details .stack {
    margin-top: 10px;
  }
  .actions {
    justify-content: flex-end;
    padding: 14px 20px;
    border-top: 1px solid var(--line);
  }
</style>

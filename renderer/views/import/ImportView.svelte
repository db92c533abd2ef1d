<!-- Shows how each file was read, and lets every guess be changed, before anything is stored. -->
<script lang="ts">
  import { CROSS_WORDS } from '../../../engine/words/glossary.ts';
  import { formatCount } from '../../../engine/words/numbers.ts';
  import type { ImportRequest } from '../../../preload/contract.ts';
  import FileCard from './FileCard.svelte';
  import ProblemList, { withoutFlags } from '../../components/ProblemList.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { call } from '../../state/bridge.ts';
  import { Remote } from '../../state/remote.svelte.ts';

  let { files = $bindable() }: { files: ImportRequest['files'] } = $props();
  let options = $state<ImportRequest['options']>({});
  const preview = new Remote('previewImport', () => [{ files, options }]);
  const overview = $derived(preview.value?.overview);
  const troubled = $derived(!overview && (preview.value !== undefined || preview.problems.length > 0));
  const remedies = $derived(
    [...(preview.value?.files ?? []), preview.value]
      .flatMap((own) => own?.problems ?? [])
      .map(({ remedy }) => remedy)
      .join(),
  );

  function codes(text: string): string[] | undefined {
    if (text.trim().toLowerCase() === 'none') return [];
    return text.trim() ? text.split(/[,;\s]+/).filter(Boolean) : undefined;
  }

  function remove(indices: number[]): void {
    if (files.length === indices.length) app.importing = null;
    else files = files.filter((_, i) => !indices.includes(i));
  }

  $effect(() => {
    if (preview.value) document.querySelector('main [role=alert]')?.scrollIntoView({ block: 'center' });
  });

  function cancel(): void {
    for (const { id, title } of app.jobs) if (title === 'Importing') void app.attempt(() => call('cancel', id));
    app.importing = null;
  }
</script>

{#snippet cross()}
  <label class="field">
    <span>Cross type</span>
    <select bind:value={() => options.cross ?? overview?.cross, (chosen) => (options.cross = chosen)}>
      {#each Object.entries(CROSS_WORDS) as [value, label] (value)}<option {value}>{label}</option>{/each}
    </select>
  </label>
{/snippet}

<main>
  <div class="files" aria-busy={preview.loading} inert={preview.loading}>
    <h1>{files.length > 0 ? 'Check how your files were read' : 'Change the cross type on the right, or add files'}</h1>
    <ProblemList problems={[...preview.problems, ...(preview.value?.problems ?? [])]} />
    {#each preview.value?.files ?? [] as part, i (i)}
      {#if files[part.sources[0]]}
        <FileCard
          preview={part}
          bind:file={files[part.sources[0]]}
          bind:options
          onremove={() => remove(part.sources)}
        />
      {/if}
    {/each}
    {#if preview.loading && !preview.value}<p class="soft">Reading…</p>{/if}
    <button onclick={() => app.chooseFiles()}>Add more files…</button>
  </div>

  <aside aria-label="Summary">
    <div class="stack grow summary">
      <h2>{app.project ? app.project.name + (files.length > 0 ? ', with these files' : '') : 'Your new project'}</h2>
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
        {@render cross()}
        <ul class="notes small">
          {#each overview.notes as note (note)}<li>{withoutFlags(note)}</li>{/each}
        </ul>
      {:else if troubled}
        <p>Nothing is imported until the problems on the left are mended. After correcting a file, read it again.</p>
        <button onclick={() => preview.refresh()}>Read again</button>
        {#if remedies.includes('--cross')}{@render cross()}{/if}
      {/if}
      <details
        open={/--(genotype-codes|missing|on-conflict|join-by-row|x-chromosome)/.test(remedies) ||
          Object.keys(options).some((name) => !/cross|Match|Apart/.test(name))}
      >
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
            <span>Number of the X chromosome</span>
            <input
              placeholder="Such as 20 or 23, or none"
              onchange={({ currentTarget }) => (options.xChromosome = currentTarget.value.trim() || undefined)}
            />
          </label>
          <label class="field">
            <span>Where files disagree</span>
            <select
              value={options.onConflict ?? ''}
              onchange={({ currentTarget: { value } }) =>
                (options.onConflict = (value || undefined) as typeof options.onConflict)}
            >
              <option value="">Stop and tell me</option>
              <option value="replace">Replace the earlier values</option>
              <option value="keep-both">Keep both, as separate traits</option>
            </select>
          </label>
          <label class="row">
            <input type="checkbox" onchange={({ currentTarget }) => (options.joinByRow = currentTarget.checked)} /> Join files
            without ids by row order
          </label>
        </div>
      </details>
    </div>
    <div class="row actions">
      <button onclick={cancel}>Cancel</button>
      <button class="primary" disabled={!overview || preview.loading || app.busy} onclick={() => app.acceptImport()}>
        {files.length === 0 ? 'Apply' : app.project ? 'Add to the project' : 'Create the project…'}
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

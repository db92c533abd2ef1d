<!-- How one table was read, with the means to change each guess. -->
<script lang="ts">
  import { formatCount, listed } from '../../../engine/words/numbers.ts';
  import type { FilePreview, ImportRequest, TableChoices } from '../../../preload/contract.ts';
  import ProblemList, { withoutFlags } from '../../components/ProblemList.svelte';
  import NearMatches from './NearMatches.svelte';
  import TableChoicesForm from './TableChoicesForm.svelte';

  interface Props {
    preview: FilePreview;
    file: ImportRequest['files'][number];
    options: ImportRequest['options'];
    onremove: () => void;
  }
  let { preview, file = $bindable(), options = $bindable(), onremove }: Props = $props();
  const { format, sheets = [], matching, corner, problems, notes } = $derived(preview);
  const chosenSheets = $derived(file.sheets ?? []);

  function choose(choices: TableChoices): void {
    file.parts = { ...file.parts, [preview.file]: { ...file.parts?.[preview.file], ...choices } };
  }

  function toggleSheet(name: string, on: boolean): void {
    file.sheets = [...chosenSheets.filter((other) => other !== name), ...(on ? [name] : [])];
    file.parts = Object.fromEntries(Object.entries(file.parts ?? {}).filter(([part]) => !part.endsWith(` [${name}]`)));
  }
</script>

<section class="stack" aria-label={preview.file}>
  <div class="row">
    <div class="grow">
      <h2 class="clip">{preview.file}</h2>
      {#if problems.length === 0}<p class="soft">{preview.contents}</p>{/if}
    </div>
    {#if format}<span class="format small">{format}</span>{/if}
    <button aria-label="Remove {preview.file}" onclick={onremove}>Remove</button>
  </div>
  <ProblemList {problems} />
  {#if sheets.length > 1}
    <div class="row sheets" role="group" aria-label="Sheets to import">
      <strong class="small">Sheets to import</strong>
      {#each sheets as name (name)}
        <label class="row">
          <input type="checkbox" bind:checked={() => chosenSheets.includes(name), (on) => toggleSheet(name, on)} />
          {name}
        </label>
      {/each}
    </div>
  {/if}
  {#if preview.nearMatches.length > 0}<NearMatches matches={preview.nearMatches} bind:options />{/if}
  {#if corner.length > 0}
    <table class="small">
      <thead>
        <tr>
          {#each corner[0] as cell, i (i)}<th class="clip">{cell}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each corner.slice(1) as row, i (i)}
          <tr>
            {#each row as cell, j (j)}<td class="clip">{cell}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
  {#if corner.length > 0 || problems.some(({ row }) => row)}
    <TableChoicesForm {preview} own={file.parts?.[preview.file] ?? {}} onchoose={choose} />
  {/if}
  <ul class="notes small">
    {#if matching}
      {const { samples, among, unmatched } = $derived(matching)}
      <li title={listed(unmatched, 100)}>
        {#if unmatched.length === 0}All its samples are among {among}.{:else if unmatched.length === samples}
          None of its samples is among {among}.{:else}
          {formatCount(samples - unmatched.length)} of its {formatCount(samples)} samples are among {among}, but not
          {listed(unmatched, 8)}.
        {/if}
      </li>
    {/if}
    {#each notes as note, i (i)}<li>{withoutFlags(note)}</li>{/each}
  </ul>
</section>

<style>
  section {
    padding: 14px 16px 10px;
    border: 1px solid var(--line);
    border-radius: 10px;
  }
  h2 {
    font-size: 14.5px;
  }
  .format {
    padding: 2px 9px;
    border-radius: 10px;
    background: var(--chosen);
    color: var(--accent);
    white-space: nowrap;
  }
  .sheets {
    flex-wrap: wrap;
    gap: 6px 18px;
  }
  table {
    table-layout: fixed;
  }
  th,
  td {
    position: static;
    padding: 2px 8px;
  }
</style>

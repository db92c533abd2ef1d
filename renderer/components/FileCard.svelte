<script lang="ts">
  import type { FilePreview, ImportRequest } from '../../preload/contract.ts';
  import ProblemList from './ProblemList.svelte';

  type Choices = Omit<ImportRequest['files'][number], 'path'>;
  interface Props {
    preview: FilePreview;
    onchoose: (choices: Choices) => void;
    onremove: () => void;
  }
  const { preview, onchoose, onremove }: Props = $props();
  const ROLES: Record<NonNullable<Choices['role']>, string> = {
    genotypes: 'Genotypes',
    traits: 'Traits',
    map: 'Marker map',
    'gene-positions': 'Gene positions',
  };
</script>

<section class="stack" aria-label={preview.file}>
  <div class="row">
    <div class="grow">
      <h2 class="clip">{preview.file}</h2>
      {#if preview.problems.length === 0}<p class="soft">{preview.contents}</p>{/if}
    </div>
    {#if preview.rqtl}
      <span class="soft">R/qtl cross</span>
    {:else if preview.role}
      <select
        aria-label="Holds"
        value={preview.role}
        onchange={({ currentTarget }) => onchoose({ role: currentTarget.value as Choices['role'] })}
      >
        {#each Object.entries(ROLES) as [role, label] (role)}<option value={role}>{label}</option>{/each}
      </select>
      {#if preview.role === 'genotypes' || preview.role === 'traits'}
        <select
          aria-label="Samples are in"
          value={preview.samplesIn ?? ''}
          onchange={({ currentTarget }) => onchoose({ samplesIn: currentTarget.value as Choices['samplesIn'] })}
        >
          <option value="" disabled hidden>Samples are in…</option>
          <option value="rows">Samples in rows</option>
          <option value="columns">Samples in columns</option>
        </select>
      {/if}
    {/if}
    <button aria-label="Remove {preview.file}" onclick={onremove}>Remove</button>
  </div>
  <ProblemList problems={preview.problems} />
  {#if preview.corner.length > 0}
    <table class="small">
      <thead>
        <tr>
          {#each preview.corner[0] as cell, i (i)}<th class="clip">{cell}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each preview.corner.slice(1) as row, i (i)}
          <tr>
            {#each row as cell, j (j)}<td class="clip">{cell}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
  <ul class="notes small">
    {#each preview.notes as note, i (i)}<li>{note}</li>{/each}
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
  table {
    table-layout: fixed;
  }
  th,
  td {
    position: static;
    padding: 2px 8px;
  }
</style>

<script lang="ts">
  import type { FilePreview, TableChoices } from '../../../preload/contract.ts';

  interface Props {
    preview: FilePreview;
    /** What the user has chosen so far, as opposed to what was guessed. */
    own: TableChoices;
    onchoose: (choices: TableChoices) => void;
  }
  const { preview, own, onchoose }: Props = $props();
  const { choices, columns, headings, problems } = $derived(preview);
  const ROLES = {
    genotypes: 'Genotypes',
    traits: 'Traits',
    covariates: 'Covariates',
    map: 'Marker map',
    'gene-positions': 'Gene positions',
  };
  const AXES = { rows: 'Rows', columns: 'Columns' };
  const REPLICATES = { mean: 'Take the mean', median: 'Take the median', sum: 'Add them up', first: 'Take the first' };
  const KINDS = { trait: 'Trait', group: 'Group', covariate: 'Numeric covariate', sex: 'Sex', ignore: 'Leave out' };
  const ofSamples = $derived(choices.role !== undefined && choices.role !== 'map' && choices.role !== 'gene-positions');
  const asked = (flag: string): boolean => problems.some(({ remedy }) => remedy?.includes(`--${flag}`));
</script>

{#snippet pick(label: string, name: keyof TableChoices, values: Record<string, string>, unset = 'Choose…')}
  <label class="field">
    <span>{label}</span>
    <select
      value={choices[name] ?? ''}
      onchange={({ currentTarget }) => onchoose({ [name]: currentTarget.value || undefined })}
    >
      {#if choices[name] === undefined || unset !== 'Choose…'}<option value="">{unset}</option>{/if}
      {#each Object.entries(values) as [value, text] (value)}<option {value}>{text}</option>{/each}
    </select>
  </label>
{/snippet}

<div class="fields">
  {#if choices.role}{@render pick('Holds', 'role', ROLES)}{/if}
  {#if ofSamples}
    {@render pick('Samples are in', 'samplesIn', AXES)}
    {const named = $derived(Object.fromEntries(headings.map((name) => [name, name || '(no heading)'])))}
    {@render pick(choices.samplesIn === 'columns' ? 'Names are in' : 'Sample ids are in', 'idColumn', named)}
  {/if}
  {#if choices.replicates ?? asked('replicates')}{@render pick('Replicates', 'replicates', REPLICATES)}{/if}
  {#if choices.counts === true || own.counts !== undefined || asked('counts')}{@render counts()}{/if}
</div>

{#snippet counts()}
  <label class="field">
    <span>Raw read counts?</span>
    <select
      value={asked('counts') && own.counts === undefined ? '' : String(choices.counts)}
      onchange={({ currentTarget }) => onchoose({ counts: currentTarget.value === 'true' })}
    >
      <option value="" disabled hidden>Choose…</option>
      <option value="true">Yes: filter and scale</option>
      <option value="false">No: use as they are</option>
    </select>
  </label>
{/snippet}

<details open={asked('decimal') || !choices.role || own.columns !== undefined || own.headerRow !== undefined}>
  <summary class="small">Header, decimals and columns</summary>
  <div class="fields more">
    <label class="field">
      <span>Header row</span>
      <input
        type="number"
        min="1"
        placeholder="Automatic"
        value={own.headerRow ?? choices.headerRow}
        onchange={({ currentTarget: { valueAsNumber } }) =>
          onchoose({ headerRow: valueAsNumber >= 1 ? Math.round(valueAsNumber) : undefined })}
      />
    </label>
    {@render pick('Decimal mark', 'decimal', { point: 'Point, as in 0.5', comma: 'Comma, as in 0,5' }, 'Automatic')}
    {#if choices.counts === false && own.counts === undefined && !asked('counts')}{@render counts()}{/if}
  </div>
  {#if columns.length > 0}<h3 class="caption">What each column is</h3>{/if}
  <div class="fields more">
    {#each columns as { name, kind } (name)}
      <label class="field">
        <span class="clip" title={name}>{name}</span>
        <select
          value={kind}
          onchange={({ currentTarget }) =>
            onchoose({ columns: { ...own.columns, [name]: currentTarget.value as typeof kind } })}
        >
          {#each Object.entries(KINDS) as [value, text] (value)}<option {value}>{text}</option>{/each}
        </select>
      </label>
    {/each}
  </div>
</details>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(160px, 1fr));
    gap: 8px 12px;
  }
  .fields:not(:has(label)) {
    display: none;
  }
  .field {
    min-width: 0;
  }
  h3 {
    margin-top: 12px;
  }
  .more {
    margin: 8px 0 4px;
  }
</style>

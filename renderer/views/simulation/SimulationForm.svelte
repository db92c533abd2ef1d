<!-- The settings that the chosen design has a use for. -->
<script lang="ts">
  import { CROSS_WORDS } from '../../../engine/words/glossary.ts';
  import { STRUCTURE_WORDS, STRUCTURES } from '../../../engine/words/simulation.ts';
  import { simulating } from '../../state/simulation.svelte.ts';

  const { canLend }: { canLend: boolean } = $props();
  const form = $derived(simulating.forms[simulating.design]);
  const isNetwork = $derived(simulating.design === 'network');
  const SHARE = { min: 0, step: 'any' };
  const MAIN = $derived([
    {
      key: 'heritability',
      label: 'Heritability',
      meaning: isNetwork
        ? "The share of a gene's variance that its local locus explains, on average."
        : "The share of each trait's variance that its own loci explain.",
      limits: { ...SHARE, max: 0.9 },
    },
    {
      key: 'effect',
      label: 'Effect',
      meaning: isNetwork ? "A parent's standardised effect, on average." : 'The correlation of the two traits.',
      limits: { ...SHARE, max: 0.95 },
    },
    { key: 'loci', label: 'Loci a trait', meaning: 'They share the heritability equally.', limits: { min: 1, max: 9 } },
    { key: 'traits', label: 'Genes measured', meaning: 'The traits of each network.', limits: { min: 10, max: 5000 } },
  ] as const);
  const MORE = [
    {
      key: 'replicates',
      label: 'Replicates',
      meaning: 'Crosses for each scenario and size.',
      limits: { min: 1, max: 100_000 },
    },
    { key: 'seed', label: 'Seed', meaning: 'The same seed gives the same result.', limits: { min: 0 } },
    {
      key: 'localShare',
      label: 'With a local locus',
      meaning: 'The share of genes that have one.',
      limits: { ...SHARE, max: 1 },
    },
    {
      key: 'coding',
      label: 'Coding loci',
      meaning: 'The share of local loci that also change the protein.',
      limits: { ...SHARE, max: 1 },
    },
    {
      key: 'factors',
      label: 'Hidden factors',
      meaning: 'Unrecorded influences on many genes.',
      limits: { min: 0, max: 50 },
    },
    {
      key: 'factorShare',
      label: 'Their share',
      meaning: "Of a gene's variance, on average.",
      limits: { ...SHARE, max: 0.5 },
    },
    {
      key: 'confounded',
      label: 'Confounded in twos',
      meaning: 'The share of genes that have a hidden cause in common with just one other.',
      limits: { ...SHARE, max: 1 },
    },
    {
      key: 'unmeasured',
      label: 'Not measured',
      meaning: "The share of the network's genes that are never seen.",
      limits: { ...SHARE, max: 0.8 },
    },
    {
      key: 'error',
      label: 'Measurement error',
      meaning: 'Its share of the measured variance, on average.',
      limits: { ...SHARE, max: 0.4 },
    },
  ] as const;
</script>

{#snippet numbers(fields: typeof MAIN | typeof MORE)}
  {#each fields.filter(({ key }) => key in form) as { key, label, meaning, limits } (key)}
    <label class="field">
      <span><span class="term" title={meaning}>{label}</span></span>
      <input type="number" required {...limits} bind:value={form[key]} />
    </label>
  {/each}
{/snippet}

<div class="fields">
  {@render numbers(MAIN)}
  <label class="field">
    <span>Genotypes</span>
    <select
      bind:value={
        () => (simulating.ownGenotypes && canLend ? 'own' : form.cross),
        (chosen) => {
          simulating.ownGenotypes = chosen === 'own';
          if (chosen !== 'own') form.cross = chosen;
        }
      }
    >
      {#each ['f2', 'bc'] as const as cross (cross)}<option value={cross}>{CROSS_WORDS[cross]}</option>{/each}
      {#if canLend}<option value="own">This project's</option>{/if}
    </select>
  </label>
  {#if form.structures}
    <label class="field wide">
      <span>Shape</span>
      <select bind:value={form.structures[0]}>
        {#each STRUCTURES as structure (structure)}<option value={structure}>
            {STRUCTURE_WORDS[structure]}
          </option>{/each}
      </select>
    </label>
  {/if}
  <label class="field wide">
    <span>Numbers of animals</span>
    <input
      type="text"
      required
      pattern="[\d\s,;]*\d[\d\s,;]*"
      title="Whole numbers from 30 to 5000, with commas between"
      bind:value={form.samples}
    />
  </label>
</div>
<details>
  <summary>More settings</summary>
  <div class="fields">
    {@render numbers(MORE)}
    {#if isNetwork}
      <label class="row wide"><input type="checkbox" bind:checked={form.nonLinear} /> Effects are not linear</label>
      <label class="row wide">
        <input type="checkbox" bind:checked={form.genePositions} /> Gene positions are known
      </label>
    {/if}
  </div>
</details>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 8px 10px;
  }
  details .fields {
    margin-top: 8px;
  }
  .wide {
    grid-column: span 2;
  }
</style>

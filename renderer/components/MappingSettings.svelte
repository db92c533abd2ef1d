<!-- The further settings of a scan, and of causal tests. -->
<script lang="ts">
  import { PENALTIES, TESTS } from '../../engine/words/cmst.ts';
  import type { StudyOverview } from '../../preload/contract.ts';
  import type { Question } from '../state/question.svelte.ts';

  let { overview, question = $bindable() }: { overview: StudyOverview; question: Question } = $props();
  const groups = $derived(overview.attributes.filter(({ labels }) => labels && labels.length > 1));
</script>

<div class="row">
  <label class="field grow">
    <span>Least LOD of a peak</span>
    <input
      type="number"
      min="0"
      max="1000"
      step="any"
      placeholder="By permutation"
      bind:value={question.mapping.threshold}
    />
  </label>
  <label class="field grow">
    <span>A locus may act differently by</span>
    <select bind:value={question.mapping.interact}>
      <option value="">Nothing</option>
      {#each groups as { name } (name)}<option>{name}</option>{/each}
    </select>
  </label>
</div>
{#if question.kind === 'cmst'}
  <div class="row">
    <label class="field grow">
      <span>Test</span>
      <select bind:value={question.tests.test}>
        {#each TESTS as test (test)}<option>{test}</option>{/each}
      </select>
    </label>
    <label class="field grow">
      <span>Penalty</span>
      <select bind:value={question.tests.penalty}>
        {#each PENALTIES as penalty (penalty)}<option value={penalty}>{penalty.toUpperCase()}</option>{/each}
      </select>
    </label>
    <label class="field grow">
      <span>Correction</span>
      <select bind:value={question.tests.fdr}>
        <option value={undefined}>As the paper advises</option>
        <option value="none">None</option>
        <option value="bh">Benjamini-Hochberg</option>
        <option value="by">Benjamini-Yekutieli</option>
      </select>
    </label>
  </div>
  <label class="row">
    <input type="checkbox" bind:checked={question.tests.cit} /> Run CIT on every pair too, for the export
  </label>
{/if}

<script lang="ts">
  import { GLOSSARY } from '../../../engine/words/glossary.ts';
  import { formatCount, formatP } from '../../../engine/words/numbers.ts';
  import type { EdgeEvidence } from '../../../preload/contract.ts';
  import ProblemList from '../../components/ProblemList.svelte';
  import RobustnessPlot from '../../plots/RobustnessPlot.svelte';
  import { Remote } from '../../state/remote.svelte.ts';

  const { id, pair, evidence }: { id: number; pair: number; evidence: EdgeEvidence } = $props();
  const { source, target } = $derived(evidence.names);
  let shuffles = $state<number>();
  const robustness = new Remote('robustness', () => [id, pair]);
  const stability = new Remote('stability', () => [id, pair]);
  const permutation = new Remote('permutation', () => (shuffles ? [id, pair, shuffles] : null));
</script>

<ProblemList problems={[...robustness.problems, ...stability.problems, ...permutation.problems]} />
<section class="stack" aria-label="With other markers" aria-busy={robustness.loading}>
  <h3>With other markers</h3>
  <p class="small soft">
    Anchors are chosen afresh as in the NEO paper, from the best K markers of each search, significant or not. Solid: {source}
    → {target}; dotted: the reverse. A robust arrow stays above the threshold.
  </p>
  {#if robustness.value}
    <div class="two">
      <RobustnessPlot steps={robustness.value} score="oca" height={190} withReverse />
      <RobustnessPlot steps={robustness.value} score="cpa" height={190} withReverse />
    </div>
    <p class="small soft">
      Markers kept for {source} and {target}: {robustness.value
        .map(({ k, markers }) => `${markers[0].length} + ${markers[1].length} at K=${k}`)
        .join(', ')}.
    </p>
  {/if}
</section>

<div class="two cards" aria-busy={stability.loading}>
  {#if stability.value}
    {const { words } = $derived(stability.value)}
    <section class="stack" aria-label="With other samples">
      <h3>With other samples</h3>
      <p>{words.bootstrap}</p>
      <p class="small soft">
        A bootstrap, with the markers held fixed. An anchor can lose its significance or go over to the other trait, but
        no new one is sought.
      </p>
    </section>
    <section class="stack" aria-label="Without one sample">
      <h3>Without one sample</h3>
      <p>{words.oneSample}</p>
    </section>
    <section class="stack" aria-label="With measurement error">
      <h3>With measurement error</h3>
      {#each words.measurementError as sentence (sentence)}<p>{sentence}</p>{/each}
      <p class="small soft">
        A noisy upstream trait can look downstream. Compare these shares with the error between your technical
        replicates.
      </p>
    </section>
  {/if}
  <section class="stack" aria-label="With shuffled genotypes" aria-busy={permutation.loading}>
    <h3>With shuffled genotypes</h3>
    {#if permutation.value}
      {const { p, asStrong, shuffles: count } = $derived(permutation.value)}
      <p>
        Permutation p = {formatP(Math.log10(p))}: {formatCount(asStrong)} of {formatCount(count)} shuffles, with anchors chosen
        afresh, gave an arrow this strong in either direction.
      </p>
    {/if}
    <div class="row">
      {#each [1000, 10_000] as count (count)}
        <button disabled={permutation.loading || shuffles === count} onclick={() => (shuffles = count)}>
          Shuffle {formatCount(count)} times
        </button>
      {/each}
    </div>
    <p class="small soft">{GLOSSARY.permutation}</p>
  </section>
</div>

<style>
  h3 {
    font-size: 14px;
  }
  .two {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 12px 24px;
  }
  .cards {
    gap: 12px;
  }
  .cards section {
    gap: 6px;
    padding: 12px 14px;
    border: 1px solid var(--line);
    border-radius: 9px;
  }
</style>

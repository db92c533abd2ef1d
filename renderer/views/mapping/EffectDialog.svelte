<script lang="ts">
  import type { PeakRow } from '../../../preload/contract.ts';
  import Dialog from '../../components/Dialog.svelte';
  import ProblemList from '../../components/ProblemList.svelte';
  import GenotypePlot from '../../plots/GenotypePlot.svelte';
  import { Remote } from '../../state/remote.svelte.ts';

  const { id, peak, locus, onclose }: { id: number; peak: PeakRow; locus: string; onclose: () => void } = $props();
  const effect = new Remote('locusEffect', () => [id, peak.trait, peak.chr, peak.pos]);
  const values = $derived(effect.value?.groups.flatMap(({ trait }) => trait.values) ?? []);
</script>

<Dialog title="{peak.trait} by genotype at {locus}" width={760} {onclose}>
  <ProblemList problems={effect.problems} />
  {#if effect.value}
    <p>At {effect.value.marker}, the nearest marker. The bars are means, with two standard errors either way.</p>
    <div class="plots">
      {#each effect.value.groups as { sex, ...group } (sex)}
        <GenotypePlot
          {...group}
          label={sex === null ? peak.trait : `${peak.trait}, sex = ${sex}`}
          colour="var(--accent)"
          domain={[Math.min(...values), Math.max(...values)]}
        />
      {/each}
    </div>
    <p class="soft small">
      Values are not transformed or adjusted, though read counts are scaled. Samples with no call here are left out.
    </p>
  {/if}
  {#snippet actions()}<button onclick={onclose}>Close</button>{/snippet}
</Dialog>

<style>
  .plots {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 16px;
  }
</style>

<script lang="ts">
  import { formatDecimal } from '../../../engine/words/numbers.ts';
  import type { EdgeEvidence } from '../../../preload/contract.ts';
  import ProblemList from '../../components/ProblemList.svelte';
  import GenotypePlot from '../../plots/GenotypePlot.svelte';
  import ScatterPlot from '../../plots/ScatterPlot.svelte';
  import { Remote } from '../../state/remote.svelte.ts';

  const { id, pair, evidence }: { id: number; pair: number; evidence: EdgeEvidence } = $props();
  const points = new Remote('points', () => [id, pair]);
  const names = $derived([evidence.names.source, evidence.names.target]);
  const COLOURS = ['var(--accent)', 'var(--second)'];
  let chosen = $state(0);
</script>

<ProblemList problems={points.problems} />
{#if points.loading}<p class="soft" aria-busy="true">Reading the data…</p>{/if}
{#if points.value}
  {const { samples, traits, givenAnchors, anchors } = $derived(points.value)}
  {const { side, genotypes, own, other, otherGivenOwn } = $derived(anchors[chosen])}
  {const [ownName, otherName] = $derived([names[side], names[1 - side]])}
  {const reach = $derived(Math.max(...[...traits, ...givenAnchors, otherGivenOwn.values].flat().map(Math.abs)))}
  <div class="row choices" role="radiogroup" aria-label="Anchor">
    {#each anchors as anchor, i (i)}
      <label class="row">
        <input type="radio" value={i} bind:group={chosen} />
        <span>{evidence.markers[anchor.marker].name} <span class="soft">of {names[anchor.side]}</span></span>
      </label>
    {/each}
  </div>

  <section class="stack">
    <h3 class="caption">Traits by genotype</h3>
    <p class="small soft">
      If {ownName} drives {otherName}, the step in the second plot fades in the third. If it is the other way round, the
      second is flat and the third is not. Bars are means ± 2 SE.
    </p>
    <div class="plots">
      <GenotypePlot label={ownName} {samples} {genotypes} trait={own} colour={COLOURS[side]} domain={[-reach, reach]} />
      <GenotypePlot
        label={otherName}
        {samples}
        {genotypes}
        trait={other}
        colour={COLOURS[1 - side]}
        domain={[-reach, reach]}
      />
      <GenotypePlot
        label="{otherName}, given {ownName}"
        {samples}
        {genotypes}
        trait={otherGivenOwn}
        colour={COLOURS[1 - side]}
        domain={[-reach, reach]}
      />
    </div>
  </section>

  <section class="stack">
    <h3 class="caption">The traits, before and after conditioning on the anchors</h3>
    <p class="small soft">
      r goes from {formatDecimal(evidence.correlation.plain.r)} to {formatDecimal(evidence.correlation.givenAnchors.r)}.
      If shared loci were the whole story, it would go to zero. Genotypes:
      <span style:color="var(--accent)">●</span> AA, <span style:color="var(--plain)">■</span> AB,
      <span style:color="var(--second)">▲</span> BB, where B is the counted allele.
    </p>
    <div class="plots">
      <ScatterPlot {names} values={traits} {samples} {genotypes} {reach} />
      <ScatterPlot
        names={names.map((name) => `${name}, given the anchors`)}
        values={givenAnchors}
        {samples}
        {genotypes}
        {reach}
      />
    </div>
    <p class="small soft">
      Values are standard deviations, after the analysis's transform and covariates. Hover over a point for its sample.
    </p>
  </section>
{/if}

<style>
  .choices {
    flex-wrap: wrap;
    gap: 4px 22px;
  }
  .plots {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 24px;
  }
</style>

<!-- The plain tests behind the models: each correlation and partial correlation, by Fisher's Z. -->
<script lang="ts">
  import type { CorrelationTest } from '../../engine/numerics/correlations.ts';
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { formatDecimal, formatP } from '../../engine/words/numbers.ts';
  import type { EdgeEvidence } from '../../preload/contract.ts';

  const { evidence }: { evidence: EdgeEvidence } = $props();
  const { names, correlation } = $derived(evidence);
</script>

{#snippet test({ r, z, log10P }: CorrelationTest)}
  {formatDecimal(r)} <span class="soft">(Z = {formatDecimal(z, 1)}, p = {formatP(log10P)})</span>
{/snippet}

<section class="stack small">
  <h3 class="caption">Marker by marker</h3>
  <p class="soft">
    If a trait drives the other, its markers correlate with both, but not with the other once their own trait is
    accounted for.
  </p>
  <table aria-label="Fisher Z tests">
    <thead>
      <tr>
        <th>Marker</th><th>r with its trait</th><th>r with the other</th><th>r with the other, given its own</th>
        <th class="number"><span class="term" title={GLOSSARY.singleMarker}>Single-marker score</span></th>
      </tr>
    </thead>
    <tbody>
      {#each ['source', 'target'] as const as side (side)}
        {#each evidence[side].anchors as { marker, own, other, otherGivenOwn, singleMarker } (marker)}
          <tr>
            <th scope="row">{evidence.markers[marker].name} <span class="soft">of {names[side]}</span></th>
            <td>{@render test(own)}</td><td>{@render test(other)}</td><td>{@render test(otherGivenOwn)}</td>
            <td class="number">{formatDecimal(singleMarker)}</td>
          </tr>
        {/each}
      {/each}
    </tbody>
  </table>
  <p>
    {names.source} with {names.target}: r = {@render test(correlation.plain)}; given all the anchors, r = {@render test(
      correlation.givenAnchors,
    )}.
  </p>
</section>

<style>
  thead th {
    position: static;
  }
  th,
  td {
    padding-inline: 7px;
  }
</style>

<script lang="ts">
  import { formatP } from '../../../engine/words/numbers.ts';
  import type { EdgeEvidence } from '../../../preload/contract.ts';
  import CorrelationTable from '../../components/CorrelationTable.svelte';
  import FitTable from '../../components/FitTable.svelte';
  import PathDiagram from '../../plots/PathDiagram.svelte';

  const { evidence }: { evidence: EdgeEvidence } = $props();
  const { names, explanation } = $derived(evidence);
  const SIDES = ['source', 'target'] as const;
  const families = $derived(
    [
      {
        label: "Both traits' anchors (OCA)",
        fits: evidence.ocaModels,
        labels: explanation.ocaModels,
        sides: [...SIDES],
      },
      ...SIDES.map((side) => ({
        label: `Anchors of ${names[side]} alone (CPA)`,
        fits: evidence[side].cpaModels,
        labels: explanation.cpaModels[side],
        sides: [side],
      })),
    ].filter(({ fits }) => fits.length > 0),
  );
  let chosen = $state(0);
  const { label, fits, labels, sides } = $derived(families[chosen]);
  const best = $derived(Math.max(...fits.map(({ log10P }) => log10P)));
  const traits = $derived(SIDES.map((side) => ({ variable: evidence[side].variable, name: names[side] })));
  const anchors = $derived(
    sides.flatMap((side) =>
      evidence[side].anchors.map(({ variable, marker }) => ({ variable, name: evidence.markers[marker].name })),
    ),
  );
</script>

<div class="row choices" role="radiogroup" aria-label="Models">
  {#each families as family, i (family.label)}
    <label class="row"><input type="radio" value={i} bind:group={chosen} /> {family.label}</label>
  {/each}
</div>
<div class="diagrams">
  {#each fits as fit, i (labels[i])}
    <figure class={{ best: fit.log10P === best }}>
      <figcaption class="row small">
        <strong class="grow clip">{labels[i]}</strong><span class="soft">
          {fit.log10P === best ? 'best fit, ' : ''}p = {formatP(fit.log10P)}
        </span>
      </figcaption>
      <PathDiagram label={labels[i]} {fit} {traits} {anchors} />
    </figure>
  {/each}
</div>
<p class="small soft">
  Coefficients are standardised; hover for the standard error. A dashed path is not significant, and ↔ is a hidden
  common cause.
</p>
<FitTable {label} models={fits} names={labels} />
<CorrelationTable {evidence} />

<style>
  .choices {
    flex-wrap: wrap;
    gap: 4px 22px;
  }
  .diagrams {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 10px;
  }
  figure {
    min-width: 0;
    margin: 0;
    padding: 7px 12px 2px;
    border: 1px solid var(--line);
    border-radius: 9px;
  }
  .best {
    border-color: var(--accent);
  }
  strong {
    font-weight: 600;
  }
</style>

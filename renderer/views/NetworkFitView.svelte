<script lang="ts">
  import { counted, formatDecimal, formatP, listed } from '../../engine/words/numbers.ts';
  import FitTable from '../components/FitTable.svelte';
  import ProblemList from '../components/ProblemList.svelte';
  import { Remote } from '../state/remote.svelte.ts';
  import type { Result } from '../state/result.svelte.ts';

  const { result }: { result: Result } = $props();
  const MOST_LISTED = 30;
  let withAnchors = $state(true);
  const drawn = $derived(result.network.value?.part);
  const fit = new Remote('networkFit', () => (drawn ? [result.info.id, drawn, withAnchors] : null));
</script>

<section aria-label="Whole-network fit" aria-busy={fit.loading}>
  <div class="row">
    <p class="grow soft">
      Each arrow was tested by itself. This tests those now drawn in the network together, as one model.
    </p>
    <label class="row"><input type="checkbox" bind:checked={withAnchors} /> With their anchors</label>
  </div>
  <ProblemList problems={fit.problems} />
  {#if fit.value}
    {const { sentence, model, separations, fisherC, names, traits, arrows, n } = $derived(fit.value)}
    <p class="verdict">{sentence}</p>
    <FitTable
      label="Global fit"
      models={[model]}
      names={[`${counted(arrows, 'arrow')}, ${counted(traits, 'trait')}, n = ${n}`]}
    />
    {#if separations.length > 0}
      <div class="stack">
        <h3 class="caption">Predicted independences (d-separation), worst first</h3>
        <p class="small soft">
          A small p points to a missing arrow or a hidden common cause. Together they give Fisher's C = {formatDecimal(
            fisherC.statistic,
            1,
          )} on {fisherC.df} df, p = {formatP(fisherC.log10P)}. The arrows were chosen on these same samples, so a good
          fit is no independent proof.
        </p>
        <table class="small" aria-label="d-separation tests">
          <thead>
            <tr>
              <th>Should be independent</th><th>Given</th><th class="number">Partial r</th><th class="number">p</th>
            </tr>
          </thead>
          <tbody>
            {#each separations.slice(0, MOST_LISTED) as { x, y, given, r, log10P } (`${x} ${y}`)}
              <tr>
                <td>{names[x]} and {names[y]}</td>
                <td class="soft">
                  {listed(
                    given.map((variable) => names[variable]),
                    4,
                  ) || '–'}
                </td>
                <td class="number">{formatDecimal(r)}</td>
                <td class="number">{formatP(log10P)}</td>
              </tr>
            {/each}
          </tbody>
        </table>
        {#if separations.length > MOST_LISTED}<p class="small soft">
            The other {counted(separations.length - MOST_LISTED, 'test has', 'tests have')} a larger p.
          </p>{/if}
      </div>
    {/if}
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 14px;
    padding: 12px 16px;
    overflow-y: auto;
  }
  .verdict {
    font-weight: 550;
  }
  td:not(.number) {
    white-space: normal;
  }
  th {
    position: static;
  }
</style>

<script lang="ts">
  import { formatDecimal } from '../../../engine/words/numbers.ts';
  import AnchorList from '../../components/AnchorList.svelte';
  import EvidencePanel from '../../components/EvidencePanel.svelte';
  import NameSearch from '../../components/NameSearch.svelte';
  import ProblemList from '../../components/ProblemList.svelte';
  import SelectionSettings from '../../components/SelectionSettings.svelte';
  import LodPlot from '../../plots/LodPlot.svelte';
  import type { AnchorEditing } from '../../state/anchorEditing.svelte.ts';
  import { Remote } from '../../state/remote.svelte.ts';

  const { editing }: { editing: AnchorEditing } = $props();
  const { evidence } = $derived(editing);
  const genome = new Remote('lodCurves', () => [editing.info.id, editing.pair]);
  const closest = $derived(evidence.linkage.at(0));
</script>

<div class="editor">
  <div class="traits">
    <p class="soft small">
      Click a peak to add it as an anchor, and click an anchor to remove it. A trait left with none gets automatic ones.
      The dashed line is genome-wide significance.
    </p>
    {#each editing.traits as trait, side (trait)}
      {const end = $derived(editing.endOf(side))}
      {const automatic = $derived(editing.manual[side].length === 0)}
      <section aria-label="Anchors for {trait}">
        <div class="row">
          <h3 class="clip">{trait}</h3>
          <span class="soft small grow">
            {#if automatic}automatic anchors{:else}manual anchors · <button
                class="link"
                onclick={() => (editing.manual[side] = [])}
              >
                Choose automatically
              </button>{/if}
          </span>
          <div class="search">
            <NameSearch
              of="markers"
              label="Add a marker for {trait}"
              placeholder="Add a marker by name…"
              onpick={(marker) => editing.manual[side].includes(marker) || editing.toggle(side, marker)}
            />
          </div>
        </div>
        {#if genome.value}
          <LodPlot
            {trait}
            chromosomes={genome.value.chromosomes}
            curve={genome.value.curves[side]}
            threshold={evidence[end].thresholdLod}
            anchors={editing.markersOf(side)}
            colour={side === 0 ? 'var(--accent)' : 'var(--second)'}
            onpick={(marker) => editing.toggle(side, marker)}
          />
        {/if}
        <AnchorList {evidence} side={end} onremove={(marker) => editing.toggle(side, marker)} />
      </section>
    {/each}
    {#if closest}
      <p class="small soft">
        Linkage between the two sets: {closest.sameLocus ? '' : 'none. The closest are'}
        {closest.markers.map((marker) => evidence.markers[marker].name).join(' and ')}{closest.sameLocus
          ? ' share a locus'
          : ''}, r = {formatDecimal(closest.r)}.
      </p>
    {/if}
    <details>
      <summary>Rules for automatic anchors</summary>
      <div class="rules">
        <SelectionSettings bind:request={() => editing.rules, (rules) => (editing.rules = rules)} />
      </div>
    </details>
  </div>
  <aside
    aria-label="Verdict with these anchors"
    aria-live="polite"
    aria-busy={editing.rescored.loading || genome.loading}
  >
    <ProblemList problems={[...editing.rescored.problems, ...genome.problems]} />
    {#if editing.rescored.problems.length === 0}<EvidencePanel {evidence} />{/if}
  </aside>
</div>

<style>
  .editor {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 330px;
    gap: 24px;
  }
  .traits,
  aside {
    display: flex;
    flex-direction: column;
    gap: 14px;
  }
  aside {
    gap: 20px;
    padding-left: 22px;
    border-left: 1px solid var(--line);
  }
  h3 {
    font-size: 14.5px;
  }
  .search {
    width: 210px;
  }
  .rules {
    margin-top: 10px;
  }
</style>

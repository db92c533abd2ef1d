<script lang="ts">
  import { MANUAL, SIGNIFICANT, STAND_IN } from '../../engine/words/anchorFlags.ts';
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { describePlace, formatDecimal } from '../../engine/words/numbers.ts';
  import type { EdgeEvidence } from '../../preload/contract.ts';

  const { evidence, side }: { evidence: EdgeEvidence; side: 'source' | 'target' } = $props();
</script>

<ul aria-label="Anchors of {evidence.names[side]}">
  {#each evidence[side].anchors as { marker, flags, lod } (marker)}
    {const { name, place } = $derived(evidence.markers[marker])}
    <li class="row">
      <span class="grow clip" title={name}>{name} <span class="soft">{describePlace(place)}</span></span>
      {#if flags & MANUAL}<span class="tag">manual</span>{/if}
      {#if flags & STAND_IN}
        <span class="tag weak" title={GLOSSARY.standIn}>weak stand-in</span>
      {:else if !(flags & SIGNIFICANT)}
        <span class="tag weak" title="Not genome-wide significant">weak</span>
      {/if}
      <span class="soft lod" title={GLOSSARY.lod}>LOD {formatDecimal(lod, 1)}</span>
    </li>
  {:else}
    <li class="soft">None</li>
  {/each}
</ul>

<style>
  li {
    gap: 5px;
    min-height: 22px;
    font-size: 12.5px;
  }
  .tag {
    padding: 0 6px;
    border-radius: 8px;
    background: var(--hover);
    color: var(--soft);
    font-size: 11px;
  }
  .weak {
    background: var(--warn-wash);
    color: var(--warn);
  }
  .lod,
  .tag {
    white-space: nowrap;
  }
</style>

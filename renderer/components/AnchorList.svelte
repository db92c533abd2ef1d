<script lang="ts">
  import { describeAnchor } from '../../engine/words/anchorFlags.ts';
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { describePlace, formatDecimal } from '../../engine/words/numbers.ts';
  import type { EdgeEvidence } from '../../preload/contract.ts';

  interface Props {
    evidence: EdgeEvidence;
    side: 'source' | 'target';
    onremove?: (marker: string) => void;
  }
  const { evidence, side, onremove }: Props = $props();
</script>

<ul aria-label="Anchors of {evidence.names[side]}">
  {#each evidence[side].anchors as { marker, flags, lod } (marker)}
    {const { name, place, locality } = $derived(evidence.markers[marker])}
    <li class="row">
      <span class="row grow about">
        <span class="clip" title={name}>{name}</span>
        <span class="soft">{describePlace(place)}</span>
        {#each describeAnchor(flags, locality) as { label, meaning, doubtful } (label)}
          <span class={['tag', { doubtful }]} title={meaning}>{label}</span>
        {/each}
      </span>
      <span
        class="soft"
        title="{GLOSSARY.lod} This is the marker's own. A further anchor need only be significant given those above it."
      >
        LOD {formatDecimal(lod, 1)}
      </span>
      {#if onremove && evidence[side].anchors.length > 1}<button
          class="link"
          aria-label="Remove {name}"
          onclick={() => onremove(name)}
        >
          Remove
        </button>{/if}
    </li>
  {:else}
    <li class="soft">None</li>
  {/each}
</ul>

<style>
  li {
    align-items: baseline;
    padding: 2px 0;
    font-size: 12.5px;
    white-space: nowrap;
  }
  .about {
    flex-wrap: wrap;
    gap: 0 5px;
  }
  .tag {
    padding: 0 6px;
    border-radius: 8px;
    background: var(--hover);
    color: var(--soft);
    font-size: 11px;
  }
  .doubtful {
    background: var(--warn-wash);
    color: var(--warn);
  }
</style>

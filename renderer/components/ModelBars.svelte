<!-- The competing models, each with a bar for its p-value. -->
<script lang="ts">
  import type { ModelFit } from '../../engine/neo/pathModel.ts';
  import { formatP } from '../../engine/words/numbers.ts';

  const { models, names }: { models: ModelFit[]; names: string[] } = $props();
  const ranked = $derived(
    models.map(({ log10P }, i) => ({ name: names[i], log10P })).sort((a, b) => b.log10P - a.log10P),
  );
</script>

<ul>
  {#each ranked as { name, log10P }, i (name)}
    <li>
      <span>{name}</span>
      <span class="track">
        <span class={['bar', { best: i === 0 }]} style:width="{100 * 10 ** (log10P - ranked[0].log10P)}%"></span>
      </span>
      <span class="soft value">{formatP(log10P)}</span>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: 1fr 64px auto;
    gap: 5px 8px;
    font-size: 12.5px;
  }
  li {
    display: grid;
    grid-column: span 3;
    grid-template-columns: subgrid;
    align-items: center;
    overflow-wrap: anywhere;
  }
  .bar {
    display: block;
    min-width: 2px;
    height: 14px;
    border-radius: 3px;
    background: var(--edge);
  }
  .best {
    background: var(--accent);
  }
  .value {
    text-align: right;
    white-space: nowrap;
  }
</style>

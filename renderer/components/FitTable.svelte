<!-- Every fit index of a set of competing models, marked where it misses the paper's guideline. -->
<script lang="ts">
  import type { ModelFit } from '../../engine/neo/pathModel.ts';
  import { FIT_INDICES } from '../../engine/words/fitIndices.ts';

  const { label, models, names }: { label: string; models: ModelFit[]; names: string[] } = $props();
</script>

<table class="small" aria-label={label}>
  <thead>
    <tr>
      <th>Model</th>
      {#each FIT_INDICES as index (index.label)}<th class="number">
          <span class="term" title={index.meaning}>{index.label}</span>
        </th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each models as fit, i (i)}
      <tr>
        <th scope="row">{names[i]}</th>
        {#each FIT_INDICES as { label, text, meets } (label)}
          <td class="number">
            {text(fit)}{#if meets}<span class={{ met: meets(fit) }}>{meets(fit) ? '✓' : '✕'}</span>{/if}
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  thead th {
    position: static;
  }
  th,
  td {
    padding-inline: 7px;
  }
  tbody th {
    white-space: normal;
  }
  td span {
    display: inline-block;
    width: 16px;
    color: var(--bad);
  }
  td .met {
    color: var(--good);
  }
</style>

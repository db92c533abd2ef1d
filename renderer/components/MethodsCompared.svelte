<script lang="ts">
  import type { Agreement } from '../../preload/contract.ts';

  const { agreement }: { agreement: Agreement } = $props();
</script>

<section class="stack" aria-label="Three methods">
  <h3 class="caption">Three methods</h3>
  <table class="small">
    <tbody>
      {#each agreement.opinions as { method, says, figure, finds } (method)}
        <tr>
          <th>{method}</th><td class={['says', { soft: finds === 'none' }]}>{says}</td><td class="number">{figure}</td>
        </tr>
      {/each}
    </tbody>
  </table>
  <p class="small">{agreement.sentence}</p>
</section>

<style>
  .says {
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>

<script lang="ts">
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { BARS, isArrow, VERDICT_WORDS } from '../../engine/words/verdicts.ts';
  import type { Network } from '../../preload/contract.ts';
  import { scalePosition, scaleTop } from './scoreColours.ts';

  const { network }: { network: Network } = $props();
  const top = $derived(scaleTop(network.highestOca));
  const ticks = $derived([BARS.oca, ...[1, 3, 10, 30].filter((tick) => scalePosition(tick, top) < 0.8), top]);
  const drawn = $derived(network.edges.filter(({ visible }) => visible));
</script>

<div class="row legend" role="group" aria-label="Legend">
  <span class="term" title={GLOSSARY.oca}>LEO.NB.OCA</span>
  <span class="ramp">
    {#each ticks as tick (tick)}<span style:left="{100 * scalePosition(tick, top)}%">{tick}</span>{/each}
  </span>
  <span title={VERDICT_WORDS.supported.meaning}><i></i>Supported</span>
  {#if drawn.some(({ verdict }) => verdict === 'suggestive')}
    <span title={VERDICT_WORDS.suggestive.meaning}><i class="dashed"></i>Suggestive</span>
  {/if}
  {#if drawn.some(({ verdict }) => !isArrow(verdict))}<span><i class="plain"></i>No direction</span>{/if}
  {#if drawn.some(({ verdict, r }) => isArrow(verdict) && r < 0)}<span><b>⊖</b> Lowers its target</span>{/if}
  {#if network.nodes.some(({ hiddenEdges }) => hiddenEdges > 0)}<span><b>+9</b> Edges not drawn</span>{/if}
</div>

<style>
  .legend {
    flex-wrap: wrap;
    gap: 2px 16px;
    padding: 2px 16px 6px;
    font-size: 11.5px;
  }
  .ramp {
    position: relative;
    width: 130px;
    height: 8px;
    margin: 2px 8px 14px 0;
    border-radius: 2px;
    background: linear-gradient(to right, var(--ramp));
  }
  .ramp span {
    position: absolute;
    top: 8px;
    translate: -50%;
    color: var(--soft);
    font-size: 10.5px;
  }
  i {
    display: inline-block;
    width: 24px;
    margin-right: 6px;
    border-top: 2.5px solid var(--node);
    vertical-align: middle;
  }
  .dashed {
    border-top-style: dashed;
  }
  .plain {
    border-top: 1.5px solid var(--plain);
  }
  b {
    font-weight: 600;
  }
</style>

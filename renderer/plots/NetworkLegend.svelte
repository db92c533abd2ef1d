<script lang="ts">
  import { isArrow, VERDICT_WORDS } from '../../engine/words/verdicts.ts';
  import type { Network } from '../../preload/contract.ts';
  import { scaleTop } from './scoreColours.ts';
  import ScoreRamp from './ScoreRamp.svelte';

  const { network }: { network: Network } = $props();
  const drawn = $derived(network.edges.filter(({ visible }) => visible));
</script>

<div class="row legend" role="group" aria-label="Legend">
  <ScoreRamp top={scaleTop(network.highestOca)} />
  <span title={VERDICT_WORDS.supported.meaning}><i></i>Supported</span>
  {#if drawn.some(({ verdict }) => verdict === 'suggestive')}
    <span title={VERDICT_WORDS.suggestive.meaning}><i class="dashed"></i>Suggestive</span>
  {/if}
  {#if drawn.some(({ verdict }) => !isArrow(verdict))}<span><i class="plain"></i>No direction</span>{/if}
  {#if drawn.some(({ verdict, r }) => isArrow(verdict) && r < 0)}<span><b>⊖</b> Lowers its target</span>{/if}
  {#if drawn.some(({ onCycle }) => onCycle)}
    <span title="These arrows lead back to where they start: feedback, or at least one wrong direction.">
      <b class="cycle">↻</b> On a cycle
    </span>
  {/if}
  {#if network.anchors.length > 0}<span><b class="anchor">name</b> Anchor</span>{/if}
  {#if network.nodes.some(({ hiddenEdges }) => hiddenEdges > 0)}<span><b>+9</b> Edges not drawn</span>{/if}
</div>

<style>
  .legend {
    flex-wrap: wrap;
    gap: 2px 16px;
    padding: 2px 16px 6px;
    font-size: 11.5px;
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
  .cycle {
    color: var(--second);
  }
  .anchor {
    padding: 0 4px;
    background: var(--hover);
    color: var(--soft);
    font-weight: 400;
  }
</style>

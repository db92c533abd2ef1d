<script lang="ts">
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { BARS } from '../../engine/words/verdicts.ts';
  import { scalePosition } from './scoreColours.ts';

  const { top }: { top: number } = $props();
  const ticks = $derived([BARS.oca, ...[1, 3, 10, 30].filter((tick) => scalePosition(tick, top) < 0.8), top]);
</script>

<span class="term" title={GLOSSARY.oca}>LEO.NB.OCA</span>
<span class="ramp">
  {#each ticks as tick (tick)}<span style:left="{100 * scalePosition(tick, top)}%">{tick}</span>{/each}
</span>

<style>
  .ramp {
    position: relative;
    flex: none;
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
</style>

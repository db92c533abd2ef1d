<!-- A direction's confidence, and what raised or lowered it. -->
<script lang="ts">
  import { CONSIDERATION_LABELS, formatConfidence } from '../../engine/words/confidence.ts';
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { BARS } from '../../engine/words/verdicts.ts';
  import type { ConfidenceExplanation } from '../../preload/contract.ts';
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';

  const { explanation }: { explanation: ConfidenceExplanation } = $props();
  const { confidence, sentence, considerations } = $derived(explanation);
  const TRENDS = [
    { sign: '▼', label: 'Lowers it', look: 'lowers' },
    { sign: '•', label: 'Hardly changes it', look: 'soft' },
    { sign: '▲', label: 'Raises it', look: 'raises' },
  ];
</script>

<section class="stack" aria-label="Confidence">
  <div class="row">
    <h3 class="caption"><span class="term" title={GLOSSARY.confidence}>Confidence</span></h3>
    {#if confidence !== null}
      <span class="grow track" aria-hidden="true">
        <span class={{ likely: confidence >= BARS.confidence }} style:width="{100 * confidence}%"></span>
      </span>
      <strong>{formatConfidence(confidence)}</strong>
    {/if}
  </div>
  <p class="soft small">
    {sentence}
    {#if confidence !== null}
      It is calibrated on simulations only.
      <button class="link" onclick={() => app.attempt(() => call('openManual', 'confidence'))}>Where it fails</button>
    {/if}
  </p>
  <ul class="small">
    {#each considerations as { of, trend, text } (of)}
      {const { sign, label, look } = $derived(TRENDS[trend + 1])}
      <li>
        <span class={['sign', look]} role="img" aria-label={label} title={label}>{sign}</span>
        <span class={['grow', { soft: trend === 0 }]}><b>{CONSIDERATION_LABELS[of]}.</b> {text}</span>
      </li>
    {/each}
  </ul>
</section>

<style>
  section {
    gap: 4px;
    overflow-wrap: anywhere;
  }
  .track {
    height: 7px;
    overflow: hidden;
    border-radius: 4px;
    background: var(--line);
  }
  .track span {
    display: block;
    height: 100%;
    background: var(--plain);
  }
  .track .likely {
    background: var(--accent);
  }
  strong {
    font-size: 15px;
    font-variant-numeric: tabular-nums;
  }
  b {
    font-weight: 600;
  }
  li {
    display: flex;
    gap: 7px;
    padding: 2px 0;
  }
  .sign {
    flex: none;
    width: 12px;
    font-size: 10px;
    line-height: 18px;
    text-align: center;
  }
  .raises {
    color: var(--good);
  }
  .lowers {
    color: var(--bad);
  }
</style>

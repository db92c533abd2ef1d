<script lang="ts">
  import type { Snippet } from 'svelte';
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { formatDecimal } from '../../engine/words/numbers.ts';
  import { isArrow } from '../../engine/words/verdicts.ts';
  import type { EdgeEvidence } from '../../preload/contract.ts';
  import ConfidenceGrounds from './ConfidenceGrounds.svelte';
  import ModelBars from './ModelBars.svelte';
  import VerdictBadge from './VerdictBadge.svelte';

  const { evidence, children }: { evidence: EdgeEvidence; children?: Snippet } = $props();
  const { names, explanation } = $derived(evidence);
  const hasOca = $derived(evidence.ocaModels.length > 0);
</script>

<header class="stack">
  <h2>{names.source} {isArrow(evidence.verdict) ? '→' : '–'} {names.target}</h2>
  {#if evidence.otherNames}<p class="soft small">Also known as {evidence.otherNames}</p>{/if}
  <p class="row">
    <VerdictBadge verdict={evidence.verdict} />
    <span class="soft small">
      <span class="term" title={GLOSSARY.r}>r</span> = {formatDecimal(evidence.r)} ·
      <span class="term" title={GLOSSARY.n}>n</span> = {evidence.n}
    </span>
  </p>
  <p>{explanation.sentences}</p>
  {#if explanation.advice}<p class="soft small">{explanation.advice}</p>{/if}
  {#each explanation.cautions as caution (caution)}<p class="caution small">{caution}</p>{/each}
  {@render children?.()}
</header>

{#if evidence.confidence}<ConfidenceGrounds explanation={evidence.confidence} />{/if}

{#if hasOca || evidence.source.cpaModels.length > 0}
  <section class="stack">
    <h3 class="caption">Competing explanations (<span class="term" title={GLOSSARY.modelP}>model p</span>)</h3>
    <ModelBars
      models={hasOca ? evidence.ocaModels : evidence.source.cpaModels}
      names={hasOca ? explanation.ocaModels : explanation.cpaModels.source}
    />
  </section>
{/if}

{#if explanation.checks.length > 0}
  <section class="stack">
    <h3 class="caption">Checks</h3>
    <ul aria-label="Checks">
      {#each explanation.checks as { passed, label, value, meaning } (label)}
        <li class="check" title={meaning}>
          <span class={{ passed }} role="img" aria-label={passed ? 'Passed' : 'Failed'}>{passed ? '✓' : '✕'}</span>
          <span class="grow">{label}</span>
          <span class="soft value">{value}</span>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  h2 {
    font-size: 18px;
    line-height: 1.25;
  }
  header,
  .check {
    overflow-wrap: anywhere;
  }
  .check {
    display: flex;
    gap: 7px;
    padding: 2px 0;
    font-size: 12.5px;
    cursor: help;
  }
  .check > :first-child {
    width: 12px;
    color: var(--bad);
  }
  .check > .passed {
    color: var(--good);
  }
  .value {
    white-space: nowrap;
  }
  .caution {
    padding: 5px 9px;
    border-radius: 7px;
    background: var(--warn-wash);
    color: var(--warn);
  }
</style>

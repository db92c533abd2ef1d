<script lang="ts">
  import { CALL_WORDS, describeLocus, PENALTIES, pIndex, TESTS } from '../../../engine/words/cmst.ts';
  import { counted, formatP } from '../../../engine/words/numbers.ts';
  import type { CmstInfo } from '../../../preload/contract.ts';
  import AnalysisNotes from '../../components/AnalysisNotes.svelte';
  import ConfidenceGrounds from '../../components/ConfidenceGrounds.svelte';
  import MethodsCompared from '../../components/MethodsCompared.svelte';
  import Notes from '../../components/Notes.svelte';
  import ProblemList from '../../components/ProblemList.svelte';
  import SidePanel from '../../components/SidePanel.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { orientPair } from '../../state/mapping.svelte.ts';
  import { Remote } from '../../state/remote.svelte.ts';

  const { info, pair }: { info: CmstInfo; pair: number | null } = $props();
  const MODELS = ['causal', 'reactive', 'independent', 'full'] as const;
  const SHORT_TESTS = ['Param.', 'Non-p.', 'Joint'];
  const evidence = new Remote('cmstEvidence', () => (pair === null ? null : [info.id, pair]));
</script>

<SidePanel label="Evidence" busy={evidence.loading}>
  <ProblemList problems={evidence.problems} />
  {#if evidence.value}
    {const { row, otherNames, log10P, agreement, confidence } = $derived(evidence.value)}
    <div class="stack">
      <h2>{row.source} {row.call === 'causal' ? '→' : row.call === 'reactive' ? '←' : 'and'} {row.target}</h2>
      {#if otherNames}<p class="soft small">Also known as {otherNames}</p>{/if}
      <p>
        <strong>{CALL_WORDS[row.call].label}.</strong>
        {row.reason ? `Here ${row.reason}.` : CALL_WORDS[row.call].meaning}
      </p>
      {#if row.chr !== null}
        <p class="soft small">
          Anchored at {describeLocus(row.chr, row.pos!, info.summary.unit)}, in {counted(row.n, 'sample')}.
        </p>
      {/if}
      <button
        disabled={!app.canChange}
        title="Orients this one pair as a new analysis, on the same samples"
        onclick={() => orientPair(info, row)}
      >
        See the data, and try to break it…
      </button>
      <Notes about={{ traits: [row.source, row.target] }} />
    </div>
    {#if confidence}<ConfidenceGrounds explanation={confidence} />{/if}
    <MethodsCompared {agreement} />
    {#each row.reason ? [] : PENALTIES as name, penalty (name)}
      <table class="small">
        <thead>
          <tr>
            <th>p with {name.toUpperCase()}</th>
            {#each TESTS as test, i (test)}<th class="number" title="The {test} test, uncorrected">
                {SHORT_TESTS[i]}
              </th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each MODELS as call, model (call)}
            <tr>
              <th title={CALL_WORDS[call].meaning}>{CALL_WORDS[call].label}</th>
              {#each TESTS as test, i (test)}<td class="number">{formatP(log10P[pIndex(i, penalty, model)])}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {/each}
  {:else if !evidence.loading}
    <div class="stack">
      <h2>Why this call?</h2>
      <p class="soft">Click an edge, or a row of the table, to see CMST, CIT and LEO.NB side by side.</p>
      <p class="soft">No call is the usual result, and is not evidence against an arrow.</p>
    </div>
    <AnalysisNotes notes={info.summary.notes} />
  {/if}
</SidePanel>

<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { describeLocus } from '../../../engine/words/cmst.ts';
  import { counted, formatDecimal, listed } from '../../../engine/words/numbers.ts';
  import type { Mediator, PeakRow, ScanInfo } from '../../../preload/contract.ts';
  import AnalysisNotes from '../../components/AnalysisNotes.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Notes from '../../components/Notes.svelte';
  import ProblemList from '../../components/ProblemList.svelte';
  import SidePanel from '../../components/SidePanel.svelte';
  import Figure from '../../plots/Figure.svelte';
  import { thresholdKey, thresholdLine, type GenomeAxis } from '../../plots/genomeAxis.ts';
  import { askWhatDrives } from '../../state/mapping.svelte.ts';
  import { Remote } from '../../state/remote.svelte.ts';
  import EffectDialog from './EffectDialog.svelte';

  const { info, axis, peak }: { info: ScanInfo; axis: GenomeAxis; peak?: PeakRow } = $props();
  const LISTED = 5;
  const LOCALITY = { local: 'Its own gene lies under the peak.', distant: 'Its own gene lies elsewhere.' };
  let showingEffect = $state(false);
  let mediating = $state(false);
  const mediators = new Remote('mediation', () =>
    mediating && peak ? [info.id, peak.trait, peak.chr, peak.pos] : null,
  );
  const place = { x: ({ gene }: Mediator) => axis.x(gene?.chr, gene?.pos), y: 'after' };
</script>

<SidePanel label="Peak">
  {#if peak}
    {const locus = $derived(describeLocus(peak.chr, peak.pos, info.summary.unit))}
    <div class="stack">
      <h2>{peak.trait}</h2>
      {#if info.aliases.has(peak.trait)}<p class="soft small">
          Also known as {listed(info.aliases.get(peak.trait)!)}
        </p>{/if}
      <p>
        LOD {formatDecimal(peak.lod, 1)} at {locus}, in {counted(peak.n, 'sample')}. {peak.locality &&
          LOCALITY[peak.locality]}
      </p>
      <button
        class="primary"
        onclick={() => askWhatDrives(info, { target: peak.trait, at: `${peak.chr}:${peak.pos}` })}
      >
        Which trait drives this?
      </button>
      <button onclick={() => (showingEffect = true)}>Plot by genotype</button>
      <button onclick={() => (mediating = true)}>Mediation plot</button>
      <Notes about={{ traits: [peak.trait] }} />
    </div>
    {#if showingEffect}<EffectDialog id={info.id} {peak} {locus} onclose={() => (showingEffect = false)} />{/if}
    {#if mediating}
      <Dialog title="What explains {peak.trait} at {locus}?" width={860} onclose={() => (mediating = false)}>
        <ProblemList problems={mediators.problems} />
        {#if mediators.value}
          {const top = $derived(1.1 * mediators.value.reduce((most, { after }) => Math.max(most, after), peak.lod))}
          {const usual = $derived(
            mediators.value.map(({ before }) => before).sort((a, b) => a - b)[mediators.value.length >> 1] ?? peak.lod,
          )}
          <Figure
            label="Mediation plot"
            height={260}
            legend={[thresholdKey(`LOD of ${peak.trait} before conditioning`)]}
            options={axis.plot({ label: 'LOD after conditioning on each trait, placed by its gene', ticks: 4 }, top, [
              Plot.dot(mediators.value, { ...place, r: 2, fill: 'var(--accent)', fillOpacity: 0.6 }),
              thresholdLine(usual),
              Plot.text(mediators.value.slice(0, 1), {
                ...place,
                text: 'trait',
                dx: 6,
                dy: -5,
                textAnchor: 'start',
                fill: 'var(--text)',
              }),
              Plot.text(
                mediators.value,
                Plot.pointer({ ...place, text: 'trait', dy: -10, fill: 'var(--text)', stroke: 'var(--page)' }),
              ),
            ])}
          />
          <table>
            <thead>
              <tr><th>The largest drops</th><th class="number">LOD before</th><th class="number">After</th></tr>
            </thead>
            <tbody>
              {#each mediators.value.slice(0, LISTED) as { trait, before, after } (trait)}
                <tr>
                  <td>{trait}</td><td class="number">{formatDecimal(before, 1)}</td><td class="number">
                    {formatDecimal(after, 1)}
                  </td>
                </tr>
              {/each}
            </tbody>
          </table>
          <p class="soft small">
            The dashed line is the LOD before conditioning, on the samples that a typical trait shares with {peak.trait}.
            A drop makes a trait a candidate, and is not a test: a trait downstream lowers the LOD too. Traits without a
            gene position are listed but not drawn.
          </p>
        {/if}
        {#snippet actions()}<button onclick={() => (mediating = false)}>Close</button>{/snippet}
      </Dialog>
    {/if}
  {:else}
    <p class="soft">No trait has a peak that reaches the threshold.</p>
  {/if}
  <AnalysisNotes notes={info.summary.notes} />
</SidePanel>

<script lang="ts">
  import * as Plot from '@observablehq/plot';
  import { dotKey, lineKey } from '../../../engine/figures/legend.ts';
  import { formatCount, formatPercent } from '../../../engine/words/numbers.ts';
  import { STATUS_WORDS, STATUSES, testedCount, type ReplicationSummary } from '../../../engine/words/validation.ts';
  import { BARS } from '../../../engine/words/verdicts.ts';
  import PagedTable from '../../components/PagedTable.svelte';
  import Figure from '../../plots/Figure.svelte';
  import Legend from '../../plots/Legend.svelte';

  const { summary, oriented }: { summary: ReplicationSummary; oriented: boolean } = $props();
  type Tally = ReplicationSummary['groups'][number];
  const LOOKS = [
    ['var(--accent)', 'circle'],
    ['var(--bad)', 'cross'],
    ['var(--plain)', 'square'],
  ] as const;
  const labels = STATUSES.replication.map((status) => STATUS_WORDS[status].label);
  const legend = [
    ...LOOKS.map(([colour, symbol], i) => dotKey(labels[i], colour, symbol)),
    lineKey(`OCA ${BARS.oca}`, 'var(--soft)', { 'stroke-dasharray': '4 3', 'stroke-width': 1 }),
  ];
  const columns = (first: string): { title: string; text: (row: Tally) => string }[] => [
    { title: first, text: ({ name }) => name },
    ...labels.map((title, i) => ({ title, text: ({ counts }: Tally) => formatCount(counts[i]) })),
    {
      title: 'Rate',
      text: ({ counts }) => (testedCount(counts) > 0 ? formatPercent(counts[0] / testedCount(counts)) : '–'),
    },
  ];
</script>

<div class="columns">
  {#if summary.points.length > 0}
    <div>
      <Figure
        label="Each arrow, scored again in the other samples"
        height={260}
        {legend}
        options={{
          marginBottom: 34,
          inset: 6,
          x: { label: oriented ? 'LEO.NB.OCA in this analysis' : '−log10 p of the call', labelArrow: 'none', ticks: 6 },
          y: { label: 'LEO.NB.OCA in the other samples', labelArrow: 'none', ticks: 6, grid: true },
          marks: [
            Plot.ruleY([BARS.oca], { stroke: 'var(--soft)', strokeDasharray: '4 3' }),
            LOOKS.map(([fill, symbol], i) =>
              Plot.dot(
                summary.points.filter(({ status }) => status === i),
                { x: 'first', y: 'again', r: 2.8, fill, symbol, fillOpacity: 0.75, title: 'name' },
              ),
            ),
          ],
        }}
      />
      <Legend items={legend} />
      {#if summary.points.length < 0.9 * testedCount(summary.counts)}<p class="soft small">
          An even sample of {formatCount(summary.points.length)} arrows is drawn.
        </p>{/if}
    </div>
  {/if}
  <div class="stack tables">
    <PagedTable label={oriented ? 'By verdict' : 'By call'} rows={summary.groups} columns={columns('Arrows')} />
    {#if summary.bands.byConfidence.length > 0}
      <PagedTable label="By confidence" rows={summary.bands.byConfidence} columns={columns('Confidence')} />
      <PagedTable
        label="As many, by score"
        rows={summary.bands.byScore}
        columns={columns(oriented ? 'LEO.NB.OCA' : '−log10 p')}
      />
    {/if}
    <PagedTable label="By source" rows={summary.sources} columns={columns('Source')} />
  </div>
</div>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(520px, 1fr));
    gap: 12px 24px;
  }
  .tables {
    gap: 16px;
  }
</style>

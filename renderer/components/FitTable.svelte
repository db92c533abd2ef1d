<!-- Every fit index of a set of competing models, marked where it misses the paper's guideline. -->
<script lang="ts">
  import type { ModelFit } from '../../engine/neo/pathModel.ts';
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { formatDecimal, formatP } from '../../engine/words/numbers.ts';
  import { BARS } from '../../engine/words/verdicts.ts';

  const { label, models, names }: { label: string; models: ModelFit[]; names: string[] } = $props();
  const INDICES: {
    label: string;
    meaning: string;
    text: (fit: ModelFit) => string;
    meets?: (fit: ModelFit) => boolean;
  }[] = [
    { label: 'χ²', meaning: 'The misfit between the model and the data.', text: (fit) => formatDecimal(fit.chiSquare) },
    { label: 'df', meaning: 'How many constraints the model puts on the data.', text: (fit) => String(fit.df) },
    {
      label: `p > ${BARS.p}`,
      meaning: GLOSSARY.modelP,
      text: (fit) => formatP(fit.log10P),
      meets: (fit) => fit.log10P > Math.log10(BARS.p),
    },
    {
      label: `RMSEA ≤ ${BARS.rmsea}`,
      meaning: GLOSSARY.rmsea,
      text: (fit) => formatDecimal(fit.rmsea, 3),
      meets: (fit) => fit.rmsea <= BARS.rmsea,
    },
    {
      label: `SRMR ≤ ${BARS.srmr}`,
      meaning: GLOSSARY.srmr,
      text: (fit) => formatDecimal(fit.srmr, 3),
      meets: (fit) => fit.srmr <= BARS.srmr,
    },
    {
      label: `CFI ≥ ${BARS.cfi}`,
      meaning: GLOSSARY.cfi,
      text: (fit) => formatDecimal(fit.cfi, 3),
      meets: (fit) => fit.cfi >= BARS.cfi,
    },
    {
      label: 'AIC',
      meaning: 'Misfit plus a penalty for each parameter. Lower is better.',
      text: (fit) => formatDecimal(fit.aic, 1),
    },
    {
      label: 'BIC',
      meaning: 'As AIC, with a penalty that grows with the sample. Lower is better.',
      text: (fit) => formatDecimal(fit.bic, 1),
    },
  ];
</script>

<table class="small" aria-label={label}>
  <thead>
    <tr>
      <th>Model</th>
      {#each INDICES as index (index.label)}<th class="number">
          <span class="term" title={index.meaning}>{index.label}</span>
        </th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each models as fit, i (i)}
      <tr>
        <th scope="row">{names[i]}</th>
        {#each INDICES as { label, text, meets } (label)}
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

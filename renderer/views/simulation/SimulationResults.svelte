<script lang="ts">
  import { counted, formatCount, formatPercent } from '../../../engine/words/numbers.ts';
  import {
    ALL_SCENARIOS,
    animalsNeeded,
    DESIGN_WORDS,
    METHODS,
    RATES,
    simulationColumns,
    WANTED_POWER,
  } from '../../../engine/words/simulation.ts';
  import type { Simulation } from '../../../preload/contract.ts';
  import SimulationPlots from '../../plots/SimulationPlots.svelte';

  const { simulation }: { simulation: Simulation } = $props();
  const { design, rows, replicates, seed } = $derived(simulation);
  const scenarios = $derived([...new Set(rows.map(({ scenario }) => scenario))]);
  const sizes = $derived([...new Set(rows.map(({ samples }) => samples))]);
  let scenario = $derived(scenarios[0]);
  let size = $derived(sizes[Math.floor((sizes.length - 1) / 2)]);
  const own = $derived(rows.filter((row) => row.scenario === scenario));
  const listing = $derived(simulationColumns(design).find(({ name }) => name === 'listed'));
</script>

<div class="row">
  <h2 class="grow clip">{DESIGN_WORDS[design].title}</h2>
  <span class="soft small">Simulated · {counted(replicates, 'replicate')} · seed {seed}</span>
</div>
<p>{simulation.headline}</p>
{#if scenarios.length > 1}
  <label class="row">
    Scenario
    <select bind:value={scenario}>
      {#each scenarios as name (name)}<option value={name}>
          {name === ALL_SCENARIOS ? 'All together' : name}
        </option>{/each}
    </select>
  </label>
{/if}
<SimulationPlots rows={own} {scenario} planning={design === 'plan'} />
<table aria-label="Methods">
  <thead>
    <tr>
      <th>
        <label class="row">
          Method, with
          <select aria-label="Animals" bind:value={size}>
            {#each sizes as samples (samples)}<option value={samples}>{counted(samples, 'animal')}</option>{/each}
          </select>
        </label>
      </th>
      <th class="number">Correct</th>
      <th class="number">Wrong</th>
      {#each Object.values(RATES) as { label, meaning } (label)}
        <th class="number"><span class="term" title={meaning}>{label}</span></th>
      {/each}
      {#if listing}<th class="number"><span class="term" title={listing.meaning}>False among the best</span></th>{/if}
      {#if design === 'plan'}<th class="number">Animals for {formatPercent(WANTED_POWER)} power</th>{/if}
    </tr>
  </thead>
  <tbody>
    {#each own.filter(({ samples }) => samples === size) as row (row.method)}
      <tr>
        <th scope="row">{METHODS[row.method]}</th>
        <td class="number">{formatCount(row.correct)}</td>
        <td class="number">{formatCount(row.wrong)}</td>
        {#each Object.values(RATES) as { label, of } (label)}
          {const rate = $derived(of(row))}
          <td class="number">{rate === null ? '–' : formatPercent(rate)}</td>
        {/each}
        {#if listing}
          <td class="number">
            {row.listed > 0 ? `${formatCount(row.listedFalse)} of ${formatCount(row.listed)}` : '–'}
          </td>
        {/if}
        {#if design === 'plan'}
          {const needed = $derived(animalsNeeded(rows, row.method))}
          <td class="number">
            {needed === null
              ? `over ${formatCount(sizes.at(-1)!)}`
              : `${needed === sizes[0] ? 'at most ' : ''}${formatCount(needed)}`}
          </td>
        {/if}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  h2 {
    font-size: 17px;
  }
  thead th {
    position: static;
  }
  thead select {
    padding: 1px 4px;
  }
</style>

<!-- How automatic anchors are chosen. -->
<script lang="ts">
  import type { OrientRequest } from '../../preload/contract.ts';

  let { request = $bindable() }: { request: OrientRequest } = $props();
  const method = $derived(request.selection ?? (request.preset === 'paper' ? 'combined' : 'significant'));
</script>

<div class="grid">
  <label class="field wide">
    <span>Anchor selection</span>
    <select bind:value={() => method, (selection) => (request.selection = selection)}>
      <option value="significant">Genome-wide significant (recommended)</option>
      <option value="combined">Original NEO: greedy and forward</option>
      <option value="greedy">Original NEO: greedy only</option>
      <option value="forward">Original NEO: forward only</option>
    </select>
  </label>
  <label class="field">
    <span>Most anchors a trait</span><input
      type="number"
      min="1"
      max="12"
      placeholder="3"
      bind:value={request.maxAnchors}
    />
  </label>
  <label class="field">
    <span>Significance level</span><input
      type="number"
      min="0.001"
      max="0.5"
      step="any"
      placeholder="0.05"
      bind:value={request.alpha}
    />
  </label>
  {#if method !== 'significant'}
    <label class="field">
      <span>Greedy K</span><input
        type="number"
        min="1"
        max="10"
        placeholder="4"
        disabled={method === 'forward'}
        bind:value={request.greedyK}
      />
    </label>
    <label class="field">
      <span>Forward K</span><input
        type="number"
        min="1"
        max="10"
        placeholder="5"
        disabled={method === 'greedy'}
        bind:value={request.forwardK}
      />
    </label>
    <div class="stack wide switches">
      <label class="row">
        <input type="checkbox" bind:checked={request.dropRedundant} /> Drop redundant markers (|r| ≥ 0.9)
      </label>
      <label class="row">
        <input type="checkbox" bind:checked={request.sameChromosome} /> Allow several anchors on a chromosome
      </label>
    </div>
  {/if}
</div>

<style>
  .grid {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 12px;
  }
  .wide {
    grid-column: span 2;
  }
  .switches {
    justify-content: flex-end;
    gap: 4px;
  }
</style>

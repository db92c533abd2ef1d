<!-- Which samples an analysis uses, and optionally which of their attributes it adjusts for. -->
<script lang="ts">
  import type { OrientRequest, StudyOverview } from '../../preload/contract.ts';

  interface Props {
    attributes: StudyOverview['attributes'];
    where: NonNullable<OrientRequest['where']>;
    adjust?: string[];
  }
  let { attributes, where = $bindable(), adjust = $bindable() }: Props = $props();
  const groups = $derived(
    attributes.flatMap(({ name, labels }) => (labels && labels.length > 1 ? [{ name, labels }] : [])),
  );
  const amounts = $derived(adjust ? attributes.filter(({ numeric }) => numeric) : []);

  function restrict(attribute: string, label: string): void {
    where = [
      ...where.filter((filter) => filter.attribute !== attribute),
      ...(label ? [{ attribute, labels: [label] }] : []),
    ];
  }
</script>

{#snippet adjusting(name: string)}
  <label class="row">
    <input
      type="checkbox"
      bind:checked={
        () => adjust!.includes(name),
        (on) => (adjust = [...adjust!.filter((other) => other !== name), ...(on ? [name] : [])])
      }
    />
    Adjust for {name}
  </label>
{/snippet}

{#if groups.length + amounts.length > 0}
  <div class="field">
    <span>Samples</span>
    {#each groups as { name, labels } (name)}
      {const only = $derived(where.find(({ attribute }) => attribute === name)?.labels[0] ?? '')}
      <div class="row">
        <select aria-label="Samples by {name}" bind:value={() => only, (label) => restrict(name, label)}>
          <option value="">Every {name}</option>
          {#each labels as label (label)}<option value={label}>Only {name} = {label}</option>{/each}
        </select>
        {#if adjust && !only}{@render adjusting(name)}{/if}
      </div>
    {/each}
    {#if amounts.length > 0}
      <div class="row amounts">
        {#each amounts as { name } (name)}{@render adjusting(name)}{/each}
      </div>
    {/if}
    {#if adjust && groups.some(({ name }) => name === 'sex') && !adjust.includes('sex') && !where.some(({ attribute }) => attribute === 'sex')}
      <p class="warning small">
        Both sexes are analysed together without adjusting for sex, which can itself correlate traits.
      </p>
    {/if}
  </div>
{/if}

<style>
  .amounts {
    flex-wrap: wrap;
    gap: 4px 18px;
  }
  select {
    width: calc(50% - 6px);
    margin-right: 4px;
  }
</style>

<script lang="ts" generics="Key extends string">
  interface Props {
    label: string;
    choices: Record<Key, { title: string; detail: string }>;
    chosen: Key;
  }
  let { label, choices, chosen = $bindable() }: Props = $props();
  const name = $props.id();
  const keys = $derived(Object.keys(choices) as Key[]);
</script>

<div role="radiogroup" aria-label={label}>
  {#each keys as key (key)}
    <label class="row">
      <input type="radio" {name} value={key} bind:group={chosen} />
      <span><strong>{choices[key].title}</strong><br /><span class="soft small">{choices[key].detail}</span></span>
    </label>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px 12px;
  }
  label {
    gap: 12px;
    padding: 9px 12px;
    border: 1px solid var(--line);
    border-radius: 9px;
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--chosen);
  }
  strong {
    font-weight: 600;
  }
</style>

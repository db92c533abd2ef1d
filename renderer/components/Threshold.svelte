<!-- A slider for the least value of a score. -->
<script lang="ts">
  interface Props {
    name: string;
    meaning: string;
    value: number;
    min: number;
    max: number;
    step: number;
    onchange: (value: number) => void;
  }
  const { name, meaning, value, min, max, step, onchange }: Props = $props();
</script>

<label class="row">
  <span class="term" title={meaning}>{name} ≥ {value.toFixed(step < 0.1 ? 2 : 1)}</span>
  <input
    type="range"
    aria-label="Least {name}"
    {min}
    {max}
    {step}
    {value}
    oninput={({ currentTarget }) => onchange(currentTarget.valueAsNumber)}
  />
</label>

<style>
  span {
    min-width: 124px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  input {
    width: clamp(70px, 7vw, 130px);
  }
</style>

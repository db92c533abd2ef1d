<!-- How many of the listed directions should be false. -->
<script lang="ts">
  import { describeExpectation, type Expectation } from '../../engine/words/confidence.ts';

  const { expectation, onlyArrows }: { expectation?: Expectation; onlyArrows: boolean } = $props();
  const text = $derived(expectation ? describeExpectation(expectation, onlyArrows ? 'arrow' : 'possible arrow') : '');
</script>

{#if text}
  <span
    class="clip term"
    title="{text}. This adds up one less the confidence of each, over all pages of the table. Confidence is calibrated on simulations only."
  >
    {text}
  </span>
{/if}

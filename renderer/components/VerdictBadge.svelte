<script lang="ts">
  import { VERDICT_WORDS, type DirectionVerdict } from '../../engine/words/verdicts.ts';

  const { verdict }: { verdict: DirectionVerdict } = $props();
</script>

<span class={verdict} title={VERDICT_WORDS[verdict].meaning}>{VERDICT_WORDS[verdict].label}</span>

<style>
  span {
    display: inline-block;
    padding: 1px 9px;
    border-radius: 10px;
    background: var(--hover);
    color: var(--soft);
    font-size: 12px;
    font-weight: 500;
  }
  .supported {
    background: var(--good-wash);
    color: var(--good);
  }
  .suggestive {
    background: var(--warn-wash);
    color: var(--warn);
  }
</style>

<script lang="ts" module>
  /** Remedies and notes name their command-line flags in brackets, which mean nothing here. */
  export function withoutFlags(text: string): string {
    return text.replace(/ \(--[^)]*\)/g, '');
  }
</script>

<script lang="ts">
  import { problemPlace, type Problem } from '../../engine/words/userError.ts';

  const { problems }: { problems: Problem[] } = $props();
</script>

{#if problems.length > 0}
  <div role="alert">
    <ul class="stack">
      {#each problems as problem, i (i)}
        <li>
          {#if problemPlace(problem)}<strong>{problemPlace(problem)}:</strong>{/if}
          {problem.message}
          {#if problem.remedy && problem.remedy !== problems[i + 1]?.remedy}<p>{withoutFlags(problem.remedy)}</p>{/if}
        </li>
      {/each}
    </ul>
  </div>
{/if}

<style>
  div {
    max-height: 280px;
    padding: 10px 12px;
    overflow: auto;
    border-radius: 8px;
    background: var(--bad-wash);
    overflow-wrap: anywhere;
  }
  strong {
    color: var(--bad);
    font-weight: 600;
  }
  p {
    font-weight: 550;
  }
</style>

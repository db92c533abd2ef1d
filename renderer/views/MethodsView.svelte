<script lang="ts">
  import ProblemList from '../components/ProblemList.svelte';
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';
  import { Remote } from '../state/remote.svelte.ts';

  const { info }: { info: { id: number; facts: [string, string][] } } = $props();
  const manuscript = new Remote('manuscript', () => [info.id]);
  const texts = $derived(
    Object.entries({
      'Methods paragraph': manuscript.value && [manuscript.value.methods, ...manuscript.value.references].join('\n\n'),
      'Figure legend': manuscript.value?.legend,
    }),
  );

  async function copy(title: string, text: string): Promise<void> {
    await call('copyText', text);
    app.say(`Copied the ${title}.`);
  }
</script>

<div class="page">
  <dl>
    {#each info.facts as [label, text], i (i)}<dt class="soft">{label}</dt>
      <dd>{text}</dd>{/each}
  </dl>
  <ProblemList problems={manuscript.problems} />
  {#each texts as [title, text] (title)}
    {#if text}
      <section class="stack" aria-label={title}>
        <div class="row">
          <h3 class="caption grow">{title}</h3>
          <button aria-label="Copy the {title}" onclick={() => app.attempt(() => copy(title, text))}>Copy</button>
        </div>
        <p>{text}</p>
      </section>
    {/if}
  {/each}
</div>

<style>
  .page {
    padding: 12px 16px;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
  dl {
    display: grid;
    grid-template-columns: 130px minmax(0, 640px);
    gap: 9px 16px;
    margin-bottom: 24px;
  }
  section {
    max-width: 786px;
    margin-bottom: 16px;
    padding: 10px 14px 14px;
    border-radius: 10px;
    background: var(--panel);
    white-space: pre-line;
  }
</style>

<!-- What every result opens with: its tabs and its headline. The last tab is always the methods. -->
<script lang="ts" generics="Tab extends string">
  import type { Snippet } from 'svelte';
  import { app } from '../state/app.svelte.ts';
  import MethodsView from '../views/MethodsView.svelte';
  import Tabs from './Tabs.svelte';

  interface Props {
    info: { id: number; title: string; headline: string; facts: [string, string][] };
    tabs: readonly Tab[];
    tab: Tab;
    unsaved: boolean;
    filters?: Snippet;
    children: Snippet;
  }
  let { info, tabs, tab = $bindable(), unsaved, filters, children }: Props = $props();
  const methods = $derived(tab === tabs.at(-1));

  $effect(() => {
    if (unsaved) app.say('This project cannot be written, so the way you arrange it will not be kept.');
  });
</script>

<main aria-label={info.title}>
  <Tabs label="Views of the result" {tabs} bind:current={tab} />
  <div class="stack lead">
    {#if app.analysis?.outOfDate}
      <p class="warning small">
        The data have changed since this ran. It still shows the data that it saw.
        {#if app.canChange}<button class="link" onclick={() => app.rerun(app.analysis!)}>Run it again</button>{/if}
      </p>
    {/if}
    <p>{info.headline}</p>
    {#if !methods && tab !== 'Validation'}{@render filters?.()}{/if}
  </div>
  {#if methods}<MethodsView {info} />{:else}{@render children()}{/if}
</main>

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .lead {
    gap: 6px;
    padding: 8px 16px;
  }
</style>

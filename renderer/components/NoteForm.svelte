<script lang="ts" module>
  import { SvelteMap } from 'svelte/reactivity';

  /** What is being typed, kept so that a click on another edge loses none of it. */
  const drafts = new SvelteMap<string, string>();
</script>

<script lang="ts">
  import { tick } from 'svelte';
  import { LONGEST_NOTE } from '../../engine/words/notes.ts';
  import { app } from '../state/app.svelte.ts';

  interface Props {
    /** Names this form among all others. */
    draft: string;
    opener: string;
    text?: string;
    signed?: boolean;
    save: (text: string, author: string) => Promise<unknown>;
  }
  const { draft, opener, text = '', signed = false, save }: Props = $props();
  let author = $state(localStorage.getItem('author') ?? '');
  let [field, button] = $state<(HTMLElement | undefined)[]>([]);

  async function setOpen(open: boolean): Promise<void> {
    if (open) drafts.set(draft, text);
    else drafts.delete(draft);
    await tick();
    (open ? field : button)?.focus();
  }

  function onsubmit(event: Event): void {
    event.preventDefault();
    localStorage.setItem('author', author);
    void app.change(() => save(drafts.get(draft)!, author).then(() => setOpen(false)));
  }
</script>

{#if drafts.has(draft)}
  <form class="stack" {onsubmit}>
    <textarea
      aria-label="Note"
      rows="3"
      maxlength={LONGEST_NOTE}
      bind:this={field}
      bind:value={() => drafts.get(draft) ?? '', (typed) => drafts.set(draft, typed)}></textarea>
    <div class="row">
      {#if signed}<input
          class="grow"
          aria-label="Your name"
          placeholder="Your name"
          maxlength="100"
          bind:value={author}
        />{/if}
      <button type="button" onclick={() => setOpen(false)}>Cancel</button>
      <button class="primary" disabled={!drafts.get(draft)?.trim()}>Save</button>
    </div>
  </form>
{:else}
  <button class="link small" bind:this={button} onclick={() => setOpen(true)}>{opener}</button>
{/if}

<style>
  form {
    width: 100%;
  }
  .link {
    align-self: flex-start;
  }
</style>

<script lang="ts">
  import { formatMoment } from '../../engine/words/numbers.ts';
  import type { Note } from '../../preload/contract.ts';
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';
  import NoteForm from './NoteForm.svelte';

  const { note }: { note: Note } = $props();
  const { id, text, author, written } = $derived(note);
</script>

<article>
  <p>{text}</p>
  <div class="row small soft">
    <span class="grow">{[author, formatMoment(written)].filter(Boolean).join(' · ')}</span>
    {#if app.canChange}
      <button class="link" onclick={() => app.delete({ of: 'note', id }, 'the note')}>Delete</button>
      <NoteForm draft="{app.opened} note {id}" opener="Edit" {text} save={(edited) => call('editNote', id, edited)} />
    {/if}
  </div>
</article>

<style>
  article {
    padding: 8px 10px;
    border-left: 3px solid var(--second);
    border-radius: 0 8px 8px 0;
    background: var(--panel);
    overflow-wrap: anywhere;
  }
  p {
    margin-bottom: 4px;
    white-space: pre-wrap;
  }
  .row {
    flex-wrap: wrap;
    align-items: flex-start;
  }
</style>

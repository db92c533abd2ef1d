<!-- The notes on one analysis, trait or edge, and a place to add another. -->
<script lang="ts">
  import { describeSubject, isSameSubject, type NoteSubject } from '../../engine/words/notes.ts';
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';
  import NoteCard from './NoteCard.svelte';
  import NoteForm from './NoteForm.svelte';

  const { about }: { about: NoteSubject } = $props();
  const notes = $derived(app.project!.notes.filter((note) => isSameSubject(note.about, about)));
  const subject = $derived(describeSubject(about));
  const draft = $derived(`${app.opened} ${subject}`);
</script>

{#if notes.length > 0 || app.canChange}
  <section class="stack" aria-label="Notes on {subject}">
    {#each notes as note (note.id)}<NoteCard {note} />{/each}
    {#if app.canChange}
      {#key draft}
        <NoteForm {draft} opener="+ Add a note" save={(text, author) => call('addNote', about, text, author)} signed />
      {/key}
    {/if}
  </section>
{/if}

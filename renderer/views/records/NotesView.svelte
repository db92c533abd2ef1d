<script lang="ts">
  import { describeSubject, type NoteSubject } from '../../../engine/words/notes.ts';
  import { UserError } from '../../../engine/words/userError.ts';
  import type { ProjectInfo } from '../../../preload/contract.ts';
  import NoteCard from '../../components/NoteCard.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { call } from '../../state/bridge.ts';
  import RecordPage from './RecordPage.svelte';

  const { project }: { project: ProjectInfo } = $props();

  function heading(about: NoteSubject): string {
    return 'analysis' in about
      ? `“${project.analyses.find(({ id }) => id === about.analysis)?.title}”`
      : describeSubject(about);
  }

  /** An edge is shown in the latest analysis that has it. */
  async function show(about: NoteSubject): Promise<void> {
    if ('analysis' in about) return app.go(about.analysis);
    if (about.traits.length === 1) return app.go('traits', { trait: about.traits[0] });
    for (const { id, kind } of project.analyses.toReversed()) {
      const pair = kind === 'scan' ? null : await call('findPair', id, about.traits).catch(() => null);
      if (pair !== null) return app.go(id, { pair });
    }
    throw new UserError(`No analysis now has ${describeSubject(about)}.`);
  }
</script>

<RecordPage title="Notes" lead="Everything that anyone has written in this project, newest first.">
  {#each project.notes.toReversed() as note (note.id)}
    <div class="stack">
      <p>On <button class="link" onclick={() => app.attempt(() => show(note.about))}>{heading(note.about)}</button></p>
      <NoteCard {note} />
    </div>
  {:else}
    <p>There are none yet. Click an edge or a trait, and choose “Add a note” in the right-hand panel.</p>
  {/each}
</RecordPage>

<style>
  .stack {
    gap: 4px;
  }
  .link {
    white-space: normal;
  }
</style>

<!-- What can be done with the open analysis as a whole. -->
<script lang="ts">
  import type { AnalysisEntry, Verification } from '../../../preload/contract.ts';
  import Dialog from '../../components/Dialog.svelte';
  import Notes from '../../components/Notes.svelte';
  import Popover from '../../components/Popover.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { call } from '../../state/bridge.ts';
  import RenameDialog from './RenameDialog.svelte';

  const {
    analysis,
    onverified,
  }: { analysis: AnalysisEntry; onverified: (title: string, found: Verification) => void } = $props();
  let dialog = $state<'rename' | 'notes' | null>(null);
  const onclose = (): void => void (dialog = null);
  const { id, title, kind } = $derived(analysis);
  const notes = $derived(app.project!.notes.filter(({ about }) => 'analysis' in about && about.analysis === id).length);
  const other = $derived(app.project!.analyses.findLast((entry) => entry.id !== id && entry.kind !== 'scan'));

  function verify({ id, title }: AnalysisEntry): Promise<void> {
    return app.attempt(async () => onverified(title, await call('verify', id)));
  }

  const items: [label: string, help: string, enabled: boolean, act: () => unknown][] = $derived([
    ['Run again', 'The same settings, on the data as they are now', app.canChange, () => app.rerun(analysis)],
    [
      'Compare…',
      'Which arrows differ from those of another analysis',
      kind !== 'scan' && !!other,
      () =>
        (app.comparing = { first: Math.min(id, other!.id), second: Math.max(id, other!.id), withSuggestive: false }),
    ],
    ['Verify', 'Recompute it, and check every stored number', true, () => verify(analysis)],
    ['Rename…', '', app.canChange, () => (dialog = 'rename')],
    ['Duplicate', '', app.canChange, () => app.duplicate(id)],
    ['Delete', '', app.canChange, () => app.delete({ of: 'analysis', id }, `“${title}”`)],
  ]);
</script>

<button onclick={() => (dialog = 'notes')}>{notes > 0 ? `✎ Notes (${notes})` : 'Notes'}</button>
<Popover label="This analysis">
  {#each items as [label, help, enabled, act] (label)}
    <button
      class="bare item"
      disabled={!enabled}
      onclick={({ currentTarget }) => (currentTarget.parentElement!.hidePopover(), act())}
    >
      {label}
      {#if help}<span class="soft small">{help}</span>{/if}
    </button>
  {/each}
</Popover>

{#if dialog === 'rename'}
  <RenameDialog {analysis} {onclose} />
{:else if dialog === 'notes'}
  <Dialog title="Notes on “{title}”" {onclose}>
    <p class="soft">
      {app.canChange
        ? 'Notes travel with the project. To write one on an edge or a trait, click it and look in the right-hand panel.'
        : 'Notes cannot be added while the project is read-only.'}
    </p>
    <Notes about={{ analysis: id }} />
    {#snippet actions()}<button onclick={onclose}>Close</button>{/snippet}
  </Dialog>
{/if}

<style>
  .item {
    display: flex;
    flex-direction: column;
    width: calc(100% + 12px);
    margin: 0 -6px;
    padding: 5px 10px;
  }
</style>

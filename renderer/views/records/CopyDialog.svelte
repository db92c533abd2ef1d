<script lang="ts">
  import { formatBytes } from '../../../engine/words/forecast.ts';
  import { counted } from '../../../engine/words/numbers.ts';
  import type { ProjectInfo } from '../../../preload/contract.ts';
  import Dialog from '../../components/Dialog.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { call } from '../../state/bridge.ts';

  const { project, onclose }: { project: ProjectInfo; onclose: () => void } = $props();
  const leftOut = $state<Record<number, boolean>>({});
  let withNotes = $state(true);

  function send(): void {
    const analyses = project.analyses.map(({ id }) => id).filter((id) => !leftOut[id]);
    const contents = { analyses, withoutNotes: !withNotes };
    void app.attempt(async () => {
      const copy = await call('sendCopy', contents);
      if (copy)
        app.say(`Wrote ${copy.path} (${formatBytes(copy.bytes)}). That one file is all that a colleague needs.`);
    });
    onclose();
  }
</script>

<Dialog title="Send a copy" width={560} {onclose}>
  <p>
    This writes one compact file, for you to attach or put on a shared drive. It holds all the data, and nothing that
    you have deleted. Your colleague needs none of your source files.
  </p>
  {#if project.analyses.length > 0}
    <div class="field" role="group" aria-label="Analyses">
      <span>Analyses, with their validations and figures</span>
      {#each project.analyses as { id, title, caption } (id)}
        <label class="row">
          <input type="checkbox" bind:checked={() => !leftOut[id], (kept) => (leftOut[id] = !kept)} />
          <span class="grow clip">{title}</span><span class="soft small">{caption}</span>
        </label>
      {/each}
    </div>
  {/if}
  <label class="row">
    <input type="checkbox" bind:checked={withNotes} />
    The history{project.notes.length > 0 ? ` and ${counted(project.notes.length, 'note')}` : ''}
  </label>
  {#snippet actions()}
    <button onclick={onclose}>Cancel</button>
    <button class="primary" onclick={send}>Save the copy…</button>
  {/snippet}
</Dialog>

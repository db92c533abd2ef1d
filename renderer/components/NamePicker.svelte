<!-- Chooses traits or markers of the project, by typing or by pasting a list. -->
<script lang="ts">
  import { counted, listed } from '../../engine/words/numbers.ts';
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';
  import NameSearch from './NameSearch.svelte';

  interface Props {
    label: string;
    of?: 'traits' | 'markers';
    names: string[];
    single?: boolean;
    placeholder?: string;
  }
  let { label, of = 'traits', names = $bindable(), single = false, placeholder }: Props = $props();
  const MOST_CHIPS = 12;
  let unknown = $state<string[]>([]);

  function add(more: string[]): void {
    names = single ? more.slice(0, 1) : [...new Set([...names, ...more])];
  }

  function onpaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData('text').trim() ?? '';
    if (single || !/[\s,;]/.test(pasted)) return;
    event.preventDefault();
    const field = event.currentTarget as HTMLInputElement;
    void app.attempt(async () => {
      // Names may hold commas or spaces, so a piece is split further only if it is no name as it stands.
      let pieces = [pasted];
      for (const separator of [/[\r\n\t]+/, /[,;]/, /\s+/]) {
        const matches = await call('matchNames', of, pieces);
        pieces = pieces
          .flatMap((piece, i) => (matches[i].length > 0 ? [piece] : piece.split(separator).map((part) => part.trim())))
          .filter(Boolean);
      }
      const matches = await call('matchNames', of, pieces);
      // A gene with several probes brings them all.
      add(matches.flat());
      // An empty list would mean all traits.
      if (names.length === 0) field.setCustomValidity('None of the pasted names was found.');
      unknown = pieces.filter((_, i) => matches[i].length === 0);
    });
  }
</script>

<div class="field grow" role="group" aria-label={label}>
  <span>{label}</span>
  {#if !single || names.length === 0}
    <NameSearch
      {of}
      {label}
      placeholder={(names.length === 0 && placeholder) || (single ? 'Type a name…' : 'Type a name, or paste a list…')}
      onpick={(name) => add([name])}
      {onpaste}
    />
  {/if}
  {#if names.length > 0}
    <ul class={['row', { single }]}>
      {#each names.slice(0, MOST_CHIPS) as name (name)}
        <li class="row chip">
          <span class="grow clip">{name}</span>
          <button
            class="bare"
            aria-label="Remove {name}"
            onclick={() => (names = names.filter((other) => other !== name))}
          >
            ✕
          </button>
        </li>
      {/each}
      {#if names.length > MOST_CHIPS}
        <li class="small">
          … {counted(names.length, 'name')} in all · <button class="link" onclick={() => (names = [])}>Clear</button>
        </li>
      {/if}
    </ul>
  {/if}
  {#if unknown.length > 0}<p class="small unknown" role="status">
      Not found: {listed(unknown, 20)}
    </p>{/if}
</div>

<style>
  ul {
    flex-wrap: wrap;
    gap: 4px;
  }
  .chip {
    max-width: 100%;
    padding: 2px 8px;
    border-radius: 7px;
    background: var(--chosen);
  }
  .single .chip {
    width: 100%;
    padding: 6px 10px;
  }
  .chip button {
    color: var(--soft);
    font-size: 11px;
  }
  .unknown {
    color: var(--warn);
  }
</style>

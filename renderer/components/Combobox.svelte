<!-- A search field with suggestions. The list is a popover, so that a scrolling dialog cannot cut it off. -->
<script lang="ts">
  interface Props {
    label: string;
    placeholder: string;
    text: string;
    options: { name: string; detail?: string }[];
    /** The options do not yet answer the text. */
    pending?: boolean;
    onpick: (index: number) => void;
    onpaste?: (event: ClipboardEvent) => void;
  }
  let { label, placeholder, text = $bindable(), options, pending = false, onpick, onpaste }: Props = $props();
  const id = $props.id();
  let focused = $state(false);
  let active = $state(0);
  let picking = $state(false);
  const open = $derived(focused && text.trim() !== '');

  // Enter can come before the suggestions do; it then waits for them.
  $effect(() => {
    if (!picking || pending) return;
    picking = false;
    if (open && options.length > 0) pick(Math.min(active, options.length - 1));
  });

  function pick(index: number): void {
    onpick(index);
    text = '';
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!open) return;
    if (event.key === 'ArrowDown') active = Math.min(active + 1, options.length - 1);
    else if (event.key === 'ArrowUp') active = Math.max(active - 1, 0);
    else if (event.key === 'Enter') picking = true;
    else if (event.key === 'Escape') text = '';
    else return;
    event.preventDefault();
  }
</script>

<input
  type="search"
  role="combobox"
  aria-label={label}
  aria-expanded={open}
  aria-controls="{id}-list"
  aria-activedescendant={open && options.length > 0 ? `${id}-${active}` : undefined}
  style:anchor-name="--{id}"
  {placeholder}
  {onkeydown}
  {onpaste}
  bind:value={text}
  bind:focused
  {@attach (input) => input.setCustomValidity(text.trim() ? 'Choose a name from the list, or clear this field.' : '')}
  oninput={() => (active = 0)}
/>
{#if open}
  <ul
    id="{id}-list"
    role="listbox"
    aria-label={label}
    popover="manual"
    style:position-anchor="--{id}"
    {@attach (list) => list.showPopover()}
  >
    {#each options as { name, detail }, i (i)}
      <li
        id="{id}-{i}"
        class="row"
        role="option"
        aria-selected={i === active}
        onpointerdown={(event) => {
          event.preventDefault();
          pick(i);
        }}
      >
        <span class="grow clip">{name}</span><span class="soft small">{detail}</span>
      </li>
    {:else}
      <li class="soft">{pending ? 'Searching…' : 'Nothing by that name'}</li>
    {/each}
  </ul>
{/if}

<style>
  input {
    width: 100%;
  }
  ul {
    position-area: bottom span-right;
    position-try-fallbacks: flip-block;
    min-width: anchor-size(width);
    max-width: 520px;
    margin: 4px 0;
    padding: 4px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--page);
    box-shadow: var(--shadow);
    color: inherit;
  }
  li {
    padding: 4px 8px;
    border-radius: 5px;
    cursor: pointer;
  }
  li[aria-selected='true'],
  li[role='option']:hover {
    background: var(--chosen);
  }
</style>

<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    width?: number;
    /** A fixed height, for content that changes while it is open. */
    height?: number;
    header?: Snippet;
    onclose: () => void;
    children: Snippet;
    actions: Snippet;
  }
  const { title, width = 520, height, header, onclose, children, actions }: Props = $props();
  const id = $props.id();
</script>

<dialog
  {@attach (dialog) => dialog.showModal()}
  {onclose}
  aria-labelledby={id}
  style:width="{width}px"
  style:height={height && `${height}px`}
>
  <h2 {id}>{title}</h2>
  {#if header}<div class="header">{@render header()}</div>{/if}
  <div class="body">{@render children()}</div>
  <footer class="row">{@render actions()}</footer>
</dialog>

<style>
  dialog {
    display: flex;
    flex-direction: column;
    max-width: calc(100vw - 40px);
    max-height: calc(100vh - 40px);
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--page);
    box-shadow: var(--shadow);
    color: inherit;
  }
  dialog::backdrop {
    background: rgb(15 20 30 / 40%);
  }
  h2 {
    padding: 18px 22px 6px;
    font-size: 17px;
  }
  .header {
    margin: -4px 6px 6px;
  }
  .body {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    gap: 16px;
    padding: 8px 22px 20px;
    overflow: auto;
  }
  footer {
    justify-content: flex-end;
    padding: 12px 22px;
    border-top: 1px solid var(--line);
  }
</style>

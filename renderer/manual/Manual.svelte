<script lang="ts">
  import { htmlOf, PAGES } from './pages.ts';

  let hash = $state(location.hash);
  let search = $state('');
  let main: HTMLElement;
  const [name, heading] = $derived(hash.slice(1).split('/'));
  const page = $derived(PAGES.find((own) => own.name === name) ?? PAGES[0]);
  const words = $derived(search.toLowerCase().split(/\s+/).filter(Boolean));
  const found = $derived(PAGES.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word))));

  $effect(() => {
    void page;
    const texts = document.createNodeIterator(main, NodeFilter.SHOW_TEXT);
    const ranges: Range[] = [];
    for (let node = texts.nextNode(); node; node = texts.nextNode()) {
      for (const match of words.flatMap((word) => [
        ...node.textContent!.matchAll(new RegExp(RegExp.escape(word), 'gi')),
      ])) {
        ranges.push(new Range());
        ranges.at(-1)!.setStart(node, match.index);
        ranges.at(-1)!.setEnd(node, match.index + match[0].length);
      }
    }
    CSS.highlights.set('found', new Highlight(...ranges));
    const start = (heading && document.getElementById(heading)) || ranges.at(0)?.startContainer.parentElement;
    if (start) start.scrollIntoView();
    else main.scrollTop = 0;
  });
</script>

<svelte:head><title>{page.title} – Lodestone manual</title></svelte:head>
<svelte:window onhashchange={() => (hash = location.hash)} />

<div class="manual">
  <nav aria-label="Pages">
    <input type="search" aria-label="Search the manual" placeholder="Search…" bind:value={search} />
    {#each found as own (own.name)}
      <a href="#{own.name}" aria-current={own === page && 'page'}>{own.title}</a>
    {:else}
      <p class="soft">No page has these words.</p>
    {/each}
  </nav>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <main tabindex="0" bind:this={main}>
    <!-- eslint-disable-next-line svelte/no-at-html-tags -- The app's own pages. Nothing from a project reaches this window. -->
    <article>{@html htmlOf(page)}</article>
  </main>
</div>

<style>
  .manual {
    display: flex;
    height: 100vh;
  }
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 210px;
    padding: 12px 8px;
    overflow-y: auto;
    border-right: 1px solid var(--line);
    background: var(--panel);
  }
  input {
    margin-bottom: 8px;
  }
  nav > :is(a, p) {
    padding: 4px 8px;
    border-radius: 7px;
    text-decoration: none;
  }
  nav a {
    color: inherit;
  }
  nav a:hover {
    background: var(--hover);
  }
  nav a[aria-current='page'] {
    background: var(--chosen);
    color: var(--accent);
    font-weight: 600;
  }
  main {
    flex: 1;
    padding: 24px 32px 48px;
    overflow: auto;
    outline-offset: -2px;
  }
  article {
    max-width: 820px;
    font-size: 14.5px;
    line-height: 1.55;
  }
  article :global {
    :is(h2, h3) {
      margin-top: 28px;
      scroll-margin-top: 16px;
    }
    :is(p, ul, ol, table, pre) {
      margin: 12px 0;
    }
    ul {
      padding-left: 22px;
      list-style: disc;
    }
    a {
      color: var(--accent);
    }
    img {
      width: 100%;
      border: 1px solid var(--edge);
      border-radius: 8px;
    }
    :is(th, td) {
      position: static;
      font-size: 13px;
      vertical-align: top;
      white-space: normal;
    }
    :is(code, pre) {
      border-radius: 5px;
      background: var(--panel);
      font-size: 12.5px;
    }
    pre {
      padding: 10px 12px;
      white-space: pre-wrap;
    }
    ::highlight(found) {
      background: var(--warn-wash);
      color: var(--warn);
    }
  }
</style>

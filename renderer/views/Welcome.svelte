<script lang="ts">
  import logo from '../../resources/icon.svg';
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';
  import { Remote } from '../state/remote.svelte.ts';

  const recent = new Remote('recentProjects', () => []);
</script>

<main>
  <div class="sheet">
    <header class="row">
      <img src={logo} alt="" width="56" height="56" />
      <div>
        <h1>Lodestone</h1>
        <p class="soft lead">Which trait drives which? Genetic markers show the way.</p>
      </div>
    </header>

    <div class="cards">
      <section class="stack">
        <h2>See what an answer looks like</h2>
        <p class="soft grow">A simulated mouse cross with liver expression and clinical traits, already analysed.</p>
        <button class="primary" disabled={app.busy} onclick={() => app.openExample()}>Open the example</button>
      </section>
      <section class="stack drop">
        <h2>Drop your own files here</h2>
        <p class="soft grow">
          Genotypes, traits and a map, as they are: text, Excel, R/qtl, PLINK, VCF and more. They stay on this computer.
        </p>
        <button disabled={app.busy} onclick={() => app.chooseFiles()}>Choose files…</button>
      </section>
    </div>

    <p class="soft">
      New here? <button class="link" onclick={() => call('openManual', 'tutorial')}>
        Take the ten-minute tutorial
      </button>. Planning a cross?
      <button class="link" onclick={() => (app.simulating = true)}>
        Simulate it, and see how many animals you need
      </button>
    </p>

    <section class="stack" aria-label="Recent projects">
      <div class="row">
        <h2 class="caption grow">Recent projects</h2>
        <button class="link" onclick={() => app.openProject(null)}>Open a project…</button>
      </div>
      <ul>
        {#each recent.value ?? [] as { name, path } (path)}
          <li>
            <button class="bare row recent" onclick={() => app.openProject(path)}>
              <strong>{name}</strong><span class="grow clip soft small">{path}</span>
            </button>
          </li>
        {:else}
          <li class="soft">Projects that you open will be listed here.</li>
        {/each}
      </ul>
    </section>
  </div>
</main>

<style>
  main {
    display: grid;
    flex: 1;
    place-items: center;
    padding: 24px;
    overflow: auto;
  }
  .sheet {
    display: flex;
    flex-direction: column;
    gap: 26px;
    width: 720px;
  }
  header {
    gap: 16px;
  }
  h1 {
    font-size: 28px;
    letter-spacing: -0.02em;
    line-height: 1.15;
  }
  .lead {
    font-size: 15px;
  }
  .cards {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 16px;
  }
  .cards section {
    padding: 22px;
    border: 1.5px solid transparent;
    border-radius: 12px;
    background: var(--panel);
  }
  .cards .drop {
    border: 1.5px dashed var(--edge);
    background: none;
  }
  .cards h2 {
    font-size: 16px;
  }
  .cards button {
    align-self: flex-start;
    margin-top: 10px;
  }
  .recent {
    width: calc(100% + 16px);
    margin: 0 -8px;
    padding: 6px 8px;
  }
  strong {
    font-weight: 550;
  }
</style>

<script lang="ts">
  import { networkPicture } from '../../engine/figures/networkPicture.ts';
  import { sceneOf } from '../../engine/figures/networkScene.ts';
  import { PAPER } from '../../engine/figures/palette.ts';
  import { PAGE_FRAME } from '../../engine/figures/svg.ts';
  import type { Network } from '../../preload/contract.ts';
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';
  import type { FigureState } from '../state/figure.svelte.ts';
  import Popover from './Popover.svelte';

  const { figure, network }: { figure: FigureState; network?: Network } = $props();
  const { view } = $derived(figure);
  const LAYOUTS = { layered: 'In layers', force: 'By force', circle: 'In a circle' };
  const arranged = $derived(
    network && network.shown > 0 && network.nodes.every(({ trait }) => `t${trait}` in view.positions),
  );
  let name = $state('');

  async function exportFigure(): Promise<void> {
    // An edge that is drawn only because it is selected is no part of the figure.
    const edges = network!.edges.map((edge) => ({ ...edge, visible: network!.part.includes(edge.pair) }));
    const drawn = { ...network!, edges };
    const picture = networkPicture(drawn, view.positions);
    const scene = sceneOf(drawn, PAPER.ramp);
    const forPage = networkPicture(drawn, await call('layOut', { ...scene, layout: view.layout, frame: PAGE_FRAME }));
    app.figure = { name: figure.title, picture, ...(forPage.width < 0.85 * picture.width && { forPage }) };
  }

  function save(event: Event): void {
    event.preventDefault();
    figure.save(name.trim());
    name = '';
  }

  function onkeydown(event: KeyboardEvent): void {
    const typing =
      event.target instanceof Element &&
      event.target.closest('input:not([type=checkbox], [type=radio], [type=range]), dialog');
    if (event.key !== 'z' || !(event.ctrlKey || event.metaKey) || event.shiftKey || typing || !figure.canUndo) return;
    event.preventDefault();
    figure.undo();
  }
</script>

<svelte:window {onkeydown} />

<Popover label="Figure">
  <div class="stack menu">
    <div class="row">
      <label class="field grow">
        <span>Layout</span>
        <select bind:value={() => view.layout, (layout) => figure.move({}, layout)}>
          {#each Object.entries(LAYOUTS) as [value, text] (value)}<option {value}>{text}</option>{/each}
        </select>
      </label>
      <label class="field grow">
        <span>Colour traits by</span>
        <select bind:value={() => view.colourBy, (colourBy) => (Object.assign(view, { colourBy }), figure.move({}))}>
          <option value={null}>Nothing</option>
          <option value="module">Module</option>
          <option value="chromosome">Chromosome</option>
        </select>
      </label>
    </div>
    {#if view.colourBy && network && !network.nodes.some(({ group }) => group)}
      <p class="soft small">
        {view.colourBy === 'module'
          ? 'None of these traits is in a module. Build modules first.'
          : 'Import gene positions first.'}
      </p>
    {/if}
    <label class="row">
      <input type="checkbox" bind:checked={view.whole} /> Draw every edge, up to the strongest 250
    </label>
    <div class="row">
      <button class="grow" title="Lay the network out afresh, to fit the window" onclick={() => figure.move({})}>
        Arrange
      </button>
      <button class="grow" title="Ctrl+Z" disabled={!figure.canUndo} onclick={() => figure.undo()}>
        Undo the last move
      </button>
    </div>
    <h3 class="caption">Saved views</h3>
    {#each view.saved as saved, i (saved.name)}
      <div class="row">
        <button class="link grow clip" onclick={() => figure.restore(saved.view)}>{saved.name}</button>
        <button class="bare soft" aria-label="Forget {saved.name}" onclick={() => view.saved.splice(i, 1)}>✕</button>
      </div>
    {/each}
    <form class="row" onsubmit={save}>
      <input
        class="grow"
        aria-label="Name of this view"
        placeholder="Such as Figure 2"
        maxlength="80"
        bind:value={name}
      />
      <button disabled={!name.trim()}>Save</button>
    </form>
    <button class="primary" disabled={!arranged} onclick={() => app.attempt(exportFigure)}>Export the figure…</button>
  </div>
</Popover>

<style>
  .menu {
    gap: 10px;
    width: 300px;
  }
  h3 {
    margin-top: 4px;
  }
</style>

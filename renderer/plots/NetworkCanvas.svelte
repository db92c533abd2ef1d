<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { networkLegend, sceneOf } from '../../engine/figures/networkScene.ts';
  import { counted } from '../../engine/words/numbers.ts';
  import type { Problem } from '../../engine/words/userError.ts';
  import type { Network } from '../../preload/contract.ts';
  import ProblemList from '../components/ProblemList.svelte';
  import type { FigureState } from '../state/figure.svelte.ts';
  import { Remote } from '../state/remote.svelte.ts';
  import Legend from './Legend.svelte';
  import { NetworkDrawing, type NetworkEvents } from './networkDrawing.ts';
  import { themeColour } from './themeColour.ts';

  interface Props {
    network?: Network;
    asked: { loading: boolean; problems: Problem[] };
    figure: FigureState;
    pair: number | null;
    trait?: number | null;
    events: NetworkEvents;
    empty: Snippet;
    /** What is left out of the picture. */
    remark: string;
  }
  const { network, asked, figure, pair, trait = null, events, empty, remark }: Props = $props();
  const { view } = $derived(figure);
  let drawing = $state.raw<NetworkDrawing>();
  const scene = $derived(network && !asked.loading ? sceneOf(network, themeColour('ramp')) : undefined);
  const placed = $derived(scene?.nodes.every(({ id }) => id in view.positions));
  const recalled = $derived(scene && !placed ? figure.recall(scene.nodes.map(({ id }) => id)) : undefined);
  // A worker lays it out, and the last picture stays meanwhile.
  const layout = new Remote('layOut', () =>
    scene && drawing && !placed && !recalled ? [{ ...scene, layout: view.layout, frame: drawing.frame }] : null,
  );

  function attach(container: HTMLElement): () => void {
    const created = new NetworkDrawing(container, events, (positions) => figure.move(positions));
    drawing = created;
    return () => created.destroy();
  }

  $effect(() => drawing?.retheme());
  $effect(() => {
    const { value, loading } = layout;
    const positions = recalled ?? (loading ? undefined : value);
    if (positions) untrack(() => figure.settle(positions));
  });
  $effect(() => {
    if (scene && placed) drawing?.draw(scene, $state.snapshot(view.positions));
    drawing?.choose(pair, trait);
  });
</script>

<div class="frame" aria-busy={!placed}>
  <div
    class="canvas"
    role="img"
    aria-label="A network of {counted(network?.shown ?? 0, 'edge')}. The table lists them."
    {@attach attach}
  ></div>
  {#if !network}
    <div class="message soft">
      {#if asked.loading}Loading…{/if}<ProblemList problems={asked.problems} />
    </div>
  {:else if network.nodes.length === 0}
    <p class="message soft">{@render empty()}</p>
  {:else if layout.loading || layout.problems.length > 0}
    <div class="progress soft small">
      {#if layout.loading}Arranging…{/if}<ProblemList problems={layout.problems} />
    </div>
  {/if}
</div>
{#if network}
  <footer>
    {#if remark}<p class="small soft clip" title={remark}>{remark}</p>{/if}
    <Legend items={networkLegend(network, themeColour('ramp'))} />
  </footer>
{/if}

<style>
  footer {
    padding: 0 16px 4px;
  }
  .progress {
    position: absolute;
    top: 6px;
    left: 16px;
  }
  .frame {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden;
  }
  .canvas,
  .message {
    position: absolute;
    inset: 0;
  }
  .message {
    display: grid;
    place-items: center;
    padding: 30px;
    text-align: center;
  }
</style>

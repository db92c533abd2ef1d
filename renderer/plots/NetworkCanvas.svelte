<script lang="ts">
  import type { Snippet } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { counted } from '../../engine/words/numbers.ts';
  import type { Problem } from '../../engine/words/userError.ts';
  import type { Network, ResultView } from '../../preload/contract.ts';
  import ProblemList from '../components/ProblemList.svelte';
  import { NetworkDrawing, type NetworkEvents } from './networkDrawing.ts';

  interface Props {
    network?: Network;
    asked: { loading: boolean; problems: Problem[] };
    traits: string[];
    positions: ResultView['positions'];
    pair: number | null;
    trait?: number | null;
    events: NetworkEvents;
    empty: Snippet;
  }
  const { network, asked, traits, positions, pair, trait = null, events, empty }: Props = $props();
  const dark = new MediaQuery('prefers-color-scheme: dark');
  let drawing = $state.raw<NetworkDrawing>();

  function attach(container: HTMLElement): () => void {
    const created = new NetworkDrawing(container, events);
    drawing = created;
    return () => created.destroy();
  }

  $effect(() => {
    void dark.current;
    drawing?.retheme();
  });
  $effect(() => {
    void dark.current;
    if (network && !asked.loading) drawing?.draw(network, traits, $state.snapshot(positions));
    drawing?.choose(pair, trait);
  });
</script>

<div class="frame">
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
  {/if}
</div>

<style>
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

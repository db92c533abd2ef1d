<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { counted, formatCount } from '../../engine/words/numbers.ts';
  import ProblemList from '../components/ProblemList.svelte';
  import type { Result } from '../state/result.svelte.ts';
  import { NetworkDrawing } from './networkDrawing.ts';
  import NetworkLegend from './NetworkLegend.svelte';

  const { result }: { result: Result } = $props();
  const { view, info } = $derived(result);
  const network = $derived(result.network.value);
  const leftOut = $derived(
    [
      network &&
        network.shown < network.matching &&
        `Drawing ${formatCount(network.shown)} of ${counted(network.matching, 'edge')}${view.overview ? ', grown from the strongest' : ''}. Double-click a trait for more.`,
      view.asAsked && 'Arrows against the direction of your question are hidden (see Options).',
      view.hideExplained && 'Arrows that a longer path explains are hidden.',
    ].filter(Boolean),
  );
  const dark = new MediaQuery('prefers-color-scheme: dark');
  let drawing = $state.raw<NetworkDrawing>();

  function attach(container: HTMLElement): () => void {
    const created = new NetworkDrawing(container, {
      selectPair: (pair) => (view.selectedPair = pair),
      selectTrait: (trait) => result.selectTrait(trait),
      expand: (trait) => result.expand(trait),
      moved: (positions) => (view.positions = positions),
    });
    drawing = created;
    return () => created.destroy();
  }

  $effect(() => {
    void dark.current;
    drawing?.retheme();
  });
  $effect(() => {
    void dark.current;
    if (network && !result.network.loading) drawing?.draw(network, info.traits, $state.snapshot(view.positions));
    drawing?.choose(view.selectedPair, view.selectedTrait);
  });
</script>

<section aria-label="Network">
  <div class="frame">
    <div
      class="canvas"
      role="img"
      aria-label="A network of {counted(network?.shown ?? 0, 'edge')}. The table lists them."
      {@attach attach}
    ></div>
    {#if !network}
      <div class="message soft">
        {#if result.network.loading}Loading…{/if}<ProblemList problems={result.network.problems} />
      </div>
    {:else if network.nodes.length === 0}
      <p class="message soft">
        {info.summary.storedPairs > 0
          ? 'No edge has the verdicts that are ticked. Tick another above to see its pairs.'
          : 'There is nothing to draw.'}
      </p>
    {/if}
  </div>
  {#if network}
    {#if leftOut.length > 0}<p class="small soft part">{leftOut.join(' ')}</p>{/if}
    <NetworkLegend {network} />
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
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
  .part {
    padding: 0 16px 4px;
  }
</style>

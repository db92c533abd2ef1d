<script lang="ts">
  import { untrack } from 'svelte';
  import { FIGURE_WIDTH_MM, svgDocument, type Picture } from '../../engine/figures/svg.ts';
  import { formatCount } from '../../engine/words/numbers.ts';
  import type { FigureFile } from '../../preload/contract.ts';
  import Dialog from '../components/Dialog.svelte';
  import { pngOf } from '../plots/capture.ts';
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';
  import { allValid } from '../state/validity.ts';

  /** `forPage` is the same in a narrower arrangement. */
  const { name, picture: asShown, forPage }: { name: string; picture: Picture; forPage?: Picture } = $props();
  const FORMATS = { svg: 'SVG, to edit', pdf: 'PDF', png: 'PNG' };
  const [MM_AN_INCH, COLUMN_MM, SMALLEST_TEXT_PX] = [25.4, 85, 11];
  /** The most that a canvas can hold. */
  const MOST_PIXELS = { side: 32_000, all: 250e6 };
  const LEAST_POINTS = 5;
  const pointsOf = ({ width }: Picture, mm: number): number => (SMALLEST_TEXT_PX * (mm / width) * 72) / MM_AN_INCH;
  let rearranged = $state(untrack(() => pointsOf(asShown, FIGURE_WIDTH_MM.usual) < LEAST_POINTS));
  const picture = $derived(rearranged && forPage ? forPage : asShown);
  let format = $state<FigureFile['format']>('svg');
  let widthMm = $state(untrack(() => (picture.width < 480 ? COLUMN_MM : FIGURE_WIDTH_MM.usual)));
  let dpi = $state(300);
  const heightMm = $derived((widthMm * picture.height) / picture.width);
  const pixels = $derived([widthMm, heightMm].map((mm) => Math.round((mm * dpi) / MM_AN_INCH)));
  const tooLarge = $derived(
    format === 'png' && (Math.max(...pixels) > MOST_PIXELS.side || pixels[0] * pixels[1] > MOST_PIXELS.all),
  );
  const points = $derived(pointsOf(picture, widthMm));
  const preview = $derived(`data:image/svg+xml,${encodeURIComponent(svgDocument(picture, FIGURE_WIDTH_MM.usual))}`);
  const onclose = (): void => void (app.figure = null);

  async function save(): Promise<void> {
    const figure = { name, format, widthMm, heightMm, dpi };
    const svg = svgDocument(picture, widthMm);
    const path = await call('saveFigure', {
      ...figure,
      content: format === 'png' ? await pngOf(svg, pixels[0], pixels[1]) : svg,
    });
    if (!path) return;
    app.say(`Exported to ${path}`);
    onclose();
  }
</script>

<Dialog title="Export this figure" width={680} {onclose}>
  <img src={preview} alt="{name}, as it will be exported" />
  <div class="row fields">
    <label class="field grow">
      <span>Format</span>
      <select bind:value={format}>
        {#each Object.entries(FORMATS) as [value, text] (value)}<option {value}>{text}</option>{/each}
      </select>
    </label>
    <label class="field grow">
      <span>Width (mm)</span>
      <input
        type="number"
        required
        min={FIGURE_WIDTH_MM.least}
        max={FIGURE_WIDTH_MM.most}
        step="any"
        bind:value={widthMm}
      />
    </label>
    {#if format === 'png'}
      <label class="field grow">
        <span>Dots an inch</span><input type="number" required min="36" max="2400" bind:value={dpi} />
      </label>
    {/if}
  </div>
  {#if forPage}<label class="row">
      <input type="checkbox" bind:checked={rearranged} /> Rearrange it to suit a page, with larger names
    </label>{/if}
  <p class={['small', tooLarge || points < LEAST_POINTS ? 'warning' : 'soft']}>
    {heightMm.toFixed(0)} mm high{format === 'png' ? `, ${pixels.map(formatCount).join(' × ')} pixels` : ''}, with text
    of {points.toFixed(1)} pt or more.
    {tooLarge
      ? 'That is too many pixels.'
      : points < LEAST_POINTS
        ? 'That is hard to read in print: draw less, or try another layout.'
        : `A journal's column is about ${COLUMN_MM} mm, and its page ${FIGURE_WIDTH_MM.usual}.`}
  </p>
  {#snippet actions()}
    <button onclick={onclose}>Cancel</button>
    <button class="primary" disabled={tooLarge} onclick={(event) => allValid(event) && app.attempt(save)}>
      Export…
    </button>
  {/snippet}
</Dialog>

<style>
  img {
    height: min(340px, 45vh);
    border: 1px solid var(--line);
    border-radius: 8px;
    background: white;
    object-fit: contain;
  }
  .fields {
    gap: 12px;
  }
</style>

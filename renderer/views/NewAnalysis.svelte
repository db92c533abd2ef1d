<script lang="ts">
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import type { StudyOverview } from '../../preload/contract.ts';
  import Choices from '../components/Choices.svelte';
  import Dialog from '../components/Dialog.svelte';
  import NamePicker from '../components/NamePicker.svelte';
  import SampleSettings from '../components/SampleSettings.svelte';
  import SelectionSettings from '../components/SelectionSettings.svelte';
  import { app } from '../state/app.svelte.ts';
  import { QUESTIONS, type Question } from '../state/question.svelte.ts';

  let {
    overview,
    question = $bindable(),
    onclose,
  }: { overview: StudyOverview; question: Question; onclose: () => void } = $props();
  const ALL = 'All traits. Or type a name, or paste a list…';
</script>

<Dialog title="What would you like to know?" width={760} {onclose}>
  <Choices label="Question" choices={QUESTIONS} bind:chosen={question.kind} />

  <div class="row fields">
    {#if question.kind === 'set'}
      <NamePicker label="Traits" placeholder={ALL} bind:names={question.traits.set} />
    {:else if question.kind === 'around'}
      <label class="field grow">
        <span>Look</span>
        <select bind:value={question.looking}>
          <option value="downstream">Downstream: what does it drive?</option>
          <option value="upstream">Upstream: what drives it?</option>
        </select>
      </label>
      <NamePicker label="Trait" single bind:names={question.traits.around} />
    {:else if question.kind === 'between'}
      <NamePicker label="Possible drivers" placeholder={ALL} bind:names={question.traits.drivers} />
      <NamePicker label="Possible responders" placeholder={ALL} bind:names={question.traits.responders} />
    {:else}
      <NamePicker label="Trait A" single bind:names={question.traits.a} />
      <NamePicker label="Trait B" single bind:names={question.traits.b} />
    {/if}
  </div>

  <SampleSettings attributes={overview.attributes} bind:where={question.where} bind:adjust={question.groups} />

  <details open={question.anchors.length > 0}>
    <summary>Choose <span title={GLOSSARY.anchor}>anchors</span> by hand</summary>
    <div class="stack more">
      {#each question.anchors as own, i (own)}
        <div class="row fields">
          <NamePicker label="Anchored trait" single bind:names={own.trait} />
          <NamePicker label="Its markers" of="markers" bind:names={own.markers} />
          <button class="remove" onclick={() => question.anchors.splice(i, 1)}>Remove</button>
        </div>
      {/each}
      <p class="row">
        <button onclick={() => question.anchors.push({ trait: [], markers: [] })}>Add a trait</button>
        <span class="soft small">Its markers are used exactly as given. Other traits get automatic anchors.</span>
      </p>
    </div>
  </details>

  <details>
    <summary>More settings</summary>
    <div class="stack more">
      <div class="row fields">
        <label class="field grow">
          <span>Preset</span>
          <select bind:value={() => question.settings.preset, (preset) => question.usePreset(preset)}>
            <option value="default">Lodestone's (recommended)</option>
            <option value="paper">As in the NEO paper</option>
          </select>
        </label>
        <label class="field grow">
          <span>Trait values</span>
          <select
            bind:value={
              () => question.settings.transform ?? (question.settings.preset === 'paper' ? 'none' : 'normal'),
              (transform) => (question.settings.transform = transform)
            }
          >
            <option value="normal">Normal scores</option>
            <option value="rank">Ranks</option>
            <option value="none">As imported</option>
          </select>
        </label>
        <label class="field grow">
          <span>Least correlation</span>
          <input
            type="number"
            min="0"
            max="1"
            step="0.05"
            placeholder={question.kind === 'pair' ? 'None' : '0.3'}
            bind:value={question.settings.minCor}
          />
        </label>
      </div>
      <SelectionSettings bind:request={question.settings} />
      <NamePicker
        label="Also adjust for these traits"
        placeholder="Such as age or body weight…"
        bind:names={question.numbers}
      />
      <div class="row fields">
        <label class="field grow">
          <span>Name of the analysis</span><input
            placeholder="From the question"
            bind:value={question.settings.title}
          />
        </label>
        <label class="field">
          <span>Random seed</span><input type="number" min="0" placeholder="1" bind:value={question.settings.seed} />
        </label>
      </div>
    </div>
  </details>

  {#snippet actions()}
    <button onclick={onclose}>Cancel</button>
    <button class="primary" disabled={!question.complete} onclick={() => app.runAnalysis(question.request())}>
      Run
    </button>
  {/snippet}
</Dialog>

<style>
  .fields {
    align-items: flex-start;
    gap: 12px;
  }
  .more {
    gap: 12px;
    margin-top: 10px;
  }
  .remove {
    margin-top: 22px;
  }
</style>

<script lang="ts">
  import { untrack } from 'svelte';
  import { describeForecast } from '../../engine/words/forecast.ts';
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import { counted } from '../../engine/words/numbers.ts';
  import type { StudyOverview } from '../../preload/contract.ts';
  import Choices from '../components/Choices.svelte';
  import Dialog from '../components/Dialog.svelte';
  import MappingSettings from '../components/MappingSettings.svelte';
  import NamePicker from '../components/NamePicker.svelte';
  import { withoutFlags } from '../components/ProblemList.svelte';
  import SampleSettings from '../components/SampleSettings.svelte';
  import SelectionSettings from '../components/SelectionSettings.svelte';
  import { app } from '../state/app.svelte.ts';
  import { Remote } from '../state/remote.svelte.ts';
  import { allValid } from '../state/validity.ts';
  import { QUESTIONS, type Question } from '../state/question.svelte.ts';

  let {
    overview,
    question = $bindable(),
    onclose,
  }: { overview: StudyOverview; question: Question; onclose: () => void } = $props();
  const ALL = 'All traits. Or type a name, or paste a list…';
  const forecast = new Remote('forecast', () => (question.complete && question.orienting ? question.request() : null));
</script>

<Dialog title="What would you like to know?" width={760} {onclose}>
  {#if app.checks?.toReview.length}
    <p class="warning small">
      {counted(app.checks.toReview.length, 'sample that the checks flagged is', 'samples that the checks flagged are')} still
      in use.
      <button class="link" onclick={() => (onclose(), app.go('checks'))}>See the checks</button>
    </p>
  {/if}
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
    {:else if question.kind === 'scan'}
      <NamePicker label="Traits" placeholder={ALL} bind:names={question.traits.scan} />
    {:else if question.kind === 'cmst'}
      <NamePicker
        label="Regulators"
        placeholder="Every gene with a local peak. Or type a name, or paste a list…"
        bind:names={question.traits.regulators}
      />
    {:else}
      <NamePicker label="Trait A" single bind:names={question.traits.a} />
      <NamePicker label="Trait B" single bind:names={question.traits.b} />
    {/if}
  </div>

  <SampleSettings attributes={overview.attributes} bind:where={question.where} bind:adjust={question.groups} />

  <details open={question.anchors.length > 0} hidden={!question.orienting}>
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

  <details open={untrack(() => question.unusual)}>
    <summary>More settings{question.unusual ? ' (changed)' : ''}</summary>
    <div class="stack more">
      <div class="row fields">
        {#if question.orienting}
          <label class="field grow">
            <span>Preset</span>
            <select bind:value={() => question.settings.preset, (preset) => question.usePreset(preset)}>
              <option value="default">Lodestone's (recommended)</option>
              <option value="paper">As in the NEO paper</option>
            </select>
          </label>
        {/if}
        <label class="field grow">
          <span>Trait values</span>
          <select
            bind:value={
              () =>
                question.settings.transform ??
                (question.orienting && question.settings.preset === 'paper' ? 'none' : 'normal'),
              (transform) => (question.settings.transform = transform)
            }
          >
            <option value="normal">Normal scores</option>
            <option value="rank">Ranks</option>
            <option value="none">As imported</option>
          </select>
        </label>
        {#if question.orienting}
          <label class="field grow">
            <span>Least correlation</span>
            <input
              type="number"
              min="0"
              max="1"
              step="any"
              placeholder={question.kind === 'pair' ? 'None' : '0.3'}
              bind:value={question.settings.minCor}
            />
          </label>
        {/if}
      </div>
      {#if question.orienting}<SelectionSettings bind:request={question.settings} />{:else}<MappingSettings
          {overview}
          bind:question
        />{/if}
      <div class="row fields">
        <NamePicker
          label="Also adjust for these traits"
          placeholder="Such as age or body weight…"
          bind:names={question.numbers}
        />
        <label class="field">
          <span class="term" title={GLOSSARY.hiddenFactors}>Hidden factors to remove</span>
          <input type="number" min="0" max="50" placeholder="0" bind:value={question.settings.hiddenFactors} />
        </label>
      </div>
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
    {const refusal = $derived(forecast.value?.refusal)}
    <p class={['grow small', refusal ? 'warning' : 'soft']} role="status" aria-busy={forecast.loading}>
      {refusal
        ? withoutFlags(`${refusal.message} ${refusal.remedy}`)
        : forecast.value
          ? describeForecast(forecast.value)
          : ''}
    </p>
    <button onclick={onclose}>Cancel</button>
    <button
      class="primary"
      disabled={!question.complete}
      onclick={(event) => allValid(event) && app.runAnalysis(...question.take())}
    >
      Run
    </button>
  {/snippet}
</Dialog>

<style>
  [aria-busy='true'] {
    opacity: 0.5;
  }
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

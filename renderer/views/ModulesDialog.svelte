<script lang="ts">
  import { problemsOf, type Problem } from '../../engine/words/userError.ts';
  import type { ModuleSettings, StudyOverview } from '../../preload/contract.ts';
  import Choices from '../components/Choices.svelte';
  import Dialog from '../components/Dialog.svelte';
  import NamePicker from '../components/NamePicker.svelte';
  import ProblemList from '../components/ProblemList.svelte';
  import SampleSettings from '../components/SampleSettings.svelte';
  import { app } from '../state/app.svelte.ts';
  import { call } from '../state/bridge.ts';
  import { allValid } from '../state/validity.ts';

  const { overview, onclose }: { overview: StudyOverview; onclose: () => void } = $props();
  const WAYS = {
    around: { title: 'Around one trait', detail: 'The traits that correlate with it' },
    cluster: { title: 'By clustering', detail: 'Find the groups that correlate' },
    traits: { title: 'From traits I name', detail: 'Type or paste its members' },
    list: { title: 'From a module list', detail: "A table of trait and module, such as WGCNA's" },
  };
  let way = $state<keyof typeof WAYS>('around');
  let around = $state<string[]>([]);
  let traits = $state<string[]>([]);
  let list = $state.raw<ModuleSettings['list']>();
  let where = $state<NonNullable<ModuleSettings['where']>>([]);
  const settings = $state({ minCor: 0.5, minSize: 20, name: '' });
  let made = $state<string[]>();
  let problems = $state.raw<Problem[]>([]);
  let working = $state(false);
  const source = $derived(
    {
      around: around[0] && { around: around[0] },
      cluster: { cluster: true },
      traits: traits.length > 1 && { traits },
      list: list && { list },
    }[way],
  );

  async function attempt(action: () => Promise<void>): Promise<void> {
    working = true;
    problems = await action().then(() => [], problemsOf);
    working = false;
  }

  async function build(): Promise<void> {
    made = await call('buildModules', {
      minCor: settings.minCor ?? undefined,
      minSize: settings.minSize ?? undefined,
      ...source,
      name: settings.name.trim() || undefined,
      where,
    });
    await app.refresh();
  }
</script>

<Dialog title="Sum up a module as one trait" width={720} {onclose}>
  {#if made}
    <p>These eigengenes are now among the traits, ready for any question.</p>
    <ul class="notes" role="status">
      {#each made as line (line)}<li>{line}</li>{/each}
    </ul>
  {:else}
    <p class="soft">
      A module's eigengene is its first principal component: the one profile that best represents its members.
    </p>
    <Choices label="How to make modules" choices={WAYS} bind:chosen={way} />
    {#if way === 'around'}
      <NamePicker label="Trait" single bind:names={around} />
      <p class="small soft">The trait itself is left out, so that it can be tested fairly against the module.</p>
    {:else if way === 'traits'}
      <NamePicker label="Members" bind:names={traits} />
    {:else if way === 'list'}
      <p class="row">
        <button onclick={() => attempt(async () => void (list = (await call('chooseModuleList')) ?? list))}>
          Choose the table…
        </button>
        <span class="soft">
          {list ? `${list.length} rows read` : 'Its columns are headed trait (or gene) and module.'}
        </span>
      </p>
    {/if}
    <div class="row fields">
      <label class="field grow">
        <span>{way === 'around' || way === 'traits' ? 'Name' : 'Names start with'}</span><input
          placeholder={way === 'around' && around[0] ? `ME_${around[0]}` : 'ME'}
          bind:value={settings.name}
        />
      </label>
      {#if way === 'around' || way === 'cluster'}
        <label class="field grow">
          <span>Least correlation</span><input
            type="number"
            min="0.05"
            max="1"
            step="any"
            bind:value={settings.minCor}
          />
        </label>
      {/if}
      {#if way === 'cluster'}
        <label class="field grow">
          <span>Fewest members</span><input type="number" min="2" bind:value={settings.minSize} />
        </label>
      {/if}
    </div>
    <SampleSettings attributes={overview.attributes} bind:where />
    <ProblemList {problems} />
  {/if}
  {#snippet actions()}
    <button onclick={onclose}>{made ? 'Done' : 'Cancel'}</button>
    {#if !made}<button
        class="primary"
        disabled={!source || working}
        onclick={(event) => allValid(event) && attempt(build)}
      >
        {working ? 'Working…' : 'Build'}
      </button>{/if}
  {/snippet}
</Dialog>

<style>
  .fields {
    gap: 12px;
  }
</style>

<script lang="ts">
  import { untrack } from 'svelte';
  import type { ValidationRequest } from '../../../preload/contract.ts';
  import Choices from '../../components/Choices.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import ProblemList from '../../components/ProblemList.svelte';
  import SampleSettings from '../../components/SampleSettings.svelte';
  import { app } from '../../state/app.svelte.ts';
  import { call } from '../../state/bridge.ts';
  import { Remote } from '../../state/remote.svelte.ts';

  type Subset = NonNullable<ValidationRequest['where']>;
  interface Props {
    where: Subset;
    oriented: boolean;
    onrun: (request: ValidationRequest) => void;
    onclose: () => void;
  }
  const { where: first, oriented, onrun, onclose }: Props = $props();
  const FRESH = {
    fresh: { title: 'Fresh anchors', detail: "Chosen again there, by this analysis's rules" },
    paper: { title: 'Fresh, as in the NEO paper', detail: 'Any marker may anchor, so chance replicates more' },
  };
  const ANCHORS = { same: { title: 'The same anchors', detail: "Each arrow's own markers, exactly" }, ...FRESH };
  const own = app.project!.overview.attributes;
  let path = $state<string | null>(null);
  const other = new Remote('peekProject', () => (path ? [path] : null));
  const attributes = $derived(path ? (other.value?.attributes ?? []) : own);
  let anchors = $state<keyof typeof ANCHORS>(untrack(() => (oriented ? 'same' : 'fresh')));
  // Females were analysed, so the males are the likely choice.
  let where = $state<Subset>(
    untrack(() => first)
      .slice(0, 1)
      .flatMap(({ attribute, labels }) => {
        const rest = own.find(({ name }) => name === attribute)?.labels?.filter((label) => !labels.includes(label));
        return rest?.length ? [{ attribute, labels: rest.slice(0, 1) }] : [];
      }),
  );

  function use(chosen: string | null): void {
    [path, where] = [chosen, []];
  }

  function run(): void {
    onrun({ where, in: path ?? undefined, ...(anchors === 'paper' ? { preset: 'paper' } : { anchors }) });
  }
</script>

<Dialog title="Replicate in other samples" width={620} {onclose}>
  <div class="field">
    <span>Project</span>
    <div class="row">
      <span class="grow clip">{path ?? 'This one. The samples that the analysis used are left out.'}</span>
      {#if path}<button onclick={() => use(null)}>This project</button>{/if}
      <button onclick={() => app.attempt(async () => use((await call('choosePath', 'project')) ?? path))}>
        Another project…
      </button>
    </div>
  </div>
  <ProblemList problems={other.problems} />
  <SampleSettings {attributes} bind:where />
  <div class="field">
    <span>Anchors</span>
    <Choices label="Anchors" choices={(oriented ? ANCHORS : FRESH) as typeof ANCHORS} bind:chosen={anchors} />
  </div>
  {#snippet actions()}
    {#if !path && where.length === 0}<span class="grow soft small">
        {own.some(({ labels }) => labels)
          ? 'Choose a subset, or another project.'
          : 'These samples have no groups, such as sex, so choose another project.'}
      </span>{/if}
    <button onclick={onclose}>Cancel</button>
    <button class="primary" disabled={path ? !other.value : where.length === 0} onclick={run}>Replicate</button>
  {/snippet}
</Dialog>

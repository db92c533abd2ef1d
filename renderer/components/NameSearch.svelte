<!-- Finds one of the project's traits or markers as the user types. -->
<script lang="ts">
  import { Remote } from '../state/remote.svelte.ts';
  import Combobox from './Combobox.svelte';

  interface Props {
    of: 'traits' | 'markers';
    label: string;
    placeholder: string;
    /** Offers only these. */
    among?: ReadonlyMap<string, unknown>;
    onpick: (name: string) => void;
    onpaste?: (event: ClipboardEvent) => void;
  }
  const { of, label, placeholder, among, onpick, onpaste }: Props = $props();
  const MOST_OFFERED = 8;
  let text = $state('');
  const found = new Remote('searchNames', () => (text.trim() ? [of, text.trim()] : null));
  const options = $derived((found.value ?? []).filter(({ name }) => !among || among.has(name)).slice(0, MOST_OFFERED));
</script>

<Combobox
  {label}
  {placeholder}
  bind:text
  {options}
  pending={found.loading}
  onpick={(index) => onpick(options[index].name)}
  {onpaste}
/>

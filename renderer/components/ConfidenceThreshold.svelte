<script lang="ts">
  import { GLOSSARY } from '../../engine/words/glossary.ts';
  import Threshold from './Threshold.svelte';

  const { view }: { view: { minConfidence: number; page: number } } = $props();
</script>

<Threshold
  name="Confidence"
  meaning="Hides edges below this. {GLOSSARY.confidence}"
  value={view.minConfidence}
  min={0}
  max={0.95}
  step={0.05}
  onchange={(minConfidence) => Object.assign(view, { minConfidence, page: 0 })}
/>

import type { CmstInfo, CmstRequest, MappingView, ScanInfo } from '../../preload/contract.ts';
import { app } from './app.svelte.ts';
import { Remote } from './remote.svelte.ts';

export const ROWS_A_PAGE = 100;

/** The way a scan or a set of causal tests is being looked at, which is saved as it changes. */
export function keptView(
  { id, view: saved }: { id: number; view: MappingView },
  tabs: string[],
): { view: MappingView; saving: Remote<'saveView'> } {
  const view = $state({ ...saved, tab: tabs.includes(saved.tab) ? saved.tab : tabs[0] });
  if (app.selection.pair !== undefined) Object.assign(view, { selected: app.selection.pair, tab: tabs[0] });
  return { view, saving: new Remote('saveView', () => [id, view]) };
}

/** Asks what drives a trait or a hotspot, of the same samples and values as the scan. */
export function askWhatDrives({ settings, summary }: ScanInfo, question: Pick<CmstRequest, 'at' | 'target'>): void {
  const { where, adjust, interact, transform, hiddenFactors, seed } = settings;
  // The scan's own threshold, so that the same traits have peaks.
  const common = { where, interact, transform, hiddenFactors, seed, threshold: summary.threshold! };
  void app.runAnalysis('cmst', { ...question, ...common, adjust: Array.isArray(adjust) ? adjust : undefined });
}

/** A pair's plots and stress tests come with orienting it. */
export function orientPair({ settings }: CmstInfo, { source, target }: Record<'source' | 'target', string>): void {
  const { where, adjust, transform, hiddenFactors, seed } = settings;
  const common = { where, transform, hiddenFactors, seed, adjust: Array.isArray(adjust) ? adjust : undefined };
  void app.runAnalysis('orient', { ...common, pairs: [{ source, target }] });
}

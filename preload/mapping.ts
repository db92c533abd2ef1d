// The part of the contract that carries genome scans and causal tests.
import type { Agreement } from '../engine/cmst/agreement.ts';
import type { ConfidenceExplanation } from '../engine/confidence/explanation.ts';
import type { GeneLocus } from '../engine/qtl/genePositions.ts';
import type { Call } from '../engine/words/cmst.ts';
import type { Expectation } from '../engine/words/confidence.ts';
import type { CmstSummary } from '../main/analyses/cmst/index.ts';
import type { CmstRequest, CmstSettings } from '../main/analyses/cmst/settings.ts';
import type { CmstRow } from '../main/analyses/cmst/table.ts';
import type { PeakRow, ScanRequest, ScanSettings, ScanSummary } from '../main/analyses/scan/index.ts';
import type { Network } from '../engine/figures/networkScene.ts';
import type { CallFilter, NetworkView, WithSaved } from './figures.ts';

export type { Agreement, CmstRequest, PeakRow, ScanRequest };

/** How a scan or a set of causal tests is being looked at. */
export type MappingView = WithSaved<PlainMappingView>;

export interface PlainMappingView extends NetworkView {
  tab: string;
  search: string;
  selected: number | null;
  calls: Call[];
}

interface MappingInfo {
  id: number;
  title: string;
  headline: string;
  facts: [string, string][];
  view: MappingView;
}

export interface ScanInfo extends MappingInfo {
  kind: 'scan';
  settings: ScanSettings;
  summary: ScanSummary;
  /** The scanned positions of each chromosome. They are numbered in this order. */
  layout: { chr: string; at: number[] }[];
  peaks: PeakRow[];
  /** The other names of those traits that have a peak. */
  aliases: Map<string, string[]>;
}

export interface CmstInfo extends MappingInfo {
  kind: 'cmst';
  settings: CmstSettings;
  summary: CmstSummary;
}

/** A trait's LOD at a locus, before and after conditioning on this other one. */
export type { LocusEffect } from '../engine/qtl/effect.ts';

export interface Mediator {
  trait: string;
  gene: GeneLocus | null;
  before: number;
  after: number;
}

export interface CmstQuery
  extends
    CallFilter,
    Pick<MappingView, 'expanded' | 'selected'>,
    Partial<Pick<MappingView, 'whole' | 'overlay' | 'colourBy'>> {
  start: number;
  count: number;
}

export interface CmstPage {
  total: number;
  /** `arrowConfidence` is of the direction that is drawn, which for a reactive pair is the reverse; or NaN. */
  rows: (CmstRow & { pair: number; arrowConfidence: number })[];
  expectation: Expectation;
  network: Network;
}

export interface CmstEvidence {
  otherNames: string | null;
  row: CmstRow;
  /** All 24, uncorrected, by `pIndex`. */
  log10P: number[];
  agreement: Agreement;
  confidence?: ConfidenceExplanation;
}

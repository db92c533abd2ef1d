// The part of the contract that concerns validations, figures and exports.
import type { Positions } from '../engine/figures/networkScene.ts';
import type { Layout } from '../engine/network/layout.ts';
import type { EdgeFilter, StatusFilter } from '../engine/network/pairIndex.ts';
import type { Call } from '../engine/words/cmst.ts';
import type { Status, ValidationSummary } from '../engine/words/validation.ts';
import type { ValidationRequest } from '../main/validation/request.ts';

export type { StatusFilter, ValidationRequest };

export interface Validation {
  id: number;
  title: string;
  summary: ValidationSummary;
}

export interface Validations {
  validations: Validation[];
  /** The known relationships that the project holds, for any analysis. */
  knownSets: { id: number; name: string }[];
}

export interface FigureLook {
  layout: Layout;
  colourBy: 'module' | 'chromosome' | null;
  /** The validation whose marks are shown. */
  overlay: number | null;
  /** Whether every matching edge is drawn, and not a readable part. */
  whole: boolean;
}

/** What the views of both kinds of network have. */
export interface NetworkView extends FigureLook {
  minConfidence: number;
  hiddenStatuses: Status[];
  /** Each mention of a trait draws more of its edges. */
  expanded: number[];
  positions: Positions;
  page: number;
}

export type WithSaved<View> = View & { saved: { name: string; view: View }[] };

export interface CallFilter {
  calls: Call[];
  search: string;
  minConfidence?: number;
  statuses?: StatusFilter;
}

export type ExportFormat = 'xlsx' | 'csv' | 'graphml' | 'txt';

export interface ExportOptions {
  /** Of an orienting, or of causal tests. Without one, every stored row. */
  filter?: EdgeFilter;
  calls?: CallFilter;
  /** Adds LEO.I, LEO.O, BLV and ZEO. */
  originalScores?: boolean;
  /** Adds the notes to a workbook. They are private until asked for. */
  notes?: boolean;
  /** How many pairs get a log in a workbook. */
  logs?: number;
  /** A figure is of the named view, or else the last one, with these changes. */
  view?: string;
  look?: Partial<FigureLook & { withAnchors: boolean }>;
  widthMm?: number;
}

export interface Manuscript {
  methods: string;
  legend: string | null;
  references: string[];
}

export interface FigureFile {
  name: string;
  format: 'svg' | 'pdf' | 'png';
  /** SVG, or for PNG its bytes in base64. */
  content: string;
  widthMm: number;
  heightMm: number;
  dpi: number;
}

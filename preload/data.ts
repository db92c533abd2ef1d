// The part of the contract that concerns importing, browsing and checking a project's data.
import type { ColumnKind, FileChoices, ReadingOptions, TableChoices } from '../engine/formats/options.ts';
import type { CheckResults } from '../engine/words/checks.ts';
import type { Bin } from '../engine/numerics/histogram.ts';
import type { NearMatch } from '../engine/study/nearMatches.ts';
import type { StudyOverview } from '../engine/study/overview.ts';
import type { Exclusion } from '../engine/study/study.ts';
import type { Problem } from '../engine/words/userError.ts';

export type { Exclusion, TableChoices };

export interface ImportRequest {
  files: ({ path: string } & FileChoices)[];
  options: ReadingOptions;
}

/** One table, of which a workbook, archive or control file may have several. */
export interface FilePreview {
  file: string;
  format: string;
  /** The places in the request of the file that holds it, and then of any that were read along with that. */
  sources: number[];
  sheets?: string[];
  /** As they were made or guessed. */
  choices: TableChoices;
  /** Those that could head the ids. */
  headings: string[];
  columns: { name: string; kind: ColumnKind }[];
  contents: string;
  /** The first few cells, as they were split. */
  corner: string[][];
  matching?: { samples: number; among: string; unmatched: string[] };
  nearMatches: NearMatch[];
  notes: string[];
  problems: Problem[];
}

export interface ImportPreview {
  files: FilePreview[];
  /** Those of no one file. */
  problems: Problem[];
  /** The project as it would be; null while there is any problem. */
  overview: StudyOverview | null;
}

export type DataList = 'samples' | 'markers' | 'traits';

export interface DataQuery {
  of: DataList;
  search: string;
  sort?: { column: string; descending: boolean } | null;
  start: number;
  count: number;
}

export interface DataPage {
  columns: { title: string; number: boolean; meaning?: string }[];
  /** `bins` is a small histogram, as shares of its tallest bar. */
  rows: { cells: string[]; bins?: number[] }[];
  total: number;
}

export interface Distribution {
  title: string;
  axis: string;
  /** Of numbers, or else of named classes. */
  bins: Bin[] | { label: string; count: number; expected?: number }[];
  /** The chosen sample's own value. */
  mark?: number;
}

export interface DataDetail {
  name: string;
  facts: [string, string][];
  distributions: Distribution[];
}

export interface Checks {
  results: CheckResults;
  /** The flagged samples that are not excluded. */
  toReview: string[];
}

/** A null reason brings the sample back. */
export interface ExclusionChange {
  sample: string;
  reason: string | null;
}

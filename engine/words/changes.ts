// What became of each arrow from one run to another.
import { counted, formatCount, listed } from './numbers.ts';
import type { TableColumn } from './tables.ts';

export const CHANGES = ['reversed', 'lost', 'weakened', 'strengthened', 'gained'] as const;
export type Change = (typeof CHANGES)[number];

export const CHANGE_WORDS: Record<Change, { label: string; meaning: string }> = {
  reversed: { label: 'Reversed', meaning: 'The arrow runs the other way in the second analysis.' },
  lost: { label: 'Lost', meaning: 'An arrow in the first analysis, and none in the second.' },
  weakened: { label: 'Weakened', meaning: 'Supported in the first analysis, and only suggestive in the second.' },
  strengthened: {
    label: 'Strengthened',
    meaning: 'Only suggestive in the first analysis, and supported in the second.',
  },
  gained: { label: 'New', meaning: 'No arrow in the first analysis, and one in the second.' },
};

export interface ChangedArrow {
  source: string;
  target: string;
  change: Change;
  before: string;
  after: string;
  confidenceBefore: number | null;
  confidenceAfter: number | null;
}

export interface Changes {
  unchanged: number;
  counts: Record<Change, number>;
  /** By kind of change, and then the likeliest first. */
  rows: ChangedArrow[];
}

export const NOT_STORED = 'not stored';

export const CHANGE_COLUMNS: TableColumn<ChangedArrow>[] = [
  { name: 'source', shown: 'text', meaning: "The arrow's source.", value: (row) => row.source },
  { name: 'target', shown: 'text', meaning: 'Its target.', value: (row) => row.target },
  { name: 'change', shown: 'text', meaning: 'What became of it.', value: (row) => row.change },
  { name: 'before', shown: 'text', meaning: 'Its verdict or call in the first analysis.', value: (row) => row.before },
  { name: 'after', shown: 'text', meaning: 'The same in the second.', value: (row) => row.after },
  { name: 'confidence_before', shown: 'decimal', meaning: 'In the first.', value: (row) => row.confidenceBefore },
  { name: 'confidence_after', shown: 'decimal', meaning: 'In the second.', value: (row) => row.confidenceAfter },
];

export function describeChanges({ unchanged, counts }: Omit<Changes, 'rows'>): string {
  const changed = CHANGES.filter((change) => counts[change] > 0).map(
    (change) => `${formatCount(counts[change])} ${CHANGE_WORDS[change].label.toLowerCase()}`,
  );
  if (changed.length > 0) return `${counted(unchanged, 'arrow is', 'arrows are')} unchanged, with ${listed(changed)}.`;
  return unchanged > 0 ? `No arrow changed, of ${formatCount(unchanged)}.` : 'Neither analysis has such an arrow.';
}

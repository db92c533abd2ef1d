// The columns of an oriented edge: one list for the table, the CSV, the workbook and its glossary.
import { GLOSSARY } from './glossary.ts';
import type { TableColumn } from './tables.ts';
import type { DirectionVerdict } from './verdicts.ts';

export type OriginalScores = Record<'leoI' | 'leoO' | 'blv' | 'zeo', number>;

/** One direction of a stored pair. */
export interface Direction {
  pair: number;
  source: string;
  target: string;
  verdict: DirectionVerdict;
  reason: string;
  n: number;
  nAdjusted: number;
  r: number | null;
  oca: number | null;
  cpa: number | null;
  log10P: number | null;
  path: number | null;
  pathSe: number | null;
  confidence: number | null;
  sourceAnchors: string;
  targetAnchors: string;
  weakAnchors: string;
  /** Computed only for an export that asks for them. */
  original?: OriginalScores;
}

export interface Column extends TableColumn<Direction> {
  shown: 'text' | 'count' | 'decimal' | 'log10p';
  /** For those in the window's table: the heading, and the stored field that sorts it. */
  table?: { label: string; sortBy: SortField };
}

/** In the order of the window's table. */
export const SORT_FIELDS = [
  'source',
  'target',
  'verdict',
  'confidence',
  'n',
  'r',
  'oca',
  'cpa',
  'model_log10p',
] as const;
export type SortField = (typeof SORT_FIELDS)[number];

export const COLUMNS: Column[] = [
  {
    name: 'source',
    shown: 'text',
    value: (d) => d.source,
    meaning: 'The trait tested as the driver.',
    table: { label: 'Source', sortBy: 'source' },
  },
  {
    name: 'target',
    shown: 'text',
    value: (d) => d.target,
    meaning: 'The trait tested as the responder.',
    table: { label: 'Target', sortBy: 'target' },
  },
  {
    name: 'verdict',
    shown: 'text',
    value: (d) => d.verdict,
    meaning: 'The conclusion for source → target.',
    table: { label: 'Verdict', sortBy: 'verdict' },
  },
  { name: 'n', shown: 'count', value: (d) => d.n, meaning: GLOSSARY.n, table: { label: 'n', sortBy: 'n' } },
  { name: 'r', shown: 'decimal', value: (d) => d.r, meaning: GLOSSARY.r, table: { label: 'r', sortBy: 'r' } },
  {
    name: 'leo_nb_oca',
    shown: 'decimal',
    value: (d) => d.oca,
    meaning: GLOSSARY.oca,
    table: { label: 'LEO.NB.OCA', sortBy: 'oca' },
  },
  {
    name: 'leo_nb_cpa',
    shown: 'decimal',
    value: (d) => d.cpa,
    meaning: GLOSSARY.cpa,
    table: { label: 'CPA', sortBy: 'cpa' },
  },
  {
    name: 'model_log10p',
    shown: 'log10p',
    value: (d) => d.log10P,
    meaning: `${GLOSSARY.modelP} Files give its log10.`,
    table: { label: 'Model p', sortBy: 'model_log10p' },
  },
  { name: 'path', shown: 'decimal', value: (d) => d.path, meaning: GLOSSARY.path },
  { name: 'path_se', shown: 'decimal', value: (d) => d.pathSe, meaning: "The path's standard error." },
  {
    name: 'source_anchors',
    shown: 'text',
    value: (d) => d.sourceAnchors,
    meaning: "The source's markers, in order of entry.",
  },
  {
    name: 'target_anchors',
    shown: 'text',
    value: (d) => d.targetAnchors,
    meaning: "The target's markers, in order of entry.",
  },
  {
    name: 'confidence',
    shown: 'decimal',
    value: (d) => d.confidence,
    meaning: GLOSSARY.confidence,
    table: { label: 'Confidence', sortBy: 'confidence' },
  },
  {
    name: 'weak_anchors',
    shown: 'text',
    value: (d) => d.weakAnchors,
    meaning: 'Those of the anchors that are not genome-wide significant.',
  },
  {
    name: 'n_adjusted',
    shown: 'count',
    value: (d) => d.nAdjusted,
    meaning: 'n less one for each covariate term: the sample size of the tests.',
  },
  {
    name: 'reason',
    shown: 'text',
    value: (d) => d.reason,
    meaning: 'Which checks failed, or why there is no conclusion.',
  },
];

function originalColumn(name: string, score: keyof OriginalScores, meaning: string): Column {
  return {
    name,
    meaning,
    shown: 'decimal',
    value: ({ original }) => (original && Number.isFinite(original[score]) ? original[score] : null),
  };
}

/** The further scores of the original NEO's spreadsheet. */
const ORIGINAL_COLUMNS = [
  originalColumn('leo_i', 'leoI', "LEO.I: log10 of this direction's model p over that of a hidden common cause."),
  originalColumn('leo_o', 'leoO', "LEO.O: log10 of this direction's model p over that of the opposite direction."),
  originalColumn(
    'blv',
    'blv',
    "BLV: how much the source's anchors lose of their link to the target, in Fisher's Z, once the source is accounted for. Above 1.5 suggests an arrow.",
  ),
  originalColumn(
    'zeo',
    'zeo',
    'ZEO: half the difference between the weighted BLV of this direction and of the opposite. Above 2 suggests an arrow.',
  ),
];

export function exportedColumns(originalScores: boolean): Column[] {
  return originalScores ? [...COLUMNS, ...ORIGINAL_COLUMNS] : COLUMNS;
}

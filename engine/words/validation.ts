// What outside evidence can say of an arrow.

/** Both kinds of validation have the same four outcomes, in this order: for, against, silent, and unable to speak. */
export const STATUSES = {
  replication: ['replicated', 'contradicted', 'not-seen', 'untestable'],
  known: ['confirmed', 'reversed', 'not-confirmed', 'untested'],
} as const;
export type ValidationKind = keyof typeof STATUSES;
export type Status = (typeof STATUSES)[ValidationKind][number];

export const STATUS_WORDS: Record<Status, { label: string; meaning: string }> = {
  replicated: {
    label: 'Replicated',
    meaning: 'In the other samples, LEO.NB.OCA is 0.3 or more in the same direction.',
  },
  contradicted: {
    label: 'Contradicted',
    meaning: 'In the other samples, LEO.NB.OCA is 0.3 or more in the reverse direction.',
  },
  'not-seen': {
    label: 'Not seen',
    meaning: 'In the other samples, neither direction reaches 0.3. This may only be a lack of power.',
  },
  untestable: { label: 'Untestable', meaning: 'The other samples lack a trait, or an anchor for the source.' },
  confirmed: {
    label: 'Confirmed',
    meaning: "The target is among the source's known targets, or the two share a gene set.",
  },
  reversed: {
    label: 'Reversed',
    meaning: "The source is among the target's known targets, and not the other way round.",
  },
  'not-confirmed': {
    label: 'Not confirmed',
    meaning: 'The source was tested, or is in a gene set, and the target is not among its targets or in that set.',
  },
  untested: {
    label: 'Untested',
    meaning: 'Nothing is known of the source: it was never knocked out. This does not count against the arrow.',
  },
};

export const BASELINES = {
  chance: {
    label: 'Chance',
    meaning: 'The share of known links among all the tested pairs of this analysis, called or not.',
  },
  randomTargets: {
    label: 'Random targets',
    meaning: 'The precision expected if each regulator made as many calls, but at random among its own tested pairs.',
  },
  correlation: {
    label: 'Plain correlation',
    meaning: 'The precision of as many pairs, chosen by the size of their correlation alone.',
  },
};

/** One method at one threshold, among the pairs whose source was tested. Shares are null where nothing is called. */
export interface CurvePoint extends Record<keyof typeof BASELINES | 'precision', number | null> {
  scope: 'all' | 'local';
  method: string;
  threshold: number | null;
  truePositives: number;
  falsePositives: number;
  log10Greater: number;
  log10TwoSided: number;
}

export const RANKINGS = {
  confidence: 'Confidence',
  localFirst: 'Local anchor first, then correlation',
  correlation: 'Correlation',
};

/** The share of known links among the top so many directions, by each ranking; perhaps without the best regulator. */
export interface Ranking extends Record<keyof typeof RANKINGS, number> {
  length: number;
  without: string | null;
}

export function describeList({ length, without }: Ranking): string {
  return `Top ${length}${without === null ? '' : ` without ${without}`}`;
}

export interface RegulatorResult {
  name: string;
  local: boolean;
  /** Its tested pairs, and the known links among them. */
  pairs: number;
  known: number;
  called: number;
  confirmed: number;
  log10Greater: number;
}

export interface KnownSummary {
  kind: 'known';
  /** Arrows by status. */
  counts: number[];
  /** The first is the analysis's own verdicts or calls. `usual` is the threshold at which to compare them. */
  methods: { name: string; label: string; usual: number | null }[];
  thresholdLabel: string;
  curves: CurvePoint[];
  rankings: Ranking[];
  regulators: RegulatorResult[];
  unmatched: { regulators: string[]; targets: string[] };
  /** What a Methods section must say too. */
  caveats: string[];
  notes: string[];
}

export interface ReplicationSummary {
  kind: 'replication';
  counts: number[];
  /** The same for each verdict or call, and for each source. */
  groups: { name: string; counts: number[] }[];
  sources: { name: string; counts: number[] }[];
  /** The same for bands of confidence, highest first; and for as many arrows each, taken in order of score. */
  bands: Record<'byConfidence' | 'byScore', { name: string; counts: number[] }[]>;
  /** Of the arrows that could be tested, the share that replicates with shuffled genotypes. */
  chance: { rate: number; trials: number; shuffles: number };
  samples: number;
  how: string;
  /** Some of the arrows, with their first score and their OCA in the other samples. */
  points: { name: string; first: number; again: number; status: number }[];
  caveats: string[];
  notes: string[];
}

export type ValidationSummary = KnownSummary | ReplicationSummary;

export function testedCount([agreeing, against, silent]: number[]): number {
  return agreeing + against + silent;
}

/** A pair's verdict, stored as its index here. The first two are arrows from the pair's source to its target. */
export const VERDICTS = [
  'supported',
  'suggestive',
  'confounded',
  'shared-loci',
  'undecided',
  'no-anchor',
  'untestable',
] as const;
export type Verdict = (typeof VERDICTS)[number];
export type DirectionVerdict = Verdict | 'reversed';
export type VerdictCounts = Record<Verdict, number>;

export const VERDICT_CODE = Object.fromEntries(VERDICTS.map((verdict, code) => [verdict, code])) as Record<
  Verdict,
  number
>;

export function isArrow(verdict: DirectionVerdict): boolean {
  return verdict === 'supported' || verdict === 'suggestive';
}

export function reverseVerdict(verdict: Verdict): DirectionVerdict {
  return isArrow(verdict) ? 'reversed' : verdict;
}

export function countsByVerdict(counts: ArrayLike<number>): VerdictCounts {
  return Object.fromEntries(VERDICTS.map((verdict, code) => [verdict, counts[code]])) as VerdictCounts;
}

export const VERDICT_WORDS: Record<DirectionVerdict, { label: string; meaning: string }> = {
  supported: {
    label: 'Supported',
    meaning:
      'Both traits have significant anchors, this direction fits best by a clear margin, and every check passes, confidence included.',
  },
  suggestive: {
    label: 'Suggestive',
    meaning: 'This direction fits best, but a check fails. Many such arrows arise by chance.',
  },
  reversed: { label: 'Reversed', meaning: 'The opposite direction is supported or suggestive.' },
  confounded: { label: 'Common cause', meaning: 'A hidden cause of both traits fits better than either arrow.' },
  'shared-loci': {
    label: 'Shared loci',
    meaning: 'The same loci acting on each trait separately fit better than either arrow.',
  },
  undecided: {
    label: 'Cannot tell',
    meaning: 'The data do not single out one explanation. This is not evidence against an arrow.',
  },
  'no-anchor': {
    label: 'No anchor',
    meaning: 'Neither trait has a significant marker, so genetics cannot orient the pair.',
  },
  untestable: { label: 'Untestable', meaning: 'The models cannot be fitted to this pair.' },
};

/** Why a pair is not supported. Stored as bits, in this order. */
export const REASONS = {
  weakSource: "the source's anchors are not genome-wide significant",
  weakTarget: 'the target has no significant anchor',
  noOca: 'no marker is left for the target, so only CPA could be scored',
  poorFit: 'the model fits poorly (p <= 0.05)',
  noEdge: 'the path is not significant (Wald p > 0.05)',
  cpaDisagrees: 'CPA disagrees (below -0.5)',
  closeCall: 'no model leads the others clearly',
  unanchoredSide: 'the best fit runs from a trait with no significant anchor',
  fewSamples: 'too few samples have both traits',
  constant: 'a trait does not vary once covariates are removed',
  duplicate: 'the traits are perfectly correlated',
  redundantAnchors: 'the anchors repeat one another or a trait, or do not vary',
  lowConfidence: 'the confidence is under 0.5',
} as const;
export type Reason = keyof typeof REASONS;

export const REASON_BIT = Object.fromEntries(Object.keys(REASONS).map((name, i) => [name, 1 << i])) as Record<
  Reason,
  number
>;

export function reasonsIn(bits: number): Reason[] {
  return (Object.keys(REASONS) as Reason[]).filter((reason) => bits & REASON_BIT[reason]);
}

/** The bars of the verdict rules. OCA and CPA are those of Aten et al. (2008). */
export const BARS = {
  oca: 0.3,
  cpa: 0.8,
  cpaAgrees: -0.5,
  singleMarker: 1,
  p: 0.05,
  rmsea: 0.05,
  srmr: 0.1,
  cfi: 0.9,
  confidence: 0.5,
};

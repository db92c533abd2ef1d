// The names and wording of the causal model selection tests.
export const TESTS = ['parametric', 'nonparametric', 'joint'] as const;
export const PENALTIES = ['aic', 'bic'] as const;

/** Where a p-value lies among a pair's 24. */
export function pIndex(test: number, penalty: number, model: number): number {
  return 8 * test + 4 * penalty + model;
}

/** `joint_bic_m1` and so on, by `pIndex`. */
export const P_NAMES = TESTS.flatMap((test) =>
  PENALTIES.flatMap((penalty) => [1, 2, 3, 4].map((model) => `${test}_${penalty}_m${model}`)),
);

export const CALLS = ['causal', 'reactive', 'independent', 'full', 'no-call', 'untestable'] as const;
export type Call = (typeof CALLS)[number];

export const CALL_WORDS: Record<Call, { label: string; meaning: string }> = {
  causal: { label: 'Causal', meaning: 'The locus acts on the source, which drives the target (model M1).' },
  reactive: { label: 'Reactive', meaning: 'The locus acts on the target, which drives the source (model M2).' },
  independent: {
    label: 'Independent',
    meaning: 'The locus acts on each trait separately, and nothing else links them (model M3).',
  },
  full: {
    label: 'Full',
    meaning: 'The locus acts on both, and they are linked besides, in a way that these data cannot tell (model M4).',
  },
  'no-call': {
    label: 'No call',
    meaning:
      'No model fits significantly better than all the others. This is the usual result, and is not evidence against an arrow.',
  },
  untestable: { label: 'Untestable', meaning: 'The models cannot be fitted to this pair.' },
};

export const UNTESTABLE = {
  fewSamples: 'too few samples have both traits',
  constant: 'a trait does not vary here, or the covariates explain all of it',
  duplicate: 'the traits are perfectly correlated',
  noGenotypes: 'the genotypes do not vary at this locus',
  exactFit: 'a model fits exactly, or two models are the same',
  noCommonLocus: 'the traits have no significant locus in common',
} as const;
export type Untestable = keyof typeof UNTESTABLE;

export function describeLocus(chr: string, pos: number, unit: string): string {
  return unit === 'markers' ? `chr ${chr}, marker ${pos}` : `chr ${chr}, ${pos.toFixed(1)} ${unit}`;
}

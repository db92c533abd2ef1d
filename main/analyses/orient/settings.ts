import { z } from 'zod';
import { MOST_ANCHORS, SELECTION_METHODS, type SelectionRules } from '../../../engine/neo/anchors.ts';
import type { ScopeRequest } from '../../../engine/neo/scope.ts';
import type { CohortOptions } from '../../../engine/study/cohort.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { checked } from '../../checked.ts';
import { commonSettings, setting, withoutConfidence } from '../kind.ts';

const names = z.array(z.string()).min(1).optional();
const k = z.int().min(1).max(10).optional();

export const orientRequest = z.strictObject({
  from: setting(names.clone(), {
    written: 'names',
    placeholder: 'A,B',
    help: 'possible drivers; alone, what is downstream of them',
  }),
  to: setting(names.clone(), {
    written: 'names',
    placeholder: 'C,D',
    help: 'possible responders; alone, what is upstream of them',
  }),
  among: setting(names.clone(), { written: 'names', placeholder: 'A,B,C', help: 'orient the pairs within this set' }),
  pairs: setting(
    z
      .array(z.object({ source: z.string(), target: z.string() }))
      .min(1)
      .optional(),
    {
      written: 'table',
      help: 'orient exactly these pairs (columns source,target)',
    },
  ),
  anchors: setting(z.array(z.object({ trait: z.string(), marker: z.string() })).default([]), {
    written: 'table',
    help: 'manual anchors, used as given (columns trait,marker)',
  }),
  minCor: setting(z.number().min(0).max(1).nullish(), {
    written: 'number',
    help: 'least |r| for a pair (default: 0.3; none for named pairs)',
  }),
  preset: setting(z.enum(['default', 'paper']).default('default'), {
    written: 'text',
    placeholder: 'default|paper',
    help: "paper: the original NEO's marker selection, on untransformed, unadjusted traits",
  }),
  selection: setting(z.enum(SELECTION_METHODS).optional(), {
    written: 'text',
    placeholder: SELECTION_METHODS.join('|'),
    help: 'how anchors are chosen (default: significant; paper: combined)',
  }),
  greedyK: setting(k.clone(), { written: 'number', help: 'markers a trait from the greedy search (default: 4)' }),
  forwardK: setting(k.clone(), { written: 'number', help: 'markers a trait from the forward search (default: 5)' }),
  maxAnchors: setting(z.int().min(1).max(MOST_ANCHORS).default(3), {
    written: 'number',
    help: 'most automatic anchors a trait (default: 3)',
  }),
  alpha: setting(z.number().min(0.001).max(0.5).default(0.05), {
    written: 'number',
    help: "anchors' genome-wide significance level (default: 0.05)",
  }),
  dropRedundant: setting(z.boolean().default(false), {
    written: 'switch',
    help: 'greedy and forward: drop markers with |r| >= 0.9 to an earlier one',
  }),
  sameChromosome: setting(z.boolean().default(false), {
    written: 'switch',
    help: 'greedy and forward: allow several anchors on one chromosome',
  }),
  withoutConfidence,
  withoutChance: setting(z.boolean().default(false), { written: 'switch', help: 'skip the counts by chance' }),
  ...commonSettings,
});

export type OrientRequest = z.input<typeof orientRequest>;
type Parsed = z.output<typeof orientRequest>;
type Defaulted = 'selection' | 'greedyK' | 'forwardK' | 'transform' | 'adjust';
export type OrientSettings = Omit<Parsed, Defaulted | 'minCor'> &
  Required<Pick<Parsed, Defaulted>> &
  ScopeRequest & { minCor: number | null };

const DEFAULT_MIN_COR = 0.3;
/** Someone who types this few traits on each side expects an answer for every pair. */
const MOST_TYPED_PAIRS = 100;

export function resolveOrientSettings(request: unknown): OrientSettings {
  const parsed = checked(orientRequest, request);
  const { from, to, among, pairs, preset } = parsed;
  if ([from ?? to, among, pairs].filter(Boolean).length > 1) {
    throw new UserError('Name the traits in one way only: with from and to, with among, or with pairs.');
  }
  const pairsNamed =
    pairs !== undefined || (from !== undefined && to !== undefined && from.length * to.length <= MOST_TYPED_PAIRS);
  const paper = preset === 'paper';
  return {
    ...parsed,
    minCor: parsed.minCor === undefined ? (pairsNamed ? null : DEFAULT_MIN_COR) : parsed.minCor,
    selection: parsed.selection ?? (paper ? 'combined' : 'significant'),
    greedyK: parsed.greedyK ?? 4,
    forwardK: parsed.forwardK ?? 5,
    transform: parsed.transform ?? (paper ? 'none' : 'normal'),
    adjust: parsed.adjust ?? (paper ? [] : 'sex-if-both'),
  };
}

export function selectionRules(settings: OrientSettings): SelectionRules {
  const { selection, greedyK, forwardK, maxAnchors, alpha, dropRedundant, sameChromosome } = settings;
  return { method: selection, greedyK, forwardK, maxAnchors, alpha, dropRedundant, onePerChromosome: !sameChromosome };
}

export function cohortOptions(
  { where, adjust, hiddenFactors, transform }: OrientSettings,
  traits: number[],
): CohortOptions {
  return { traits, where, adjust, hiddenFactors, transform };
}

export function namesTraits({ from, to, among, pairs }: OrientSettings): boolean {
  return Boolean(from ?? to ?? among ?? pairs);
}

/** Whether the user asked what some traits drive, or are driven by, among many others. */
export function asksOneWay({ from, to }: OrientSettings): boolean {
  return Boolean(from ?? to) && !(from?.length === 1 && to?.length === 1);
}

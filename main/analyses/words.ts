import type { SampleFilter } from '../../engine/study/selection.ts';

export const TRANSFORM_WORDS = { normal: 'Normal scores', rank: 'Ranks', none: 'As imported' };

export function subsetWords(where: SampleFilter[]): string {
  return where.map(({ attribute, labels }) => `${attribute} = ${labels.join(' or ')}`).join(' and ');
}

/** The user's own title, or else the question with its subset. */
export function titleOf({ title, where }: { title?: string; where: SampleFilter[] }, question: string): string {
  return title ?? question + (where.length > 0 ? ` (${subsetWords(where)})` : '');
}

export const TRANSFORMED = {
  normal: 'converted to normal scores',
  rank: 'converted to ranks',
  none: 'not transformed further',
};

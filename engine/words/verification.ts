import { counted, formatCount } from './numbers.ts';

export const TOLERANCE = 1e-9;

export interface Difference {
  where: string;
  field: string;
  stored: string;
  recomputed: string;
}

export interface Verification {
  /** The stored pairs, or peaks. */
  rows: number;
  count: number;
  /** The first few. */
  differences: Difference[];
  storedBy: string;
  recomputedBy: string;
}

export function describeVerification({ rows, count, differences, storedBy, recomputedBy }: Verification): string {
  if (count === 0)
    return `Recomputed from the stored data, settings and seed, the summary and ${counted(rows, 'result')} agree to 1 part in a billion.`;
  const cause =
    storedBy === recomputedBy
      ? 'The stored results may have been edited or damaged.'
      : `They were stored by Lodestone ${storedBy} and this is ${recomputedBy}, so see its changelog.`;
  const shown = differences.length < count ? ` The first ${formatCount(differences.length)} are listed.` : '';
  return `${counted(count, 'value differs', 'values differ')} by more than 1 part in a billion. ${cause}${shown}`;
}

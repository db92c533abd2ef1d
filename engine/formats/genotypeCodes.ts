// Works out, from how often each code occurs in a file, what its genotype codes mean.
import { sum } from '../numerics/lists.ts';
import { NOT_AA, NOT_BB } from '../study/tables.ts';
import { formatCount, listed } from '../words/numbers.ts';
import { isMissing, parseNumber, type DecimalMark } from './numbers.ts';

export type CodeCounts = Map<string, number>;

export interface Coding {
  /** A code's dosage: NaN for missing, and undefined for one that is an error. */
  dosageOf: (code: string) => number | undefined;
  /** The same for each understood code that was counted. */
  dosages: Map<string, number>;
  description: string;
  /** For calls in letters, the alleles at dosage 0 and 2. */
  alleles?: string[];
}

const NO_CALL = /^(U|N|X|NN|UU|00|0 0|NC|NO ?CALL|\?\?|[.N-][/|][.N-])$/;
const AMBIGUITY: Record<string, string> = { R: 'AG', Y: 'CT', S: 'CG', W: 'AT', K: 'GT', M: 'AC' };
/** A code rarer than this is a slip of the keyboard, not a parent. */
const LEAST_SHARE = 0.02;

function frequent(counts: CodeCounts): string[] {
  const least = LEAST_SHARE * sum(counts.values());
  return [...counts]
    .filter(([, count]) => count >= least)
    .sort(([, a], [, b]) => b - a)
    .map(([code]) => code);
}

function describe(dosages: Map<string, number>): string {
  const known = [...dosages].filter(([, dosage]) => dosage <= 2).sort(([a, x], [b, y]) => x - y || (a < b ? -1 : 1));
  return known.map(([code, dosage]) => `${code} = ${dosage}`).join(', ');
}

function codingOf(counts: CodeCounts, meaning: Coding['dosageOf']): Coding {
  const dosageOf = (code: string): number | undefined => meaning(code) ?? (NO_CALL.test(code) ? NaN : undefined);
  const dosages = new Map<string, number>();
  for (const code of counts.keys()) {
    const dosage = dosageOf(code);
    if (dosage !== undefined) dosages.set(code, dosage);
  }
  return { dosageOf, dosages, description: describe(dosages) };
}

function numericCoding(counts: CodeCounts, mark: DecimalMark): Coding {
  const byValue = Map.groupBy(counts, ([code]) => parseNumber(code, mark));
  const count = (value: number): number => sum(byValue.get(value)?.map(([, n]) => n) ?? []);
  const shift = count(3) > count(0) ? -1 : count(-1) > 0 && count(2) === 0 ? 1 : 0;
  const coding = codingOf(counts, (code) => {
    const value = parseNumber(code, mark);
    if (value + shift >= 0 && value + shift <= 2) return value + shift;
    if (shift === -1 && (value === 4 || value === 5) && count(6) === 0) return value === 4 ? NOT_BB : NOT_AA;
    // In R/qtl's 1, 2, 3 the code 0 is missing. Nowhere is -1, -9 or 9 a dosage.
    return (shift === -1 ? [0] : [-1, -9, 9]).includes(value) && !(shift === -1 && count(6) > 0) ? NaN : undefined;
  });
  return shift === 0 ? { ...coding, description: 'numbers from 0 to 2 count copies of one allele' } : coding;
}

/** The two alleles of a code such as AB, A/G or 0|1. */
function allelesOf(code: string): string[] | undefined {
  return NO_CALL.test(code) ? undefined : /^(\w)[/| ]?(\w)$/.exec(code)?.slice(1);
}

function alleleCounts(counts: CodeCounts, alleles: (code: string) => string[] | undefined): CodeCounts {
  const sums: CodeCounts = new Map();
  for (const [code, count] of counts)
    for (const allele of alleles(code) ?? []) sums.set(allele, (sums.get(allele) ?? 0) + count);
  return sums;
}

/** Counts whichever of the two commonest alleles comes later in the alphabet. */
function alleleCoding(counts: CodeCounts, alleles: (code: string) => string[] | undefined): Coding {
  const two = [...alleleCounts(counts, alleles)]
    .sort(([, a], [, b]) => b - a)
    .slice(0, 2)
    .map(([allele]) => allele)
    .sort();
  const coding = codingOf(counts, (code) => {
    const pair = alleles(code);
    return pair?.every((allele) => two.includes(allele))
      ? pair.filter((allele) => allele === two[1]).length
      : undefined;
  });
  return { ...coding, alleles: [two[0] ?? '', two[1] ?? ''] };
}

export function nucleotides(code: string): string[] | undefined {
  const letters = AMBIGUITY[code] ?? (code.length === 1 ? code + code : code);
  const pair = allelesOf(letters);
  return pair?.every((letter) => 'ACGT'.includes(letter)) ? pair : undefined;
}

/** One marker's coding, in a file where each marker has its own two nucleotides. */
export function nucleotideCoding(counts: CodeCounts): Coding {
  return alleleCoding(counts, nucleotides);
}

export function isNucleotides(counts: CodeCounts): boolean {
  const common = frequent(counts).filter((code) => !NO_CALL.test(code));
  // Two single letters, such as C and S, are more likely two parents.
  return (
    common.length > 0 &&
    common.every(nucleotides) &&
    (common.every(allelesOf) || frequent(alleleCounts(counts, nucleotides)).length > 2)
  );
}

/** A code for each parent, and H between them. */
function parentCoding(counts: CodeCounts): Coding {
  const common = frequent(counts).filter((code) => code !== 'H');
  const called = common.filter((code) => !NO_CALL.test(code));
  const classic = counts.has('A') && counts.has('B');
  // N is no call in most files, but a parent in some: only then is it as common as the other parent.
  const rival = common.filter(
    (code) => called.length === 1 && code === 'N' && counts.get(code)! > counts.get(called[0])! / 2,
  );
  const parents = classic ? ['A', 'B'] : [...called, ...rival].slice(0, 2).sort();
  const coding = codingOf(counts, (code) => {
    if (parents.includes(code)) return 2 * parents.indexOf(code);
    if (code === 'H') return 1;
    // R/qtl's C is "not AA" and its D is "not BB".
    return classic && (code === 'C' || code === 'D') ? (code === 'C' ? NOT_AA : NOT_BB) : undefined;
  });
  return { ...coding, alleles: [parents[0] ?? '', parents[1] ?? ''] };
}

/** The user's codes for AA, AB and BB, or for AA and BB. */
export function statedDosages(codes: string[]): Map<string, number> {
  return new Map(codes.map((code, i) => [code, codes.length === 2 ? 2 * i : i]));
}

/** `counts` comes from `countCodes`, without the universal missing ones. */
export function findCoding(counts: CodeCounts, mark: DecimalMark, stated?: Map<string, number>): Coding {
  if (stated) {
    const dosages = new Map(
      [...stated].map(([code, dosage]) => [counts.has(code) ? code : code.toUpperCase(), dosage]),
    );
    return codingOf(counts, (code) => dosages.get(code));
  }
  const shareOf = (test: (code: string) => boolean): number =>
    sum([...counts].filter(([code]) => test(code)).map(([, count]) => count)) / sum(counts.values());
  if (shareOf((code) => !Number.isNaN(parseNumber(code, mark))) > 0.5) return numericCoding(counts, mark);
  const paired = frequent(counts)
    .filter((code) => !NO_CALL.test(code))
    .every(allelesOf);
  return paired && frequent(alleleCounts(counts, allelesOf)).length <= 2
    ? alleleCoding(counts, allelesOf)
    : parentCoding(counts);
}

export function isCall(cell: string, missing: string[] = []): boolean {
  return !isMissing(cell) && !missing.some((code) => code.toUpperCase() === cell.toUpperCase());
}

/** Decimal dosages may all differ. The first so many say enough of them. */
const MOST_COUNTED = 20_000;

/** Counts codes in upper case, unless case is all that tells them apart, as in AA, Aa, aa. */
export function countCodes(runs: Iterable<string[]>, missing: string[] = []): CodeCounts {
  const tallies = new Map<string, { count: number }>();
  for (const cells of runs) {
    for (const cell of cells) {
      const tally = tallies.get(cell);
      if (tally) tally.count++;
      else if (tallies.size < MOST_COUNTED) tallies.set(cell, { count: 1 });
    }
  }
  const written = [...tallies].map(([cell, { count }]) => [cell, count] as const);
  const called = written.filter(([cell]) => isCall(cell, missing));
  const counts: CodeCounts = new Map();
  for (const [cell, count] of called) counts.set(cell.toUpperCase(), (counts.get(cell.toUpperCase()) ?? 0) + count);
  const byCaseAlone =
    frequent(counts).filter((code) => !NO_CALL.test(code)).length === 1 &&
    called.some(([cell]) => /^([a-z])\1$/i.test(cell) && cell[0] !== cell[1]);
  return byCaseAlone ? new Map(called) : counts;
}

/** A rare lowest number beside two equally common ones, which in a backcross or haploid file means "missing". */
export function doubtfulCode(counts: CodeCounts, { dosages, alleles }: Coding): string | undefined {
  const all = sum(counts.values());
  const [low, middle, high] = [0, 1, 2].map((dosage) => [...counts].filter(([code]) => dosages.get(code) === dosage));
  const [lowShare, middleShare, highShare] = [low, middle, high].map(
    (codes) => sum(codes.map(([, count]) => count)) / all,
  );
  const twoClasses =
    !alleles && lowShare < 0.1 && middleShare + highShare > 0.89 && Math.abs(middleShare - highShare) < 0.1;
  return twoClasses ? low.at(0)?.[0] : undefined;
}

/** R/qtl's four-way crosses have 1 to 4 equally often, or codes up to 14; its F2 has 2 twice as often as 1 or 3. */
export function looksFourWay(counts: CodeCounts): boolean {
  if (![...counts.keys()].every((code) => /^(\d|1[0-4])$/.test(code))) return false;
  const share = (...codes: number[]): number =>
    sum(codes.map((code) => counts.get(String(code)) ?? 0)) / sum(counts.values());
  const even = [1, 2, 3, 4].every((code) => share(code) > share(1, 2, 3, 4) / 6) && share(2) < 0.7 * share(1, 3);
  return even || share(6, 7, 8, 10, 11, 12, 13, 14) > 0.1;
}

/** What each code was taken for, and which, besides the usual blanks, were counted as missing. */
export function describeCodes(counts: CodeCounts, { dosages, description }: Coding): string[] {
  const tallied = (test: (dosage: number) => boolean): string[] =>
    [...dosages]
      .filter(([, dosage]) => test(dosage))
      .sort(([a, x], [b, y]) => x - y || (a < b ? -1 : 1))
      .map(([code]) => `${code} (${formatCount(counts.get(code)!)})`);
  const [calls, noCalls] = [tallied((dosage) => dosage <= 2), tallied((dosage) => !(dosage <= 2))];
  return [
    `Genotypes: ${description}.${calls.length <= 5 ? ` Calls: ${listed(calls)}.` : ''}`,
    ...(noCalls.length > 0
      ? [`Counted as missing, being no call or only partly known (which scans still use): ${listed(noCalls)}.`]
      : []),
  ];
}

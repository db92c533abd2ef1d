// How often each method's calls are known links (Chaibub Neto et al. 2013, Figures 7 and 8), beside what needs no method.
import { fisherTest } from '../numerics/fisher.ts';
import { compareText, range } from '../numerics/lists.ts';
import type { CurvePoint, KnownSummary, RegulatorResult } from '../words/validation.ts';

/** A direction that the analysis scored, from a regulator that was tested. */
export interface TestedDirection {
  source: number;
  known: boolean;
  local: boolean;
  r: number;
}

export interface Method {
  name: string;
  label: string;
  /** A method with no threshold has the one, null. */
  thresholds: (number | null)[];
  usual: number | null;
  calls: (direction: number, threshold: number) => boolean;
}

function bySource(directions: TestedDirection[], members: number[]): Map<number, { pairs: number; known: number }> {
  const tallies = new Map<number, { pairs: number; known: number }>();
  for (const i of members) {
    const { source, known } = directions[i];
    const tally = tallies.get(source) ?? tallies.set(source, { pairs: 0, known: 0 }).get(source)!;
    tally.pairs++;
    tally.known += Number(known);
  }
  return tallies;
}

/** The known links among the top so many by |r|. Ties, such as a pair's two directions, share theirs out evenly. */
function knownByCorrelation(directions: TestedDirection[], members: number[]): Float64Array {
  const strength = (i: number): number => Math.abs(directions[i].r) || 0;
  const ranked = members.toSorted((a, b) => strength(b) - strength(a));
  const found = new Float64Array(ranked.length + 1);
  for (let start = 0, end = 0; start < ranked.length; start = end) {
    let known = 0;
    while (end < ranked.length && strength(ranked[end]) === strength(ranked[start]))
      known += Number(directions[ranked[end++]].known);
    for (let i = start + 1; i <= end; i++) found[i] = found[start] + (known * (i - start)) / (end - start);
  }
  return found;
}

function curvesIn(scope: CurvePoint['scope'], directions: TestedDirection[], methods: Method[]): CurvePoint[] {
  const members = range(0, directions.length).filter((i) => scope === 'all' || directions[i].local);
  if (members.length === 0) return [];
  const regulators = bySource(directions, members);
  const byCorrelation = knownByCorrelation(directions, members);
  const known = members.filter((i) => directions[i].known).length;
  return methods.flatMap(({ name, thresholds, calls }) =>
    thresholds.map((threshold): CurvePoint => {
      const called = members.filter((i) => calls(i, threshold ?? NaN));
      let [truePositives, atRandom] = [0, 0];
      for (const [source, own] of bySource(directions, called)) {
        truePositives += own.known;
        atRandom += (own.pairs * regulators.get(source)!.known) / regulators.get(source)!.pairs;
      }
      const share = (count: number): number | null => (called.length > 0 ? count / called.length : null);
      return {
        scope,
        method: name,
        threshold,
        truePositives,
        falsePositives: called.length - truePositives,
        precision: share(truePositives),
        chance: known / members.length,
        randomTargets: share(atRandom),
        correlation: share(byCorrelation[called.length]),
        ...fisherTest(truePositives, called.length, known, members.length),
      };
    }),
  );
}

/** The first method is the analysis's own call, by which the regulators are judged. */
export function compareWithKnown(
  directions: TestedDirection[],
  methods: Method[],
  traits: string[],
): Pick<KnownSummary, 'methods' | 'curves' | 'regulators'> {
  const all = range(0, directions.length);
  const calls = bySource(
    directions,
    all.filter((i) => methods[0].calls(i, NaN)),
  );
  const local = new Set(directions.filter((direction) => direction.local).map(({ source }) => source));
  const regulators = [...bySource(directions, all)].map(([source, { pairs, known }]): RegulatorResult => {
    const { pairs: called, known: confirmed } = calls.get(source) ?? { pairs: 0, known: 0 };
    const { log10Greater } = fisherTest(confirmed, called, known, pairs);
    return { name: traits[source], local: local.has(source), pairs, known, called, confirmed, log10Greater };
  });
  return {
    methods: methods.map(({ name, label, usual }) => ({ name, label, usual })),
    curves: [...curvesIn('all', directions, methods), ...curvesIn('local', directions, methods)],
    regulators: regulators.sort(
      (a, b) => b.confirmed - a.confirmed || b.called - a.called || compareText(a.name, b.name),
    ),
  };
}

// How often each method's calls are known links (Chaibub Neto et al. 2013, Figures 7 and 8), beside what needs no method.
import { fisherTest } from '../numerics/fisher.ts';
import { compareText, range } from '../numerics/lists.ts';
import type { CurvePoint, KnownSummary, Ranking, RegulatorResult } from '../words/validation.ts';

/** A direction that the analysis scored, from a regulator that was tested. */
export interface TestedDirection {
  source: number;
  known: boolean;
  local: boolean;
  r: number;
  confidence: number;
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

function sizeOf({ r }: TestedDirection): number {
  return Math.abs(r) || 0;
}

/** The known links among the top so many by a score. Ties, such as a pair's two directions, share theirs out evenly. */
function knownAmongTop(
  directions: TestedDirection[],
  members: number[],
  score: (direction: TestedDirection) => number,
): Float64Array {
  const strength = (i: number): number => score(directions[i]);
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
  const byCorrelation = knownAmongTop(directions, members, sizeOf);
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

const LIST_LENGTHS = [10, 30, 100, 400, 1000];

/** The precision of the top so many directions by confidence, beside two rankings that need no model. */
function rankings(directions: TestedDirection[], traits: string[]): Ranking[] {
  const judged = range(0, directions.length).filter((i) => !Number.isNaN(directions[i].confidence));
  const scores = {
    confidence: ({ confidence }: TestedDirection) => confidence,
    localFirst: (direction: TestedDirection) => 2 * Number(direction.local) + sizeOf(direction),
    correlation: sizeOf,
  };
  const rank = (members: number[], without: string | null): Ranking[] => {
    const found = Object.entries(scores).map(
      ([name, score]) => [name, knownAmongTop(directions, members, score)] as const,
    );
    return LIST_LENGTHS.filter((length) => length <= members.length).map(
      (length) =>
        ({
          length,
          without,
          ...Object.fromEntries(found.map(([name, own]) => [name, own[length] / length])),
        }) as Ranking,
    );
  };
  // A few regulators supply most confirmed arrows, so a ranking can look good by finding just one.
  const [best] = [
    ...bySource(
      directions,
      judged.toSorted((a, b) => directions[b].confidence - directions[a].confidence).slice(0, 400),
    ),
  ].sort(([a, first], [b, second]) => second.known - first.known || a - b);
  const others = best ? judged.filter((i) => directions[i].source !== best[0]) : [];
  return [...rank(judged, null), ...(best ? rank(others, traits[best[0]]) : [])];
}

/** The first method is the analysis's own call, by which the regulators are judged. */
export function compareWithKnown(
  directions: TestedDirection[],
  methods: Method[],
  traits: string[],
): Pick<KnownSummary, 'methods' | 'curves' | 'rankings' | 'regulators'> {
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
    rankings: rankings(directions, traits),
    regulators: regulators.sort(
      (a, b) => b.confirmed - a.confirmed || b.called - a.called || compareText(a.name, b.name),
    ),
  };
}

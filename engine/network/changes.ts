import { compareText } from '../numerics/lists.ts';
import { CHANGES, NOT_STORED, type Change, type ChangedArrow, type Changes } from '../words/changes.ts';

/** What one analysis says of each pair. An arrow runs from its source. */
export interface Findings {
  traits: string[];
  source: ArrayLike<number>;
  target: ArrayLike<number>;
  confidence: ArrayLike<number>;
  /** The verdict or call. */
  verdict: (pair: number) => string;
}

const SUPPORTED = 2;
const STRENGTH: Partial<Record<string, number>> = { supported: SUPPORTED, causal: SUPPORTED, suggestive: 1 };

/** Traits are matched by name. Unless `withSuggestive`, only arrows that either analysis supports are counted. */
export function compareArrows(first: Findings, second: Findings, withSuggestive: boolean): Changes {
  const names = [...new Set([...first.traits, ...second.traits])];
  const numbers = new Map(names.map((name, trait) => [name, trait]));
  const endsOf = (key: number): number[] => [Math.floor(key / names.length), key % names.length];
  const reverseOf = (key: number): number => (key % names.length) * names.length + Math.floor(key / names.length);
  const sides = [first, second].map((side) => {
    const own = side.traits.map((name) => numbers.get(name)!);
    return { ...side, keyOf: (pair: number) => own[side.source[pair]] * names.length + own[side.target[pair]] };
  });

  const wanted = new Set<number>();
  for (const { source, verdict, keyOf } of sides) {
    for (let pair = 0; pair < source.length; pair++)
      if ((STRENGTH[verdict(pair)] ?? 0) >= (withSuggestive ? 1 : SUPPORTED)) wanted.add(keyOf(pair));
  }
  const [before, after] = sides.map(({ source, verdict, confidence, keyOf }) => {
    const pairs = new Map<number, number>();
    const strengthOf = (pair?: number): number => (pair === undefined ? 0 : (STRENGTH[verdict(pair)] ?? 0));
    for (let pair = 0; pair < source.length; pair++) {
      const key = keyOf(pair);
      // Causal tests may try a pair at several loci, and its best call counts.
      if ((wanted.has(key) || wanted.has(reverseOf(key))) && strengthOf(pair) >= strengthOf(pairs.get(key)))
        pairs.set(key, pair);
    }
    return {
      strength: (key: number): number => strengthOf(pairs.get(key)),
      confidence: (key: number): number | null =>
        pairs.has(key) && !Number.isNaN(confidence[pairs.get(key)!]) ? confidence[pairs.get(key)!] : null,
      verdict(key: number): string {
        const [own, reverse] = [pairs.get(key), pairs.get(reverseOf(key))];
        if (strengthOf(own) === 0 && strengthOf(reverse) > 0) return `${verdict(reverse!)} in reverse`;
        return (own ?? reverse) === undefined ? NOT_STORED : verdict((own ?? reverse)!);
      },
    };
  });

  const turns = (key: number): boolean =>
    before.strength(key) > 0 &&
    after.strength(key) === 0 &&
    after.strength(reverseOf(key)) > 0 &&
    before.strength(reverseOf(key)) === 0;
  const changeOf = (key: number): Change | null => {
    const [was, is] = [before.strength(key), after.strength(key)];
    if (was === is) return null;
    if (is === 0) return turns(key) ? 'reversed' : 'lost';
    return was === 0 ? 'gained' : was > is ? 'weakened' : 'strengthened';
  };
  // An arrow that turned is one change, listed as it first ran.
  const keys = new Set(Array.from(wanted, (key) => (turns(reverseOf(key)) ? reverseOf(key) : key)));
  const rows = [...keys].flatMap((key): ChangedArrow[] => {
    const [change, [source, target]] = [changeOf(key), endsOf(key)];
    if (!change) return [];
    return [
      {
        source: names[source],
        target: names[target],
        change,
        before: before.verdict(key),
        after: after.verdict(key),
        confidenceBefore: before.confidence(key),
        confidenceAfter: after.confidence(key),
      },
    ];
  });
  const likeliest = (row: ChangedArrow): number => Math.max(row.confidenceBefore ?? 0, row.confidenceAfter ?? 0);
  rows.sort(
    (a, b) =>
      CHANGES.indexOf(a.change) - CHANGES.indexOf(b.change) ||
      likeliest(b) - likeliest(a) ||
      compareText(a.source, b.source) ||
      compareText(a.target, b.target),
  );
  const counts = CHANGES.map((change) => [change, rows.filter((row) => row.change === change).length]);
  return { unchanged: keys.size - rows.length, counts: Object.fromEntries(counts) as Changes['counts'], rows };
}

// A stored pair, seen from either end.
import { SIGNIFICANT } from '../../../engine/words/anchorFlags.ts';
import { FIELD } from '../../../engine/neo/orientPairs.ts';
import { isArrow, REASONS, reasonsIn, reverseVerdict, VERDICTS } from '../../../engine/words/verdicts.ts';
import type { Direction } from '../../../engine/words/columns.ts';
import type { Connection } from '../../project/connection.ts';
import { readAnchorSets, readPairs, type StoredPair } from '../../project/pairs.ts';

/** `forward` gives each pair's better direction; `matching` adds the other where it has the same verdict. */
export type Directions = 'forward' | 'matching' | 'both';

function describeReasons(bits: number): string {
  return reasonsIn(bits)
    .map((reason) => REASONS[reason])
    .join('; ');
}

export function readDirections(
  db: Connection,
  analysis: number,
  traits: string[],
  pairs: Int32Array,
  which: Directions,
): Direction[] {
  const rows = readPairs(db, analysis, pairs);
  const sets = readAnchorSets(
    db,
    analysis,
    rows.flatMap((row) => [row[FIELD.source_anchors]!, row[FIELD.target_anchors]!]),
  );
  const anchorText = new Map(
    [...sets].map(([number, { markers, flags }]) => [
      number,
      { all: markers.join(';'), weak: markers.filter((_, i) => !(flags[i] & SIGNIFICANT)).join(';') },
    ]),
  );
  const reasonText = new Map<number, string>();

  const direction = (row: StoredPair, pair: number, reverse: boolean): Direction => {
    const verdict = VERDICTS[row[FIELD.verdict]!];
    const [from, to] = reverse ? [1, 0] : [0, 1];
    const scores = reverse ? FIELD.reverse_oca : FIELD.oca;
    const [sourceAnchors, targetAnchors] = [from, to].map((side) => anchorText.get(row[FIELD.source_anchors + side]!)!);
    // An arrow's reasons speak of its own source and target, so its reverse has none.
    const reasons = reverse && isArrow(verdict) ? 0 : row[FIELD.reasons]!;
    return {
      pair,
      source: traits[row[FIELD.source + from]!],
      target: traits[row[FIELD.source + to]!],
      verdict: reverse ? reverseVerdict(verdict) : verdict,
      reason: reasonText.getOrInsertComputed(reasons, describeReasons),
      n: row[FIELD.n]!,
      nAdjusted: row[FIELD.n_adjusted]!,
      r: row[FIELD.r],
      oca: row[scores],
      cpa: row[scores + 1],
      log10P: row[scores + 2],
      path: row[scores + 3],
      pathSe: row[scores + 4],
      confidence: row[FIELD.confidence + from],
      sourceAnchors: sourceAnchors.all,
      targetAnchors: targetAnchors.all,
      weakAnchors:
        sourceAnchors.weak && targetAnchors.weak
          ? `${sourceAnchors.weak};${targetAnchors.weak}`
          : sourceAnchors.weak + targetAnchors.weak,
    };
  };

  const directions: Direction[] = [];
  rows.forEach((row, i) => {
    directions.push(direction(row, pairs[i], false));
    if (hasReverse(which, row[FIELD.verdict]!)) directions.push(direction(row, pairs[i], true));
  });
  return directions;
}

/** Whether a pair with this verdict's code gets a second row. */
export function hasReverse(which: Directions, verdict: number): boolean {
  return which === 'both' || (which === 'matching' && !isArrow(VERDICTS[verdict]));
}

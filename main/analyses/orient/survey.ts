// Among all of a set of traits, the products that screen its pairs also find each trait's neighbours for confidence.
import { afterSurvey } from '../../../engine/confidence/background.ts';
import type { PairFilter } from '../../../engine/neo/orientPairs.ts';
import type { PairBlock } from '../../../engine/neo/scope.ts';
import type { ScreenedPairs } from '../../../engine/study/correlatedPairs.ts';
import { stepThrough } from '../../jobs/steps.ts';
import type { RunContext } from '../kind.ts';
import type { PreparedAnalysis, SharedAnalysis } from './tasks.ts';

/** Past this, tiles are screened again when their turn comes. */
const MOST_BYTES_KEPT = 2e8;

export function needsSurvey({ analysis, scope }: PreparedAnalysis, { minCor }: PairFilter): boolean {
  const isWhole = [scope.sources, scope.targets].every(({ length }) => length === scope.traits.length);
  return isWhole && minCor !== null && analysis.orienting.background !== undefined;
}

/** Returns the analysis and its blocks as orienting is to take them. */
export async function survey(
  context: RunContext,
  span: number[],
  analysis: SharedAnalysis,
  blocks: PairBlock[],
  { minCor, keepUnanchored }: PairFilter,
): Promise<{ analysis: SharedAnalysis; blocks: (PairBlock | ScreenedPairs)[] }> {
  const filter = { minCor: minCor!, keepUnanchored };
  const tasks = blocks.flatMap((tile) => ('rows' in tile ? [{ ...analysis, tile, filter }] : []));
  const kept: (PairBlock | ScreenedPairs)[] = [];
  let bytes = 0;
  for await (const screened of stepThrough(context, 'Finding correlated pairs', span, 'surveyPairs', tasks)) {
    bytes += screened.open.byteLength + screened.counted.byteLength;
    kept.push(bytes <= MOST_BYTES_KEPT ? screened : blocks[kept.length]);
  }
  const { orienting } = analysis;
  return {
    analysis: { ...analysis, orienting: { ...orienting, background: afterSurvey(orienting.background!) } },
    blocks: kept,
  };
}

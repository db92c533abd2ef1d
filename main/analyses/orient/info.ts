import { BARS, VERDICTS, type Verdict } from '../../../engine/words/verdicts.ts';
import type { ResultInfo, ResultView } from '../../../preload/contract.ts';
import { readView } from '../../project/analyses.ts';
import { firstLook, resultView } from '../views.ts';
import type { OrientResult } from './result.ts';
import { namesTraits } from './settings.ts';
import { headline } from './words.ts';

const FEW_PAIRS = 30;

/** Suggestive arrows are largely chance in a broad screen, so they show unasked only where the user named traits. */
function firstView({ settings, summary }: OrientResult): ResultView {
  const few = summary.storedPairs <= FEW_PAIRS;
  const shown = (verdict: Verdict): boolean =>
    verdict === 'suggestive' ? namesTraits(settings) : verdict === 'supported' || few;
  return {
    ...firstLook(),
    verdicts: VERDICTS.filter(shown),
    minOca: BARS.oca,
    asAsked: summary.asAsked !== null && !(few && settings.from && settings.to),
    hideExplained: false,
    withAnchors: false,
    tab: 'Network',
    overview: true,
    selectedPair: summary.storedPairs === 1 ? 0 : null,
    selectedTrait: null,
    sort: null,
  };
}

export function viewOf(result: OrientResult): ResultView {
  return resultView.safeParse(readView(result.db, result.record.id)).data ?? firstView(result);
}

export function resultInfo(result: OrientResult): ResultInfo {
  const { record, settings, summary, traits } = result;
  return {
    id: record.id,
    title: record.title,
    headline: headline(settings, summary),
    settings,
    summary,
    facts: result.facts(),
    traits,
    view: viewOf(result),
  };
}

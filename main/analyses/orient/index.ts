import { counted, formatChance, formatCount } from '../../../engine/words/numbers.ts';
import { VERDICTS } from '../../../engine/words/verdicts.ts';
import type { OrientSummary } from '../../../preload/contract.ts';
import type { AnalysisKind } from '../kind.ts';
import { forecastOrient } from './forecast.ts';
import { runOrient } from './run.ts';
import { orientRequest, resolveOrientSettings, type OrientSettings } from './settings.ts';
import { expectedOfSupported, headline, methodFacts, methodSentences, orientTitle } from './words.ts';

export const orient: AnalysisKind<OrientSettings, OrientSummary> = {
  description: 'say which trait of each pair drives the other (NEO)',
  request: orientRequest,
  resolve: resolveOrientSettings,
  title: orientTitle,
  run: runOrient,
  longestStep: () => 'orientBlock',
  forecast: forecastOrient,
  caption: ({ samples, consideredPairs }) => `${counted(samples, 'sample')} · ${counted(consideredPairs, 'pair')}`,
  facts: methodFacts,
  methods: methodSentences,
  describe(settings, summary) {
    const { counts, chance, consideredPairs } = summary;
    const byVerdict = VERDICTS.filter((verdict) => counts[verdict] > 0).map(
      (verdict) =>
        `  ${verdict.padEnd(12)}${formatCount(counts[verdict]).padStart(11)}${chance.trials > 0 ? `   (by chance: ${formatChance(chance.counts[verdict], consideredPairs / chance.trials)})` : ''}`,
    );
    return [headline(settings, summary), ...byVerdict, ...expectedOfSupported(summary)];
  },
};

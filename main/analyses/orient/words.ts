// An orienting analysis in sentences.
import { THRESHOLD_PERMUTATIONS } from '../../../engine/qtl/threshold.ts';
import { CONFIDENCE_METHOD, describeExpectation } from '../../../engine/words/confidence.ts';
import { counted, formatChance, formatCount, formatDecimal, listed } from '../../../engine/words/numbers.ts';
import type { OrientSummary } from '../../../preload/contract.ts';
import { subsetWords, titleOf, TRANSFORM_WORDS } from '../words.ts';
import type { OrientSettings } from './settings.ts';

function question({ from, to, among, pairs }: OrientSettings): string {
  const some = (names: string[]): string => (names.length > 2 ? counted(names.length, 'trait') : listed(names));
  if (pairs)
    return pairs.length === 1
      ? `Does ${pairs[0].source} drive ${pairs[0].target}?`
      : counted(pairs.length, 'named pair');
  if (from && to)
    return from.length + to.length === 2 ? `Does ${from[0]} drive ${to[0]}?` : `${some(from)} against ${some(to)}`;
  if (from) return `Downstream of ${some(from)}`;
  if (to) return `Upstream of ${some(to)}`;
  return among ? `Among ${some(among)}` : 'All traits';
}

export function orientTitle(settings: OrientSettings): string {
  return titleOf(settings, question(settings));
}

function askedDirection({ from, to }: OrientSettings): string {
  const some = (names: string[]): string => (names.length > 2 ? 'the named traits' : listed(names));
  return from && to
    ? 'From the drivers to the responders'
    : from
      ? `Downstream of ${some(from)}`
      : `Upstream of ${some(to!)}`;
}

export function headline(
  settings: OrientSettings,
  { counts, asAsked, chance, consideredPairs, unanchoredDrivers }: OrientSummary,
): string {
  const { minCor } = settings;
  if (consideredPairs === 0)
    return `No pair of these traits has a correlation of ${minCor} or more, so there is nothing to orient.`;
  const pairs = counted(consideredPairs, minCor ? 'correlated pair' : 'pair');
  const supported = counts.supported === 0 ? 'none has' : counted(counts.supported, 'has', 'have');
  const byChance =
    chance.counts.supported > 0
      ? `${formatChance(chance.counts.supported, 0)} would`
      : chance.trials < consideredPairs
        ? `none of ${formatCount(chance.trials)} sampled does`
        : 'none does';
  const asked = asAsked
    ? ` ${askedDirection(settings)}: ${formatCount(asAsked.supported)} supported, ${formatCount(asAsked.suggestive)} suggestive.`
    : '';
  const stuck =
    unanchoredDrivers.length > 0
      ? ` No arrow can start from ${listed(unanchoredDrivers, 3)}, for want of a significant locus.`
      : '';
  return `Of ${pairs}, ${supported} a supported direction.${chance.trials > 0 ? ` With shuffled genotypes, ${byChance}.` : ''}${asked}${stuck}`;
}

export function expectedOfSupported({ supported }: OrientSummary): string[] {
  return supported.judged > 0 ? [`${describeExpectation(supported, 'supported arrow')}.`] : [];
}

function selectionWords({
  selection,
  maxAnchors,
  greedyK,
  forwardK,
  dropRedundant,
  sameChromosome,
}: OrientSettings): string {
  if (selection === 'significant') return `Genome-wide significant markers, one a locus, at most ${maxAnchors} a trait`;
  const searches = [
    selection !== 'forward' && `greedy (K = ${greedyK})`,
    selection !== 'greedy' && `forward (K = ${forwardK})`,
  ];
  const options = [
    dropRedundant && 'redundant markers dropped',
    !sameChromosome && 'one a chromosome',
    `at most ${maxAnchors} a trait`,
  ];
  return `The original NEO's ${searches.filter(Boolean).join(' and ')} selection; ${options.filter(Boolean).join(', ')}; pruned by AIC`;
}

/** The settings as they were applied, for the window and the workbook. */
export function methodFacts(settings: OrientSettings, summary: OrientSummary): [string, string][] {
  const { from, to, among, anchors, minCor } = settings;
  const { chance } = summary;
  const manual = [...Map.groupBy(anchors, ({ trait }) => trait)].map(
    ([trait, own]) => `${trait}: ${own.map(({ marker }) => marker).join(', ')}`,
  );
  const facts: [string, string | undefined][] = [
    ['Drivers', from && listed(from, 30)],
    ['Responders', to && listed(to, 30)],
    ['Among', among && listed(among, 30)],
    [
      'Samples',
      `${formatCount(summary.samples)}${settings.where.length > 0 ? `, with ${subsetWords(settings.where)}` : ''}. Each pair uses those that have both traits`,
    ],
    [
      'Traits',
      `${formatCount(summary.traits)}, of which ${formatCount(summary.anchoredTraits)} have a significant marker`,
    ],
    ['Trait values', TRANSFORM_WORDS[settings.transform]],
    ['Adjusted for', listed(summary.adjustedFor, 30) || 'Nothing'],
    [
      'Pairs',
      `${formatCount(summary.consideredPairs)} of ${formatCount(summary.possiblePairs)}${minCor ? `, with |r| ≥ ${minCor}` : ''}; ${formatCount(summary.storedPairs)} stored`,
    ],
    ['Anchors', selectionWords(settings)],
    [
      'Manual anchors',
      manual.length > 0 ? manual.slice(0, 30).join('; ') + (manual.length > 30 ? '; …' : '') : undefined,
    ],
    [
      'Significance',
      `LOD ${formatDecimal(summary.thresholdLod)}: ${Number((settings.alpha * 100).toPrecision(3))}% genome-wide, from ${formatCount(THRESHOLD_PERMUTATIONS)} permutations`,
    ],
    [
      'Counts by chance',
      chance.trials > 0
        ? `${counted(chance.trials, 'pair')} sampled over ${chance.shuffles} shuffles of the genotypes, with anchors chosen afresh. ` +
          'This is what to expect if no marker affected any trait; it does not count errors among traits that have real loci'
        : undefined,
    ],
    [
      'Confidence',
      summary.judgedPairs > 0
        ? `Given for ${counted(summary.judgedPairs, 'pair')}, against all the project's traits`
        : undefined,
    ],
    ['Seed', String(settings.seed)],
    ['Method', 'Network edge orienting: Aten, Fuller, Lusis and Horvath (2008), BMC Systems Biology 2:34'],
  ];
  return facts.filter((fact): fact is [string, string] => fact[1] !== undefined);
}

export function methodSentences(settings: OrientSettings, summary: OrientSummary): string[] {
  const { minCor, anchors, alpha, selection, maxAnchors, from, to, pairs } = settings;
  const { traits, possiblePairs, consideredPairs, counts, chance, thresholdLod, judgedPairs } = summary;
  const involving = pairs ? ' named in advance' : (from ?? to) ? ` that involve ${listed((from ?? to)!, 3)}` : '';
  const screened = minCor
    ? `, of which the ${formatCount(consideredPairs)} with |r| ≥ ${minCor} were tested`
    : ', all of which were tested';
  const manual = [...Map.groupBy(anchors, ({ trait }) => trait)].map(
    ([trait, own]) => `${trait} (${own.map(({ marker }) => marker).join(', ')})`,
  );
  const significance = `LOD ${formatDecimal(thresholdLod)}, the ${Number((alpha * 100).toPrecision(3))}% genome-wide threshold from ${formatCount(THRESHOLD_PERMUTATIONS)} permutations`;
  const byChance = (verdict: 'supported' | 'suggestive'): string =>
    formatChance(chance.counts[verdict], consideredPairs / chance.trials);
  return [
    `Edges were oriented by network edge orienting (Aten et al. 2008). The ${counted(traits, 'trait')} gave ${counted(possiblePairs, 'pair')}${involving}${screened}, each on the samples that had both traits, with missing genotypes replaced by their expected dosage.`,
    ...(manual.length > 0 ? [`Anchors were chosen by hand for ${listed(manual, 10)}.`] : []),
    selection === 'significant'
      ? `${manual.length > 0 ? 'Other anchors' : 'Anchors'} were chosen on the same samples: up to ${counted(maxAnchors, 'marker')} a trait, one a locus, that reached ${significance}.`
      : `${manual.length > 0 ? 'Other anchors' : 'Anchors'} were chosen on the same samples by ${selectionWords(settings).replace('The', 'the')}. An anchor counted as significant at ${significance}.`,
    ...(judgedPairs > 0 ? [CONFIDENCE_METHOD] : []),
    `An arrow was supported if its LEO.NB.OCA was at least 0.3, both traits had a significant anchor, the model fitted (p > 0.05), its path was significant (Wald p ≤ 0.05)${judgedPairs > 0 ? ', its confidence was not under 0.5' : ''} and LEO.NB.CPA was at least −0.5; it was suggestive if the source was anchored and the score reached its threshold but another condition failed.`,
    `This gave ${formatCount(counts.supported)} supported and ${formatCount(counts.suggestive)} suggestive arrows${chance.trials > 0 ? `, against ${byChance('supported')} and ${byChance('suggestive')} with shuffled genotypes (${chance.shuffles} shuffles)` : ''}.`,
    ...expectedOfSupported(summary),
  ];
}

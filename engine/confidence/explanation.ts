// A confidence in a biologist's words.
import {
  CONSIDERATIONS,
  formatConfidence,
  UNCALIBRATED,
  type Consideration,
  type Uncalibrated,
} from '../words/confidence.ts';
import { counted, formatCount, formatDecimal, formatPercent } from '../words/numbers.ts';
import { BARS } from '../words/verdicts.ts';
import type { Grounds } from './judge.ts';
import { PARTNER_CORRELATION } from './shortlists.ts';

export interface ConfidenceExplanation {
  /** Null outside what was calibrated. */
  confidence: number | null;
  sentence: string;
  /** Largest effect first. `effect` is in log-odds, and `trend` is 0 where it hardly matters. */
  considerations: { of: Consideration; effect: number; trend: number; text: string }[];
}

/** From these sizes up, a clue is worth putting into words. */
const TELLING_Z = 1.5;
const TELLING_SHARE = 0.3;
const TELLING_LEAD = 0.5;
const TELLING_CENTRALITY = 0.8;
const TELLING_CENTRE_Z = 5;
const TELLING_EFFECT = 0.3;

function ofLoci({ againstReverse, againstCommonCause }: Grounds, a: string, b: string): string {
  if (Math.min(againstReverse, againstCommonCause) <= -TELLING_Z)
    return againstReverse < againstCommonCause
      ? `The loci fit better if ${b} drives ${a}.`
      : `The loci fit a common cause better than an arrow from ${a}.`;
  if (againstReverse < TELLING_Z)
    return againstCommonCause < TELLING_Z
      ? 'The loci of these two say little about which comes first.'
      : 'The loci speak against a common cause, but say little about which comes first.';
  return againstCommonCause < TELLING_Z
    ? `The loci put ${a} before ${b}, but cannot rule out a common cause.`
    : `The loci put ${a} before ${b}, and speak against a common cause.`;
}

function ofPosition({ place, atTargetsGene }: Grounds, a: string, b: string): string {
  if (place === 'local')
    return atTargetsGene
      ? `Both genes lie at the locus of ${a}, so it may act on each directly.`
      : `${a} has a locus at its own gene, which very likely acts on ${a} first.`;
  if (atTargetsGene) return `The main locus of ${a} lies at the gene of ${b}.`;
  return place === 'distant'
    ? `${a} has no locus at its own gene, so its loci reach it through something else.`
    : `No gene position is known for ${a}.`;
}

function ofRivals({ rival, effects }: Grounds, traits: string[]): string {
  if (!rival || rival.explained < TELLING_SHARE)
    return rival
      ? `The closest rival, ${traits[rival.trait]}, explains only ${formatPercent(rival.explained)} of their correlation.`
      : 'None of their closest partners explains their correlation.';
  const role = rival.driven > 0.5 ? 'may lie between them' : 'may drive both';
  const usual =
    rival.driven <= 0.5 && effects.rivals > 0 ? ' Most pairs like this have a rival that counts for more.' : '';
  return `${traits[rival.trait]} ${role}: it explains ${formatPercent(rival.explained)} of their correlation.${usual}`;
}

function ofFactors(
  { explainedByFactors, sourceOnFactors, sourcePartners, targetPartners }: Grounds,
  a: string,
  b: string,
): string {
  const central =
    sourceOnFactors >= TELLING_CENTRALITY ? `, but ${a} tracks them so closely that it may be their cause` : '';
  return `The main trends among all traits hold ${formatPercent(explainedByFactors)} of their correlation${central}. ${a} correlates with ${counted(sourcePartners, 'trait')} at ${PARTNER_CORRELATION} or more, and ${b} with ${formatCount(targetPartners)}.`;
}

/** The strongest clue that goes the way that the partners, taken together, moved the confidence. */
function ofPartners({ partners, lead, centre, effects }: Grounds, a: string, b: string, traits: string[]): string {
  const { stopsAtSource, stopsAtTarget, relayed, relayedBack } = partners;
  const [stop, relay, first, second] =
    effects.neighbours >= 0 ? [stopsAtTarget, relayed, a, b] : [stopsAtSource, relayedBack, b, a];
  if (Math.max(stop.z, relay.z) >= TELLING_Z)
    return relay.z > stop.z
      ? `${traits[relay.trait]} seems to drive ${first}, and reaches ${second} through it.`
      : `${traits[stop.trait]} goes with ${second} but hardly with ${first}. If ${second} drove ${first}, it would go with both.`;
  if (lead * effects.neighbours > 0 && Math.abs(lead) >= TELLING_LEAD)
    return `By their loci, ${a} mostly ${lead > 0 ? 'drives' : 'follows'} its closest partners.`;
  return Math.abs(effects.neighbours) >= TELLING_EFFECT && effects.neighbours * (centre - TELLING_CENTRE_Z) > 0
    ? `${a} ${centre > TELLING_CENTRE_Z ? 'accounts' : 'does not account'} for the correlations among its closest partners, as their driver would.`
    : 'No one partner of either trait shows which comes first.';
}

function ofMissingLocus({ confidence, heldDown, standIn }: Grounds, a: string, b: string, traits: string[]): string {
  if (heldDown)
    return ` It is held under 0.5, because ${a} has no clear locus, and then a hidden common cause looks the same.`;
  return standIn >= 0 && confidence >= BARS.confidence
    ? ` ${a} has no clear locus, so this rests on other traits: ${traits[standIn]} goes with ${b} only through ${a}.`
    : '';
}

/** `traits` are the names of the background's traits. */
export function explainConfidence(
  grounds: Grounds | Uncalibrated,
  a: string,
  b: string,
  traits: string[],
): ConfidenceExplanation {
  if (typeof grounds === 'string')
    return {
      confidence: null,
      sentence: `No confidence is given, since ${UNCALIBRATED[grounds]}.`,
      considerations: [],
    };
  const { confidence, reverse, effects, rGivenLocus } = grounds;
  const texts: Record<Consideration, string> = {
    anchors: ofLoci(grounds, a, b),
    position: ofPosition(grounds, a, b),
    rivals: ofRivals(grounds, traits),
    neighbours: ofPartners(grounds, a, b, traits),
    factors: ofFactors(grounds, a, b),
    correlation: `Apart from the main locus of ${a}, they correlate at about ${formatDecimal(rGivenLocus, 1)}.`,
  };
  return {
    confidence,
    sentence: `The probability that ${a} is upstream of ${b}, directly or not. For the reverse it is ${formatConfidence(reverse)}.${ofMissingLocus(grounds, a, b, traits)}`,
    considerations: CONSIDERATIONS.map((of) => ({
      of,
      effect: effects[of],
      trend: Math.abs(effects[of]) < TELLING_EFFECT ? 0 : Math.sign(effects[of]),
      text: texts[of],
    })).sort((x, y) => Math.abs(y.effect) - Math.abs(x.effect)),
  };
}

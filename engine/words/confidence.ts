import { counted, formatCount, formatPercent } from './numbers.ts';
import { UserError } from './userError.ts';
import { BARS } from './verdicts.ts';

export const CONSIDERATIONS = ['anchors', 'position', 'rivals', 'neighbours', 'factors', 'correlation'] as const;
export type Consideration = (typeof CONSIDERATIONS)[number];

export const CONSIDERATION_LABELS: Record<Consideration, string> = {
  anchors: 'Loci',
  position: 'Gene position',
  rivals: 'Rival traits',
  neighbours: 'Partner traits',
  factors: 'Hidden factors',
  correlation: 'Correlation',
};

/** The fewest samples of a pair, and the fewest traits measured on them, in any simulation that was fitted to. */
export const CALIBRATED = { samples: 50, traits: 50 };

export const UNCALIBRATED = {
  fewSamples: `fewer than ${CALIBRATED.samples} samples have both traits`,
  fewTraits: `fewer than ${CALIBRATED.traits} traits were measured on these samples, too few to search for rivals and hidden factors`,
  ownMember: 'one is an eigengene that is computed from the other',
};
export type Uncalibrated = keyof typeof UNCALIBRATED;

/** Never claims certainty either way, and never rounds up to a bar that was not reached. */
export function formatConfidence(confidence: number | null): string {
  if (confidence === null || Number.isNaN(confidence)) return '–';
  return confidence < 0.01
    ? '<0.01'
    : Math.min(confidence, confidence < BARS.confidence ? BARS.confidence - 0.01 : 0.99).toFixed(2);
}

/** Of some directions: how many have a confidence, and how many of those should be false. */
export interface Expectation {
  judged: number;
  expectedFalse: number;
}

export function expectationOf(confidences: ArrayLike<number>, chosen: ArrayLike<number>): Expectation {
  let [judged, expectedFalse] = [0, 0];
  for (let i = 0; i < chosen.length; i++) {
    const confidence = confidences[chosen[i]];
    if (Number.isNaN(confidence)) continue;
    judged++;
    expectedFalse += 1 - confidence;
  }
  return { judged, expectedFalse };
}

/** "About 12 of these 80 arrows (15%) are expected to be false", or nothing where none has a confidence. */
export function describeExpectation({ judged, expectedFalse }: Expectation, noun = 'arrow'): string {
  if (judged === 0) return '';
  if (judged === 1)
    return `Going by its confidence, this ${noun} has a ${formatPercent(expectedFalse)} chance of being false`;
  const count = Math.round(expectedFalse);
  const [amount, verb] =
    expectedFalse < 1 ? ['Fewer than one', 'is'] : [`About ${formatCount(count)}`, count === 1 ? 'is' : 'are'];
  return `${amount} of these ${counted(judged, noun)} (${formatPercent(expectedFalse / judged)}) ${verb} expected to be false`;
}

/** A note on the pairs that have a score but no confidence, if any do. */
export function describeUnjudged(scored: number, judged: number): string[] {
  const which =
    judged === 0 ? 'No confidence is given' : `${counted(scored - judged, 'pair has', 'pairs have')} no confidence`;
  return judged < scored
    ? [
        `${which}: it is calibrated only from ${CALIBRATED.samples} samples and ${CALIBRATED.traits} traits up, and not for an eigengene with its own members.`,
      ]
    : [];
}

export function checkFilter(minConfidence: number | undefined, { judgedPairs }: { judgedPairs?: number }): void {
  if (minConfidence && !judgedPairs)
    throw new UserError('No pair of this analysis has a confidence, so it cannot be filtered by that.');
}

export const CONFIDENCE_METHOD =
  "Each direction was given a confidence: the probability that the source is upstream of the target, from the traits' loci, gene positions, rival traits and principal components, by logistic models that were fitted to simulated networks alone.";

import { counted, formatCount, formatDecimal, formatPercent, listed } from '../words/numbers.ts';
import { BARS, VERDICT_WORDS, type DirectionVerdict } from '../words/verdicts.ts';
import type { ErrorStep, Stability } from './stability.ts';

export interface StabilityWords {
  bootstrap: string;
  oneSample: string;
  /** For the source, then the target. */
  measurementError: string[];
}

function label(verdict: DirectionVerdict): string {
  return `“${VERDICT_WORDS[verdict].label.toLowerCase()}”`;
}

function describeError(steps: ErrorStep[], trait: string): string {
  const [first, ...later] = steps.filter(({ verdict }) => verdict !== 'untestable');
  const limit = steps.find(({ verdict }) => verdict === 'untestable');
  if (!first)
    return `No measurement error in ${trait} changes the verdict${limit ? `, up to the ${formatPercent(limit.share)} that the data could hold` : ''}.`;
  const reversal = later.find(({ verdict }) => verdict === 'reversed');
  const then =
    reversal && first.verdict !== 'reversed' ? `; at ${formatPercent(reversal.share)} the arrow would reverse` : '';
  return `If ${formatPercent(first.share)} of the variance of ${trait} were measurement error, the verdict would be ${label(first.verdict)}${then}.`;
}

export function describeStability(stability: Stability, traits: string[], samples: string[]): StabilityWords {
  const { bootstrap, decisive, ocaWithoutOne, measurementError } = stability;
  const between = ([low, high]: number[]): string => `between ${formatDecimal(low)} and ${formatDecimal(high)}`;
  const outcomes = bootstrap.outcomes.map(
    ({ outcome, share }) =>
      `${outcome === 'arrow' ? `the arrow ${traits.join(' → ')}` : label(outcome)} in ${formatPercent(share)}`,
  );
  const scored = Number.isFinite(ocaWithoutOne[0]);
  const changes = [...Map.groupBy(decisive, (change) => change.verdict)].map(([changed, own]) => {
    const names = listed(own.map(({ sample }) => samples[sample]));
    return `Without ${own.length > 1 ? `any one of ${counted(own.length, 'sample')} (${names})` : names} it becomes ${label(changed)}.`;
  });
  return {
    bootstrap:
      `${formatCount(bootstrap.resamples)} resamples give ${listed(outcomes, Infinity)}.` +
      (scored
        ? ` OCA reaches ${BARS.oca} in ${formatPercent(bootstrap.leading)}, and 95% of its values lie ${between(bootstrap.oca)}.`
        : ''),
    oneSample: [
      decisive.length === 0 ? 'No single sample decides the verdict.' : 'One sample can decide the verdict.',
      ...changes,
      ...(scored ? [`With one left out, OCA lies ${between(ocaWithoutOne)}.`] : []),
    ].join(' '),
    measurementError: measurementError.map((steps, side) => describeError(steps, traits[side])),
  };
}

// What LEO.NB, CMST and CIT each make of one pair, and where they agree.
import type { Evidence } from '../edge/evidence.ts';
import { CALLS, pIndex, UNTESTABLE, type Call } from '../words/cmst.ts';
import { formatDecimal, formatP, listed } from '../words/numbers.ts';
import { isArrow, VERDICT_WORDS } from '../words/verdicts.ts';
import type { Cit } from './cit.ts';
import type { TestedPair } from './testPairs.ts';

export interface Opinion {
  method: string;
  /** `none` is no opinion either way. `other` is a positive finding of something other than one arrow. */
  finds: 'forward' | 'backward' | 'other' | 'none';
  says: string;
  figure: string;
}

export interface Agreement {
  opinions: Opinion[];
  sentence: string;
}

/** A model is called when its p-value, of the four given as log10, reaches the level. */
export function callOf(log10Ps: number[], alpha: number): Call {
  const least = Math.min(...log10Ps);
  return least <= Math.log10(alpha) ? CALLS[log10Ps.indexOf(least)] : 'no-call';
}

export function citPs({ causal, reactive }: Cit): number[] {
  return [causal, reactive].map(({ ps }) => Math.max(...ps));
}

/** The joint test with BIC, unadjusted, as the paper advises. */
export function jointBic({ log10P }: TestedPair): number[] {
  return log10P.slice(pIndex(2, 1, 0), pIndex(2, 1, 4));
}

function arrow(forward: boolean, [a, b]: string[]): Pick<Opinion, 'finds' | 'says'> {
  return forward ? { finds: 'forward', says: `${a} → ${b}` } : { finds: 'backward', says: `${b} → ${a}` };
}

export function neoOpinion({ verdict, source }: Evidence, first: number, names: string[]): Opinion {
  const common = {
    method: 'LEO.NB',
    figure: Number.isFinite(source.scores.oca) ? `OCA ${formatDecimal(source.scores.oca)}` : '',
  };
  const { label } = VERDICT_WORDS[verdict];
  if (!isArrow(verdict))
    return { ...common, finds: verdict === 'confounded' || verdict === 'shared-loci' ? 'other' : 'none', says: label };
  const { finds, says } = arrow(source.trait === first, names);
  return { ...common, finds, says: verdict === 'suggestive' ? `${says}, suggestive` : says };
}

/** `log10Ps` are the four on which the call rests. */
export function cmstOpinion({ untestable }: TestedPair, log10Ps: number[], alpha: number, names: string[]): Opinion {
  if (untestable) return { method: 'CMST', finds: 'none', says: `Untestable: ${UNTESTABLE[untestable]}`, figure: '' };
  const call = callOf(log10Ps, alpha);
  const common = { method: 'CMST', figure: `p = ${formatP(Math.min(...log10Ps))}` };
  if (call === 'causal' || call === 'reactive') return { ...common, ...arrow(call === 'causal', names) };
  return call === 'no-call'
    ? { ...common, finds: 'none', says: 'No call' }
    : {
        ...common,
        finds: 'other',
        says: call === 'full' ? 'The locus acts on both, which are also linked' : 'The locus acts on each separately',
      };
}

export function citOpinion(cit: Cit | null, alpha: number, names: string[]): Opinion {
  if (!cit) return { method: 'CIT', finds: 'none', says: 'Untestable', figure: '' };
  const [causal, reactive] = citPs(cit);
  const common = { method: 'CIT', figure: `p = ${formatP(Math.log10(Math.max(1e-300, Math.min(causal, reactive))))}` };
  // Failing to show either direction is a lack of evidence, not a finding.
  return causal <= alpha !== reactive <= alpha
    ? { ...common, ...arrow(causal <= alpha, names) }
    : { ...common, finds: 'none', says: 'No call' };
}

export function agreement(opinions: Opinion[], [a, b]: string[]): Agreement {
  const group = (finds: Opinion['finds'], one: string, many: string): string[] => {
    const methods = opinions.filter((opinion) => opinion.finds === finds).map(({ method }) => method);
    return methods.length === 0 ? [] : [`${listed(methods)} ${methods.length === 1 ? one : many}`];
  };
  const findings = [
    ...group('forward', `finds that ${a} drives ${b}`, `agree that ${a} drives ${b}`),
    ...group('backward', `finds that ${b} drives ${a}`, `agree that ${b} drives ${a}`),
    ...group('other', 'finds more than a simple arrow', 'find more than a simple arrow'),
  ];
  const silent = group(
    'none',
    'makes no call, which is not evidence against an arrow',
    'make no call, which is not evidence against an arrow',
  );
  const sentences = [
    findings.length > 1 ? `The methods differ: ${findings.join('; ')}` : findings[0],
    ...silent,
  ].filter(Boolean);
  return { opinions, sentence: `${sentences.join('. ')}.` };
}

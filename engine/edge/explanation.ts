// An edge's evidence in a biologist's words.
import { log10NormalTwoSided } from '../numerics/tails.ts';
import { formatConfidence } from '../words/confidence.ts';
import { GLOSSARY } from '../words/glossary.ts';
import { formatDecimal, formatP, listed } from '../words/numbers.ts';
import { BARS, isArrow, REASONS, type Reason } from '../words/verdicts.ts';
import { SIGNIFICANT } from '../words/anchorFlags.ts';
import type { Evidence, TraitEvidence } from './evidence.ts';

export interface Check {
  passed: boolean;
  label: string;
  value: string;
  meaning: string;
}

export interface Explanation {
  sentences: string;
  /** What would let the data say more, if anything. */
  advice: string;
  /** What makes this particular test less trustworthy. */
  cautions: string[];
  checks: Check[];
  /** The names of the OCA models, and of the CPA models from each end. */
  ocaModels: string[];
  cpaModels: { source: string[]; target: string[] };
}

function cpaModelNames(a: string, b: string): string[] {
  return [
    `${a} drives ${b}`,
    `${b} drives ${a}, and takes the loci`,
    'Shared loci only',
    `${b} drives ${a}, or a hidden cause`,
    `${a} drives ${b}, and the loci act on ${b}`,
  ];
}

function doubt(reason: Reason, a: string, b: string): string {
  const named: Partial<Record<Reason, string>> = {
    weakSource: `the anchors of ${a} are not genome-wide significant`,
    weakTarget: `${b} has no significant anchor of its own`,
    noOca: `no marker is left for ${b}, so only the weaker CPA test was possible`,
    poorFit: 'even this best model fits the data poorly',
    noEdge: 'the effect itself could be zero',
    cpaDisagrees: `the anchors of ${a}, taken alone, point elsewhere`,
    lowConfidence: 'with the other traits taken into account it is more likely false than true',
  };
  return named[reason] ?? REASONS[reason];
}

function conclusion({ verdict, reasons, source, correlation }: Evidence, a: string, b: string): [string, string] {
  const moreSamples = 'More samples would help.';
  const effect = source.scores.path > 0 ? 'raises' : 'lowers';
  if (!isArrow(verdict) && verdict !== 'untestable' && correlation.plain.log10P > Math.log10(BARS.p)) {
    return [`${a} and ${b} are not significantly correlated in these samples, so there is little to orient.`, ''];
  }
  switch (verdict) {
    case 'supported':
      return [
        `The data fit best if ${a} ${effect} ${b}. The loci of ${a} reach ${b} only as far as ${a} explains, and the loci of ${b} leave ${a} alone.`,
        `The effect may be indirect, or come from something that ${a} closely tracks.`,
      ];
    case 'suggestive':
      return [
        `The data fit best if ${a} ${effect} ${b}, but ${listed(reasons.map((reason) => doubt(reason, a, b)))}.`,
        'Treat it as a lead: arrows like this also arise by chance.',
      ];
    case 'confounded':
      return [
        `Something unmeasured, or a third trait, seems to drive both ${a} and ${b}. Neither trait's loci carry over to the other as an arrow would require.`,
        '',
      ];
    case 'shared-loci':
      return [
        `The same loci seem to act on ${a} and ${b} separately, which is enough to explain their correlation.`,
        '',
      ];
    case 'no-anchor':
      return [
        `Neither ${a} nor ${b} has a significant marker, so genetics cannot tell which drives which.`,
        'More samples, or a known locus as a manual anchor, would help.',
      ];
    case 'untestable':
      return [
        `This pair cannot be tested: ${listed(reasons.map((reason) => REASONS[reason]))}.`,
        reasons.includes('redundantAnchors') ? 'Choose anchors at different loci.' : '',
      ];
    case 'undecided':
      return reasons.includes('unanchoredSide')
        ? [
            'The best-fitting arrow starts from a trait with no significant anchor. A hidden common cause looks the same, so no arrow is drawn.',
            'A significant locus for both traits would settle it.',
          ]
        : [
            `No explanation of the link between ${a} and ${b} fits clearly better than the rest. This is not evidence against an arrow.`,
            moreSamples,
          ];
  }
}

function anchorCheck({ anchors, thresholdLod }: TraitEvidence, name: string): Check {
  return {
    passed: anchors.some(({ flags }) => flags & SIGNIFICANT),
    label: `${name} has a significant anchor`,
    value: anchors.length > 0 ? `LOD ${formatDecimal(Math.max(...anchors.map(({ lod }) => lod)), 1)}` : 'none',
    meaning: `${GLOSSARY.anchor} Genome-wide significance needs LOD ${formatDecimal(thresholdLod, 1)}, alone or given the trait's stronger loci.`,
  };
}

function checksOf(evidence: Evidence, a: string, b: string): Check[] {
  const { oca, cpa, log10P, path, pathSe } = evidence.source.scores;
  const { grounds } = evidence;
  if (evidence.verdict === 'untestable') return [];
  const anchors = [anchorCheck(evidence.source, a), anchorCheck(evidence.target, b)];
  if (Number.isNaN(cpa)) return anchors;
  const waldLog10P = log10NormalTwoSided(path / pathSe);
  const bar = Math.log10(BARS.p);
  const leads = {
    passed: oca >= BARS.oca,
    label: isArrow(evidence.verdict) ? 'This direction leads' : `${a} → ${b} leads`,
    value: `OCA ${formatDecimal(oca)}`,
    meaning: GLOSSARY.oca,
  };
  return [
    ...(Number.isNaN(oca) ? [] : [leads]),
    ...anchors,
    { passed: log10P > bar, label: 'The model fits', value: `p = ${formatP(log10P)}`, meaning: GLOSSARY.modelP },
    {
      passed: waldLog10P <= bar,
      label: 'The effect is not zero',
      value: `${formatDecimal(path)} ± ${formatDecimal(pathSe)}`,
      meaning: `${GLOSSARY.path} Wald p = ${formatP(waldLog10P)}.`,
    },
    { passed: cpa >= BARS.cpaAgrees, label: 'CPA does not disagree', value: formatDecimal(cpa), meaning: GLOSSARY.cpa },
    ...(typeof grounds === 'object'
      ? [
          {
            passed: grounds.confidence >= BARS.confidence,
            label: 'Confidence is 0.5 or more',
            value: formatConfidence(grounds.confidence),
            meaning: GLOSSARY.confidence,
          },
        ]
      : []),
  ];
}

/** `member` is a trait and a module, if the pair is a module's eigengene and one of its own members. */
export function explain(evidence: Evidence, source: string, target: string, member?: string[]): Explanation {
  const [sentences, advice] = conclusion(evidence, source, target);
  return {
    sentences,
    advice,
    cautions: [
      ...(evidence.linkage[0]?.sameLocus
        ? ['The two traits have anchors at the same locus, which makes every model fit badly.']
        : []),
      ...(member ? [`${member[0]} is part of the module ${member[1]}, so some of their correlation is built in.`] : []),
    ],
    checks: checksOf(evidence, source, target),
    ocaModels: [
      `${source} drives ${target}`,
      `${target} drives ${source}`,
      'Shared loci only',
      'A hidden common cause',
    ],
    cpaModels: { source: cpaModelNames(source, target), target: cpaModelNames(target, source) },
  };
}

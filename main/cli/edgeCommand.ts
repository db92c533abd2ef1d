import type { Command } from 'commander';
import { describeAnchor } from '../../engine/words/anchorFlags.ts';
import { CONSIDERATION_LABELS, formatConfidence } from '../../engine/words/confidence.ts';
import { GLOSSARY } from '../../engine/words/glossary.ts';
import { describePlace, formatCount, formatDecimal, formatP } from '../../engine/words/numbers.ts';
import { isArrow } from '../../engine/words/verdicts.ts';
import type { EdgeEvidence, NamedRobustness } from '../../preload/contract.ts';
import { checked } from '../checked.ts';
import { permutations } from '../requests.ts';
import { analysisOption, parseNumberFlag } from './flags.ts';
import { openAnalysis, print, withWorkbench } from './session.ts';
import { aligned, fitLines } from './text.ts';

interface EdgeFlags {
  analysis?: number;
  stress?: boolean;
  permutations?: number;
  json?: boolean;
}

function evidenceLines(evidence: EdgeEvidence): string[] {
  const { names, explanation, markers, confidence } = evidence;
  const sides = ['source', 'target'] as const;
  const anchors = sides.flatMap((side) =>
    evidence[side].anchors.map(({ marker, flags, lod, singleMarker, own, other, otherGivenOwn }) => [
      `${markers[marker].name} → ${names[side]}`,
      [
        describePlace(markers[marker].place),
        ...describeAnchor(flags, markers[marker].locality).map(({ label }) => label),
      ]
        .filter(Boolean)
        .join('; '),
      ...[lod, singleMarker, own.z, other.z, otherGivenOwn.z].map((value) => formatDecimal(value)),
    ]),
  );
  return [
    `${names.source} ${isArrow(evidence.verdict) ? '→' : '–'} ${names.target}: ${evidence.verdict} (r = ${formatDecimal(evidence.r)}, n = ${evidence.n})`,
    [explanation.sentences, explanation.advice, ...explanation.cautions].join(' '),
    ...(confidence
      ? [
          '',
          `Confidence ${formatConfidence(confidence.confidence)}. ${confidence.sentence}`,
          ...aligned(
            confidence.considerations.map(({ of, trend, text }) => [
              ['lowers', '', 'raises'][trend + 1],
              `${CONSIDERATION_LABELS[of]}: ${text}`,
            ]),
          ),
        ]
      : []),
    '',
    ...aligned(explanation.checks.map(({ passed, label, value }) => [passed ? 'pass' : 'FAIL', label, value])),
    '',
    ...aligned([['Anchor', '', 'LOD', 'Single marker', 'Z own', 'Z other', 'Z other given own'], ...anchors]),
    ...fitLines('OCA model', evidence.ocaModels, explanation.ocaModels),
    ...sides.flatMap((side) =>
      fitLines(`CPA model, anchors of ${names[side]}`, evidence[side].cpaModels, explanation.cpaModels[side]),
    ),
  ];
}

function robustnessLines(steps: NamedRobustness): string[] {
  const rows = steps.map(({ k, oca, cpa, markers }) => [
    String(k),
    ...[oca[0], cpa[0], oca[1], cpa[1]].map((score) => formatDecimal(score)),
    markers.map(({ length }) => length).join(' + '),
  ]);
  return ['', ...aligned([['K', 'OCA', 'CPA', 'Reverse OCA', 'Reverse CPA', 'Markers'], ...rows])];
}

export function addEdgeCommand(program: Command): void {
  program
    .command('edge')
    .description("show the evidence for one pair's verdict, and try to break it")
    .argument('<project>')
    .argument('<trait>')
    .argument('<other-trait>')
    .addOption(analysisOption())
    .option('--stress', 'add robustness over K, the bootstrap, single samples and measurement error')
    .option('--permutations <number>', 'add a p-value from this many shuffles of the genotypes', parseNumberFlag)
    .option('--json', 'everything as JSON, with the paths, LOD curves and plotted points')
    .action((project: string, a: string, b: string, flags: EdgeFlags) =>
      withWorkbench(undefined, async (workbench) => {
        const { permutations: shuffles } = checked(permutations, flags);
        const id = await openAnalysis(workbench, project, flags.analysis, { kinds: ['orient'] });
        const pair = await workbench.results.findPair(id, [a, b]);
        const evidence = await workbench.results.evidence(id, pair);
        const stress = flags.stress
          ? {
              robustness: await workbench.results.robustness(id, pair),
              stability: await workbench.results.stability(id, pair),
            }
          : undefined;
        const permutation = shuffles ? await workbench.results.permutation(id, pair, shuffles) : undefined;
        // Without a map there is no locus to test at.
        const methods = evidence.source.anchors.some(({ marker }) => evidence.markers[marker].place)
          ? await workbench.results.compareMethods(id, pair)
          : undefined;
        if (flags.json) {
          const plots = {
            lodCurves: await workbench.results.lodCurves(id, pair),
            points: await workbench.results.points(id, pair),
          };
          return console.log(JSON.stringify({ ...evidence, ...stress, methods, permutation, ...plots }));
        }
        const lines = evidenceLines(evidence);
        if (methods)
          lines.push(
            '',
            ...aligned(methods.opinions.map(({ method, says, figure }) => [method, says, figure])),
            methods.sentence,
          );
        if (stress) {
          const { bootstrap, oneSample, measurementError } = stress.stability.words;
          lines.push(...robustnessLines(stress.robustness), '', bootstrap, oneSample, ...measurementError);
        }
        if (permutation) {
          lines.push(
            '',
            `Permutation p = ${formatP(Math.log10(permutation.p))}, from ${formatCount(permutation.shuffles)} shuffles. ${GLOSSARY.permutation}`,
          );
        }
        print(...lines);
      }),
    );
}

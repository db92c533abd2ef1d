import type { Command } from 'commander';
import { describeExpectation } from '../../engine/words/confidence.ts';
import { counted, formatDecimal, formatP, listed } from '../../engine/words/numbers.ts';
import type { NetworkFit } from '../../preload/contract.ts';
import { heatmapCsv } from '../export/csv.ts';
import { writeCsv } from '../export/csvFile.ts';
import { addFilterOptions, analysisOption, filterOf, parseNames, type FilterFlags } from './flags.ts';
import { openAnalysis, print, tell, withWorkbench } from './session.ts';
import { aligned, fitLines } from './text.ts';

interface NetworkFlags extends FilterFlags {
  analysis?: number;
  among?: string[];
  fit?: boolean;
  anchors: boolean;
  heatmap?: string;
  json?: boolean;
}

const MOST_IN_HEATMAP_FILE = 1000;
const MOST_PRINTED = 10;

function globalFitLines({ sentence, model, fisherC, separations, names, n }: NetworkFit): string[] {
  const worst = separations
    .slice(0, MOST_PRINTED)
    .map(({ x, y, given, r, log10P }) => [
      `${names[x]} and ${names[y]}`,
      listed(given.map((i) => names[i])),
      formatDecimal(r),
      formatP(log10P),
    ]);
  return [
    '',
    sentence,
    ...fitLines('Model', [model], [`Whole network (n = ${n})`]),
    '',
    `d-separation: Fisher's C = ${formatDecimal(fisherC.statistic)} on ${fisherC.df} df, p = ${formatP(fisherC.log10P)}`,
    ...aligned([['Least independent', 'Given', 'r', 'p'], ...worst]),
  ];
}

export function addNetworkCommand(program: Command): void {
  const command = program
    .command('network')
    .description("describe an analysis's arrows as a whole: cycles, global fit and heatmap")
    .argument('<project>')
    .addOption(analysisOption());
  addFilterOptions(command, 'supported')
    .option('--among <A,B,C>', 'only the edges between these traits', parseNames)
    .option('--fit', 'fit the arrows as one model, and test the independences that it implies')
    .option('--no-anchors', 'leave the anchors out of that model')
    .option('--heatmap <file>', 'write the clustered matrix of LEO.NB.OCA as CSV')
    .option('--json', 'as JSON')
    .action((project: string, flags: NetworkFlags) =>
      withWorkbench(undefined, async (workbench) => {
        const id = await openAnalysis(workbench, project, flags.analysis, { kinds: ['orient'] });
        const pairs = await workbench.results.selectPairs(
          id,
          filterOf(flags.minConfidence === undefined ? { verdicts: ['supported'], ...flags } : flags)!,
          flags.among,
        );
        const structure = await workbench.results.structure(id, pairs);
        const fit = flags.fit ? await workbench.results.networkFit(id, pairs, flags.anchors) : undefined;
        if (flags.heatmap) {
          const heatmap = await workbench.results.heatmap(id, pairs, MOST_IN_HEATMAP_FILE);
          await writeCsv(flags.heatmap, heatmapCsv(heatmap));
          tell(
            `Wrote ${flags.heatmap}${heatmap.ofTraits > heatmap.traits.length ? `, for the ${heatmap.traits.length} traits with the strongest edges` : ''}`,
          );
        }
        const cycles = structure.cycles
          .slice(0, MOST_PRINTED)
          .map((traits) => `Cycles join ${counted(traits.length, 'trait')}: ${listed(traits, MOST_PRINTED)}.`);
        const lines = [
          `${counted(structure.arrows, 'arrow')}.`,
          ...(structure.expectation.judged > 0 ? [`${describeExpectation(structure.expectation)}.`] : []),
          ...(cycles.length > 0 ? cycles : ['There is no cycle.']),
          ...(fit ? globalFitLines(fit) : []),
        ];
        if (flags.json) console.log(JSON.stringify({ ...structure, fit }));
        else print(lines.join('\n'));
      }),
    );
}

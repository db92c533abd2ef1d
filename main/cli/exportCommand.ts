import { Option, type Command } from 'commander';
import { CALLS } from '../../engine/words/cmst.ts';
import { checked } from '../checked.ts';
import { exportOptions } from '../requests.ts';
import {
  addFilterOptions,
  analysisOption,
  filterOf,
  parseNames,
  parseNumberFlag,
  type FilterFlags,
  workersOption,
} from './flags.ts';
import { OUT_HELP, write } from './output.ts';
import { openAnalysis, withWorkbench } from './session.ts';

type Flags = FilterFlags & {
  analysis?: number;
  workers?: number;
  out: string;
  calls?: string[];
  width?: number;
  drawAnchors?: boolean;
};

export function addExportCommand(program: Command): void {
  const command = program
    .command('export')
    .description("write an analysis's results, network or Methods text")
    .argument('<project>')
    .addOption(analysisOption());
  addFilterOptions(command, 'every row; with another filter, the arrows')
    .option('--calls <list>', `of causal tests, only these, out of ${CALLS.join(', ')}`, parseNames)
    .option('--original-scores', "add the original NEO's LEO.I, LEO.O, BLV and ZEO")
    .option('--notes', 'add the notes to a workbook')
    .option('--logs <number>', 'how many pairs get a log in a workbook (default: 500)', parseNumberFlag)
    .option('--view <name>', 'draw a view that was saved in the window (default: as the window last showed it)')
    .addOption(new Option('--layout <name>', 'arrange the network afresh').choices(['layered', 'force', 'circle']))
    .addOption(new Option('--colour-by <group>', 'colour its traits').choices(['module', 'chromosome']))
    .option('--overlay <number>', "mark its arrows with a validation's statuses", parseNumberFlag)
    .option('--whole', 'draw every edge that passes the filter, up to the strongest 250')
    .option('--draw-anchors', 'draw the anchors')
    .option('--width <mm>', "the figure's width (default: 174)", parseNumberFlag)
    .addOption(workersOption())
    .requiredOption('--out <file>', OUT_HELP)
    .action((project: string, values: Flags) =>
      withWorkbench(values.workers, async (workbench) => {
        const id = await openAnalysis(workbench, project, values.analysis);
        const { minConfidence, ...others } = values;
        const ofCalls = workbench.project()!.analyses.some((entry) => entry.id === id && entry.kind === 'cmst');
        const calls = values.calls ?? (ofCalls && minConfidence !== undefined ? CALLS : undefined);
        const options = checked(exportOptions, {
          ...values,
          filter: filterOf(ofCalls ? others : values),
          calls: calls && { calls, search: '', minConfidence },
          look: { ...values, withAnchors: values.drawAnchors },
          widthMm: values.width,
        });
        await write(workbench, id, values.out, options);
      }),
    );
}

import { InvalidArgumentError, Option, type Command } from 'commander';
import { CALLS } from '../../engine/words/cmst.ts';
import { UserError } from '../../engine/words/userError.ts';
import type { ExportOptions } from '../../preload/contract.ts';
import { checked } from '../checked.ts';
import { checkExportPath } from '../export/exportResult.ts';
import { MOST_WORKERS } from '../jobs/pool.ts';
import { exportOptions } from '../requests.ts';
import type { Workbench } from '../workbench.ts';
import { checkWritable } from '../writeAtomically.ts';
import { addFilterOptions, analysisOption, filterOf, parseNames, parseNumberFlag, type FilterFlags } from './flags.ts';
import { openAnalysis, tell, withWorkbench } from './session.ts';

export const STANDARD_OUTPUT = '-';
export const OUT_HELP = `a .csv, .xlsx, .graphml, .svg or .txt (Methods) file, or ${STANDARD_OUTPUT} for CSV on standard output`;

export function workersOption(): Option {
  return new Option('--workers <number>', 'threads to use; results do not depend on it').argParser((text) => {
    const workers = parseNumberFlag(text);
    if (Number.isInteger(workers) && workers >= 1 && workers <= MOST_WORKERS) return workers;
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${MOST_WORKERS}.`);
  });
}

export async function checkOut(out: string | undefined): Promise<void> {
  if (out && out !== STANDARD_OUTPUT) await checkExportPath(out);
}

export async function checkCsvOut(file: string | undefined): Promise<void> {
  if (file === undefined) return;
  if (!/\.csv$/i.test(file))
    throw new UserError({ file, message: 'This table is written as CSV.', remedy: 'End the name in .csv.' });
  await checkWritable(file);
}

export async function write(workbench: Workbench, id: number, out: string, options?: ExportOptions): Promise<void> {
  tell(...(await workbench.results.exportAnalysis(id, out === STANDARD_OUTPUT ? process.stdout : out, options)));
  if (out !== STANDARD_OUTPUT) tell(`Wrote ${out}`);
}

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

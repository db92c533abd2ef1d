// Running an analysis again, and seeing what changed.
import type { Command } from 'commander';
import { CHANGE_COLUMNS, describeChanges } from '../../engine/words/changes.ts';
import { formatCount } from '../../engine/words/numbers.ts';
import { tableOf } from '../../engine/words/tables.ts';
import { describeVerification } from '../../engine/words/verification.ts';
import type { Comparison } from '../../preload/contract.ts';
import { tableCsv } from '../export/csv.ts';
import { analysisOption, parseId, workersOption } from './flags.ts';
import { checkCsvOut, checkOut, OUT_HELP, reportRun, STANDARD_OUTPUT } from './output.ts';
import { openAnalysis, print, tell, withWorkbench } from './session.ts';
import { block } from './text.ts';

type Flags = Partial<Record<'analysis' | 'workers', number>> & { out?: string; suggestive?: boolean };

const MOST_PRINTED = 30;

function describeComparison(comparison: Comparison): string[] {
  const { rows, contrasts } = comparison;
  const shown = rows.slice(0, MOST_PRINTED).map((row) => [row.source, row.target, row.change, row.before, row.after]);
  return [
    describeChanges(comparison),
    ...block(['Source', 'Target', 'Change', 'Before', 'After'], shown),
    ...(rows.length > shown.length ? [`And ${formatCount(rows.length - shown.length)} more, which --out writes.`] : []),
    ...(contrasts.length > 0 ? ['', 'How the runs differ:'] : []),
    ...contrasts.flatMap(([label, first, second]) => [`  ${label}`, `    First:  ${first}`, `    Second: ${second}`]),
  ];
}

export function addRerunCommands(program: Command): void {
  program
    .command('rerun')
    .description("run an analysis's settings on the data as they are now, and keep both results")
    .argument('<project>')
    .addOption(analysisOption())
    .addOption(workersOption())
    .option('--out <file>', `also write the results: ${OUT_HELP}`)
    .action((project: string, { analysis, workers, out }: Flags) =>
      withWorkbench(workers, async (workbench) => {
        await checkOut(out);
        const first = await openAnalysis(workbench, project, analysis, { toChange: true });
        const second = await workbench.runs.rerun(first);
        await reportRun(workbench, second, out);
        if (workbench.project()!.analyses.some(({ id, kind }) => id === second && kind !== 'scan')) {
          const changes = await workbench.records.compare({ first, second, withSuggestive: false });
          tell(`${describeChanges(changes)} See "lodestone compare" for analyses ${first} and ${second}.`);
        }
      }),
    );

  program
    .command('compare')
    .description('say which arrows changed from one analysis to another')
    .argument('<project>')
    .argument('<first>', "an analysis's number", parseId)
    .argument('<second>', "another's", parseId)
    .option('--suggestive', 'also count arrows that neither analysis supports')
    .option('--out <file>', `write every change, as a .csv file or with ${STANDARD_OUTPUT} to standard output`)
    .action((project: string, first: number, second: number, { out, suggestive = false }: Flags) =>
      withWorkbench(undefined, async (workbench) => {
        await checkCsvOut(out);
        await workbench.openProject(project, { toChange: false });
        const query = { first, second, withSuggestive: suggestive };
        const comparison = await workbench.records.compare(query);
        if (out === STANDARD_OUTPUT)
          return void process.stdout.write(tableCsv(tableOf('', CHANGE_COLUMNS, comparison.rows)));
        print(...describeComparison(comparison));
        if (!out) return;
        await workbench.records.exportComparison(query, out);
        tell(`Wrote ${out}`);
      }),
    );

  program
    .command('verify')
    .description('recompute analyses from the data that they saw, and fail on any difference over 1e-9 relative')
    .argument('<project>')
    .option('--analysis <number>', 'only this one (default: all)', parseId)
    .addOption(workersOption())
    .action((project: string, { analysis, workers }: Flags) =>
      withWorkbench(workers, async (workbench) => {
        const latest = await openAnalysis(workbench, project, analysis);
        for (const id of analysis === undefined ? workbench.project()!.analyses.map((own) => own.id) : [latest]) {
          const verification = await workbench.runs.verify(id);
          const rows = verification.differences.map((own) => [own.where, own.field, own.stored, own.recomputed]);
          print(
            `Analysis ${id}: ${describeVerification(verification)}`,
            ...block(['Where', 'What', 'Stored', 'Recomputed'], rows),
          );
          if (verification.count > 0) process.exitCode = 1;
        }
      }),
    );
}

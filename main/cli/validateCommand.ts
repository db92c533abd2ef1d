import type { Command } from 'commander';
import { counted, formatCount, formatDecimal, formatP, listed } from '../../engine/words/numbers.ts';
import { tableOf, type SmallTable } from '../../engine/words/tables.ts';
import { UserError } from '../../engine/words/userError.ts';
import {
  describeList,
  RANKINGS,
  STATUS_WORDS,
  STATUSES,
  type KnownSummary,
  type ReplicationSummary,
} from '../../engine/words/validation.ts';
import {
  CURVE_COLUMNS,
  describeValidation,
  REGULATOR_COLUMNS,
  statusCounts,
} from '../../engine/words/validationText.ts';
import type { Validation } from '../../preload/contract.ts';
import { tableCsv } from '../export/csv.ts';
import { checkCsvPath, writeCsv } from '../export/csvFile.ts';
import { validationRequest } from '../validation/request.ts';
import { analysisOption, optionsOf, requestOf, workersOption } from './flags.ts';
import { checkOut, OUT_HELP, write } from './output.ts';
import { openAnalysis, print, tell, withWorkbench } from './session.ts';
import { block } from './text.ts';

function describeKnown({ methods, curves, rankings, unmatched }: KnownSummary): string[] {
  const rows = curves.flatMap((point) => {
    const { label, usual } = methods.find(({ name }) => name === point.method)!;
    if (point.threshold !== usual) return [];
    const shares = [point.precision, point.chance, point.randomTargets, point.correlation].map((share) =>
      formatDecimal(share),
    );
    return [
      [
        point.scope,
        label + (usual === null ? '' : ` at ${usual}`),
        ...[point.truePositives, point.falsePositives].map(formatCount),
        ...shares,
        formatP(point.log10Greater),
      ],
    ];
  });
  const header = [
    'Regulators',
    'Method',
    'True',
    'False',
    'Precision',
    'Chance',
    'Random targets',
    'Correlation',
    "Fisher's p",
  ];
  const lost = Object.entries(unmatched).flatMap(([what, names]) =>
    names.length > 0
      ? [
          `${counted(names.length, `${what.slice(0, -1)} matches`, `${what} match`)} no trait of this analysis: ${listed(names, 10)}.`,
        ]
      : [],
  );
  const ranked = rankings.map((row) => [
    describeList(row),
    ...[row.confidence, row.localFirst, row.correlation].map((share) => formatDecimal(share)),
  ]);
  return [...block(header, rows), ...block(['Precision by', ...Object.values(RANKINGS)], ranked), ...lost];
}

function describeBands({ bands }: ReplicationSummary): string[] {
  const labels = STATUSES.replication.map((status) => STATUS_WORDS[status].label);
  const rows = (tallies: typeof bands.byScore): string[][] =>
    tallies.map(({ name, counts }) => [name, ...counts.map(formatCount)]);
  return [
    ...block(['Confidence', ...labels], rows(bands.byConfidence)),
    ...block(['As many, by score', ...labels], rows(bands.byScore)),
  ];
}

function describe({ id, title, summary }: Validation): string {
  const counts = statusCounts(summary).map(([label, count]) => `${label}: ${formatCount(count)}`);
  const tables = summary.kind === 'known' ? describeKnown(summary) : describeBands(summary);
  return [
    `Validation ${id}: ${title}`,
    describeValidation(summary),
    `Of all the arrows. ${counts.join('. ')}.`,
    ...tables,
    ...summary.caveats,
    ...summary.notes,
  ].join('\n');
}

type Flags = Record<string, unknown> &
  Partial<Record<'analysis' | 'workers', number>> &
  Partial<Record<'out' | 'curves' | 'byRegulator', string>>;

export function addValidateCommand(program: Command): void {
  const command = program
    .command('validate')
    .description(
      "test an analysis's arrows in other samples, or against known relationships; alone, list its validations",
    )
    .argument('<project>')
    .addOption(analysisOption());
  for (const option of [...optionsOf(validationRequest), workersOption()]) command.addOption(option);
  command
    .option('--out <file>', `also write the results, with each arrow's status: ${OUT_HELP}`)
    .option('--curves <file>', 'write the curves of the latest comparison with known relationships, as CSV')
    .option('--by-regulator <file>', 'write its results for each regulator, as CSV')
    .action((project: string, values: Flags) =>
      withWorkbench(values.workers, async (workbench) => {
        await checkOut(values.out);
        for (const table of [values.curves, values.byRegulator]) if (table !== undefined) await checkCsvPath(table);
        const request = await requestOf(validationRequest, values);
        const toChange = Object.keys(request).length > 0;
        const id = await openAnalysis(workbench, project, values.analysis, { kinds: ['orient', 'cmst'], toChange });
        const added = toChange ? await workbench.results.validate(id, request) : undefined;
        const { validations, knownSets } = workbench.results.validations(id);
        const shown = validations.filter((validation) => validation.id === (added ?? validation.id));
        const sets = added ? [] : knownSets.map((set) => `Known set ${set.id}: ${set.name}`);
        const report = [
          ...shown.map(describe),
          ...(shown.length > 0 ? [] : [`Analysis ${id} has no validation.`]),
          ...sets,
        ].join('\n\n');
        if (values.out === '-') tell(report);
        else print(report);

        const writeTable = async (
          path: string | undefined,
          table: (summary: KnownSummary) => SmallTable,
        ): Promise<void> => {
          if (!path) return;
          const known = shown.map(({ summary }) => summary).findLast((summary) => summary.kind === 'known');
          if (!known)
            throw new UserError(
              `${path} was not written: only a comparison with known relationships has these figures.`,
            );
          await writeCsv(path, tableCsv(table(known)));
          tell(`Wrote ${path}`);
        };
        await writeTable(values.curves, ({ curves }) => tableOf('', CURVE_COLUMNS, curves));
        await writeTable(values.byRegulator, ({ regulators }) => tableOf('', REGULATOR_COLUMNS, regulators));
        if (values.out) await write(workbench, id, values.out, { look: { overlay: added } });
      }),
    );
}

import type { Command } from 'commander';
import { CHECKS, type CheckName } from '../../engine/words/checks.ts';
import { counted, formatCount } from '../../engine/words/numbers.ts';
import type { Checks } from '../../preload/contract.ts';
import { csvLines } from '../export/csv.ts';
import { parseNames } from './flags.ts';
import { print, tell, withWorkbench } from './session.ts';

const NAMES = Object.keys(CHECKS) as CheckName[];

/** With `most`, only the checks that found something, and so many findings of each. */
export function describeChecks({ results, toReview }: Checks, most?: number): string[] {
  const lines = NAMES.flatMap((name) => {
    const { findings, notes, plots } = results[name];
    // Silence would pass for a clean result.
    if (most && findings.length === 0)
      return name === 'mix-ups' && plots.length === 0 ? [`${CHECKS[name].title}: not checked. ${notes.join(' ')}`] : [];
    const shown = findings.slice(0, most).map((finding) => `${finding.name}: ${finding.text}`);
    const more = findings.length > shown.length ? [`And ${formatCount(findings.length - shown.length)} more.`] : [];
    const outcome =
      findings.length > 0 ? counted(findings.length, 'finding') : plots.length > 0 ? 'nothing found' : 'not checked';
    return [
      `${CHECKS[name].title}: ${outcome}`,
      ...[...(most ? [] : notes), ...shown, ...more].map((line) => `  ${line}`),
    ];
  });
  const next = `${counted(toReview.length, 'flagged sample is', 'flagged samples are')} still in use. See "lodestone check" and "lodestone exclude".`;
  return toReview.length > 0 ? [...lines, next] : lines;
}

export function addCheckCommands(program: Command): void {
  program
    .command('check')
    .description('look for mix-ups, wrong sexes, duplicates, outliers, missing data and distorted markers')
    .argument('<project>')
    .option('--csv', 'as CSV, one row a finding')
    .action((project: string, { csv }: { csv?: boolean }) =>
      withWorkbench(undefined, async (workbench) => {
        const { excluded } = await workbench.openProject(project, { toChange: false });
        const checks = await workbench.data.checks();
        const reasons = new Map(excluded.map(({ sample, reason }) => [sample, reason]));
        const data = NAMES.flatMap((check) =>
          checks.results[check].findings.map(({ of, name, text }) => [
            check,
            of,
            name,
            text,
            of === 'sample' ? (reasons.get(name) ?? '') : '',
          ]),
        );
        const fields = ['check', 'of', 'name', 'finding', 'excluded_because'];
        if (csv) process.stdout.write(csvLines([fields, ...data]));
        else print(...describeChecks(checks));
      }),
    );

  const change = (project: string, samples: string[], reason: string | null): Promise<void> =>
    withWorkbench(undefined, async (workbench) => {
      await workbench.openProject(project);
      const { excluded, analyses } = await workbench.data.excludeSamples(samples.map((sample) => ({ sample, reason })));
      const stale = analyses.filter(({ outOfDate }) => outOfDate).length;
      tell(`${counted(excluded.length, 'sample is', 'samples are')} now excluded.`);
      if (stale > 0) tell(`${counted(stale, 'analysis is', 'analyses are')} out of date.`);
    });
  program
    .command('exclude')
    .description('leave samples out of later analyses')
    .argument('<project>')
    .argument('<samples...>', 'their ids', parseNames)
    .requiredOption('--reason <text>', 'why, for the record')
    .action((project: string, samples: string[], { reason }: { reason: string }) => change(project, samples, reason));
  program
    .command('include')
    .description('bring excluded samples back')
    .argument('<project>')
    .argument('<samples...>', 'their ids', parseNames)
    .action((project: string, samples: string[]) => change(project, samples, null));
}

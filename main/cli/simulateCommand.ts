import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { formatCount, formatDecimal } from '../../engine/words/numbers.ts';
import { simulationColumns } from '../../engine/words/simulation.ts';
import { UserError } from '../../engine/words/userError.ts';
import type { Simulation } from '../../preload/contract.ts';
import { simulationRequest } from '../simulation/request.ts';
import { checkSimulationPath, simulationCsv } from '../simulation/simulate.ts';
import { STANDARD_OUTPUT, workersOption } from './exportCommand.ts';
import { optionsOf, requestOf } from './flags.ts';
import { describeCounts } from './importCommand.ts';
import { tell, withWorkbench } from './session.ts';
import { aligned } from './text.ts';

type Flags = Record<string, unknown> & { workers?: number; out?: string; asProject?: string };

function tableLines({ design, rows }: Simulation): string[] {
  const columns = simulationColumns(design);
  const cells = rows.map((row) =>
    columns.map(({ shown, value }) => {
      const cell = value(row);
      return typeof cell === 'string'
        ? cell
        : shown === 'count' && cell !== null
          ? formatCount(cell)
          : formatDecimal(cell);
    }),
  );
  return aligned([columns.map(({ name }) => name), ...cells]);
}

export function addSimulateCommand(program: Command): void {
  const command = program
    .command('simulate')
    .description('measure how the methods do where the truth is known, or how many animals you need')
    .argument('[project]', 'one whose genotypes to use, in place of simulated ones');
  for (const option of [...optionsOf(simulationRequest.omit({ ownGenotypes: true })), workersOption()])
    command.addOption(option);
  command
    .option('--out <file>', `write the table to a .csv file, or with ${STANDARD_OUTPUT} to standard output`)
    .option(
      '--as-project <file>',
      'run no study, but make one simulated cross a new project, with its truth as a validation',
    )
    .action((project: string | undefined, values: Flags) =>
      withWorkbench(values.workers, async (workbench) => {
        const { out, asProject } = values;
        if (asProject && out) throw new UserError('With --as-project no study is run, so there is no table for --out.');
        if (asProject && existsSync(asProject))
          throw new UserError({
            file: asProject,
            message: 'This file already exists.',
            remedy: 'Choose another name.',
          });
        if (out && out !== STANDARD_OUTPUT) await checkSimulationPath(out);
        if (project) await workbench.openProject(project);
        const request = { ...(await requestOf(simulationRequest, values)), ownGenotypes: project !== undefined };
        if (asProject) {
          const { overview, analyses } = await workbench.createSimulation(asProject, request);
          return tell(
            `${asProject} (simulated): ${describeCounts(overview)}`,
            ...workbench.describeAnalysis(analyses[0].id),
          );
        }
        const simulation = await workbench.simulate(request);
        if (out === STANDARD_OUTPUT) process.stdout.write(simulationCsv(simulation));
        else if (out) await workbench.exportSimulation(out);
        else console.log(tableLines(simulation).join('\n'));
        tell(`Simulated. ${simulation.headline}`, ...(out && out !== STANDARD_OUTPUT ? [`Wrote ${out}`] : []));
      }),
    );
}

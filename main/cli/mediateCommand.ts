import type { Command } from 'commander';
import { chromosomeName } from '../../engine/formats/mapTable.ts';
import { listed } from '../../engine/words/numbers.ts';
import { UserError } from '../../engine/words/userError.ts';
import { csvLines } from '../export/csv.ts';
import { analysisOption } from './flags.ts';
import { openAnalysis, withWorkbench } from './session.ts';

export function addMediateCommand(program: Command): void {
  program
    .command('mediate')
    .description("print, as CSV, a trait's LOD at one of its peaks after conditioning on each other trait")
    .argument('<project>')
    .argument('<trait>')
    .addOption(analysisOption())
    .option('--chr <name>', "the peak's chromosome (default: that of the highest)")
    .action((project: string, trait: string, flags: { analysis?: number; chr?: string }) =>
      withWorkbench(undefined, async (workbench) => {
        const info = await workbench.results.mappingInfo(
          await openAnalysis(workbench, project, flags.analysis, { kinds: ['scan'] }),
        );
        if (info.kind !== 'scan')
          throw new UserError({
            message: `Analysis ${info.id} is not a scan.`,
            remedy: 'Choose one that is (--analysis).',
          });
        const [names] = await workbench.data.matchNames('traits', [trait]);
        const own = info.peaks
          .filter((peak) => names.length === 1 && peak.trait === names[0])
          .sort((a, b) => b.lod - a.lod);
        const peak = own.find(({ chr }) => flags.chr === undefined || chr === chromosomeName(flags.chr));
        if (!peak)
          throw new UserError(
            own.length > 0
              ? `${trait} has peaks only on chromosome ${listed(
                  own.map(({ chr }) => chr),
                  30,
                )}.`
              : `The scan has no peak for "${trait}".`,
          );
        const rows = (await workbench.results.mediation(info.id, peak.trait, peak.chr, peak.pos)).map(
          ({ trait: name, gene, before, after }) => [name, gene?.chr ?? null, gene?.pos ?? null, before, after],
        );
        process.stdout.write(csvLines([['mediator', 'gene_chr', 'gene_pos', 'lod_before', 'lod_after'], ...rows]));
      }),
    );
}

// npm run bench [-- FOLDER [PART...]]. With the folder of public data it measures the BxH cross; without, a simulation of its size.
import { copyFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { range } from '../../engine/numerics/lists.ts';
import { femaleLiver } from '../real-data/data.ts';
import { Folder, run } from '../support/files.ts';
import { modularCross } from '../support/simulated.ts';
import { benchChecks } from './checks.ts';
import { benchCommands } from './commands.ts';
import { benchConfidence } from './confidence.ts';
import { benchEdge } from './edge.ts';
import { benchExporting } from './exporting.ts';
import { benchFormats } from './formats.ts';
import { benchImporting } from './importing.ts';
import { benchMapping } from './mapping.ts';
import { benchOrient, benchWorkers } from './orient.ts';
import { benchDenseMap, benchGrowth, benchTranscriptome } from './scale.ts';
import { benchWindow } from './window.ts';

function simulatedFiles(folder) {
  const cross = modularCross(1, 133, 3600, 4, 19, 1.15);
  for (const i of range(0, 3600)) if (i % 5 === 4) cross.lose(`T${i}`, 0.025);
  return folder.writeTables(cross.tables());
}

const real = Boolean(process.env.LODESTONE_DATA);
const folder = new Folder();
try {
  const files = real ? femaleLiver() : simulatedFiles(folder);
  const trait = real ? 'Fsp27' : 'T1';
  const project = folder.at('bench.lodestone');
  console.log(`${cpus().length} cores of ${cpus()[0].model.trim()}, Node ${process.versions.node}`);
  console.log(real ? 'BxH female liver' : 'A simulated F2: 133 mice, 1,330 markers, 3,600 traits');
  run('import', project, ...files);
  const oriented = folder.at('oriented.lodestone');
  copyFileSync(project, oriented);
  run('orient', oriented);
  const parts = {
    async orient() {
      await benchOrient(folder, project, 'The LEO scores alone', { withoutConfidence: true, withoutChance: true });
      await benchOrient(folder, project, 'With counts by chance', { withoutConfidence: true });
      await benchOrient(folder, project, 'Default settings');
      await benchOrient(folder, project, 'Preset paper', { preset: 'paper' });
      benchWorkers(folder, project);
      benchConfidence(folder, 'orient', project);
    },
    commands: () => benchCommands(folder, files, trait),
    importing: () => benchImporting(folder),
    formats: () => benchFormats(folder),
    checks: benchChecks,
    exporting: () => benchExporting(folder, oriented),
    edge: () => benchEdge(oriented),
    window: () => benchWindow(folder, files, trait),
    mapping: () => real && benchMapping(folder),
    growth: () => benchGrowth(folder),
    transcriptome: () => benchTranscriptome(folder),
    dense: () => benchDenseMap(folder),
  };
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
  const unknown = chosen.find((name) => !(name in parts));
  if (unknown) throw new Error(`There is no part "${unknown}". These are: ${Object.keys(parts).join(', ')}`);
  for (const name of chosen) await parts[name]();
} finally {
  folder.remove();
}

// npm run bench [-- FOLDER]. With the folder of public data it measures the BxH cross; without, a simulation of its size.
import { cpus } from 'node:os';
import { range } from '../../engine/numerics/lists.ts';
import { femaleLiver } from '../real-data/data.ts';
import { Folder, run } from '../support/files.ts';
import { modularCross } from '../support/simulated.ts';
import { benchChecks } from './checks.ts';
import { benchEdge } from './edge.ts';
import { benchExporting } from './exporting.ts';
import { benchImporting } from './importing.ts';
import { benchMapping } from './mapping.ts';
import { benchOrient } from './orient.ts';
import { printRow } from './report.ts';
import { benchWindow } from './window.ts';

function simulatedFiles(folder) {
  const cross = modularCross(1, 133, 3600, 4, 19, 1.15);
  for (const i of range(0, 3600)) if (i % 5 === 4) cross.lose(`T${i}`, 0.025);
  return folder.writeTables(cross.tables());
}

function timeCommand(name, ...args) {
  const started = performance.now();
  run(...args);
  printRow(name, Math.round(performance.now() - started));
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
  await benchOrient(folder, project, 'Default settings');
  await benchOrient(folder, project, 'Preset paper', { preset: 'paper' });

  printRow('From the command line (ms)', 'took');
  const fresh = folder.at('command.lodestone');
  timeCommand('import', 'import', fresh, ...files);
  timeCommand(`orient --from ${trait}`, 'orient', fresh, '--from', trait);
  timeCommand('orient', 'orient', fresh);
  timeCommand('export everything to CSV', 'export', fresh, '--out', folder.at('all.csv'));
  timeCommand(
    'export the supported to Excel',
    'export',
    fresh,
    '--verdicts',
    'supported',
    '--out',
    folder.at('supported.xlsx'),
  );
  timeCommand('network --hide-explained', 'network', fresh, '--hide-explained');
  timeCommand('modules --cluster', 'modules', project, '--cluster');
  benchImporting(folder);
  benchChecks();
  await benchExporting(folder, fresh);
  await benchEdge(fresh);
  await benchWindow(folder, files, trait);
  if (real) await benchMapping(folder);
} finally {
  folder.remove();
}

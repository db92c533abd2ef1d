// Each command once, on the benchmark's cross.
import { rmSync, statSync } from 'node:fs';
import { measureCommand } from './importing.ts';
import { printRow } from './report.ts';

export function printCommand(name, ...args) {
  const measured = measureCommand(...args);
  printRow(name, measured.seconds.toFixed(2), measured.megabytes);
  return measured;
}

/** Looking after a project whose latest analysis is number `last`. */
export function benchRecords(folder, project, last) {
  const copy = folder.at('sent.lodestone');
  printCommand(`info, of ${Math.round(statSync(project).size / 1e6)} MB`, 'info', project);
  printCommand('copy', 'copy', project, copy);
  printCommand('verify', 'verify', copy, '--analysis', String(last));
  printCommand('duplicate', 'duplicate', copy);
  printCommand('compare', 'compare', copy, String(last), String(last + 1), '--suggestive');
  printCommand('delete', 'delete', copy, '--analysis', String(last));
  printCommand('empty-bin', 'empty-bin', copy);
  rmSync(copy);
}

export function benchCommands(folder, files, trait) {
  const project = folder.at('command.lodestone');
  const out = (name) => ['--out', folder.at(name)];
  printRow('From the command line', 'seconds', 'peak MB');
  printCommand('import', 'import', project, ...files);
  printCommand('check', 'check', project);
  printCommand('scan', 'scan', project);
  printCommand('scan, 20 hotspot permutations', 'scan', project, '--hotspot-permutations', '20');
  printCommand('cmst at one locus, with CIT', 'cmst', project, '--at', '1:40', '--cit');
  printCommand(`orient --from ${trait}`, 'orient', project, '--from', trait);
  printCommand('  without confidence', 'orient', project, '--from', trait, '--without-confidence');
  printCommand('orient', 'orient', project);
  printCommand('validate, replicating in a copy', 'validate', project, '--in', folder.at('bench.lodestone'));
  printCommand('export everything to CSV', 'export', project, ...out('all.csv'));
  printCommand('export the supported to Excel', 'export', project, '--verdicts', 'supported', ...out('supported.xlsx'));
  for (const format of ['graphml', 'svg', 'txt'])
    printCommand(`export ${format}`, 'export', project, ...out(`network.${format}`));
  printCommand('network --hide-explained', 'network', project, '--hide-explained');
  benchRecords(folder, project, 6);
  printCommand('modules --cluster', 'modules', project, '--cluster');
  for (const design of ['plan', 'network', 'pitfalls', 'models'])
    printCommand(`simulate --design ${design}`, 'simulate', '--design', design);
}

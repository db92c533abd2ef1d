// A project's life, as stages of steps. Each step must happen wholly or not at all.
import { join } from 'node:path';
import { Workbench } from '../../main/workbench.ts';
import { workerFile } from '../support/files.ts';

export const PROJECT = 'life.lodestone';

export function workbenchThatKeepsEverything() {
  return new Workbench({ workerFile, program: 'command', checkpoints: { afterMs: 0, everyMs: 30 } });
}

/** `inputs` holds the files to import, and `folder` the project and its exports. */
export function stagesOf(workbench: Workbench, inputs: string, folder: string) {
  const { data, runs, results, records } = workbench;
  const importing = (names, options = {}) => [
    () => data.previewImport({ files: names.map((name) => ({ path: join(inputs, `${name}.csv`) })), options }),
    () => data.acceptImport(join(folder, PROJECT)),
  ];
  return {
    create: importing(['genotypes', 'map', 'traits']),
    import: importing(['corrected'], { onConflict: 'replace' }),
    orient: [() => runs.runAnalysis('orient', {})],
    scan: [() => runs.runAnalysis('scan', { threshold: 3, hotspotPermutations: 5 })],
    cmst: [() => runs.runAnalysis('cmst', { regulators: ['T0', 'T1'], threshold: 3 })],
    edit: [
      () => results.validate(1, { known: join(inputs, 'known.csv') }),
      () => data.excludeSamples([{ sample: 'm3', reason: 'ill' }]),
      () => records.addNote({ traits: ['T0', 'T8'] }, 'Seen on a blot', ''),
      () => results.saveView(1, { ...results.result(1).view, minOca: 2 }),
    ],
    tidy: [
      () => records.renameAnalysis(1, 'Liver'),
      () => records.duplicateAnalysis(1),
      () => records.delete({ of: 'analysis', id: 2 }),
      () => records.restore({ of: 'analysis', id: 2 }),
      () => records.delete({ of: 'analysis', id: 4 }),
      () => records.emptyBin(),
    ],
    export: [
      () => results.exportAnalysis(1, join(folder, 'edges.csv')),
      () => results.exportAnalysis(3, join(folder, 'tests.xlsx')),
    ],
    copy: [() => records.sendCopy(join(folder, 'copy.lodestone'), {}, { replace: true })],
  };
}

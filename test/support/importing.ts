// Imports files without a project or a worker.
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { describeTables } from '../../engine/study/overview.ts';
import { UserError } from '../../engine/words/userError.ts';
import { stageImport } from '../../main/import/stage.ts';
import { Folder } from './files.ts';

export async function stagePaths(paths: string[], choices = {}, options = {}) {
  const request = { files: paths.map((path) => ({ path, ...choices })), options };
  const { preview, change } = await stageImport({ project: null, request, progress: new Float64Array(1) });
  if (!change) throw new UserError([...preview.files.flatMap(({ problems }) => problems), ...preview.problems]);
  const { study, overview } = describeTables(change.tables, change.declared, []);
  const bySample = (values) => Object.fromEntries(study.samples.map((id, i) => [id, values[i]]));
  return {
    study,
    overview,
    preview,
    notes: [...preview.files.flatMap(({ notes }) => notes), ...preview.overview.notes].join('\n'),
    marker: (name) => bySample(study.dosages(study.markers.findIndex((marker) => marker.name === name))),
    trait: (name) => bySample(study.rawValues(study.traits.indexOf(name))),
    attribute: (name) => bySample(study.attributes.find((attribute) => attribute.name === name).labels),
  };
}

/** Files whose names start with ~ are there, under the rest of the name, but not given. */
export async function stage(files: Record<string, string | Uint8Array | string[][]>, choices = {}, options = {}) {
  const folder = new Folder();
  try {
    const paths = Object.entries(files).flatMap(([name, content]) => {
      mkdirSync(dirname(folder.at(name.replace('~', ''))), { recursive: true });
      const path = folder.write(name.replace('~', ''), content);
      return name.startsWith('~') ? [] : [path];
    });
    return await stagePaths(paths, choices, options);
  } finally {
    folder.remove();
  }
}

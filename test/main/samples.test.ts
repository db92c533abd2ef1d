// What a release stored must open, whole, in every later one. Released fixtures are never made again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FORMATS } from '../../main/project/schema.ts';
import { fixtures } from '../support/files.ts';
import { shown } from '../support/projects.ts';
import { bench } from '../support/workbench.ts';

const formats = FORMATS.map((_, i) => i + 1);
const sample = (format, extension) => readFileSync(join(fixtures, 'projects', `format-${format}.${extension}`));

async function opened(format) {
  const made = bench();
  await made.workbench.openProject(made.folder.write('sample.lodestone', sample(format, 'lodestone')));
  return made;
}

test.each(formats)('the sample of format %i shows all that it showed when it was written', async (format) => {
  const { workbench, folder } = await opened(format);
  const { history, ...expected } = JSON.parse(sample(format, 'json').toString());
  const found = await shown(workbench, folder);
  expect(found).toMatchObject(expected);
  expect(found.history.slice(0, history.length)).toEqual(history);
});

// If a correction moves these numbers, the changelog must say so.
test.each(formats)('each analysis in the sample of format %i is recomputed to the same numbers', async (format) => {
  const { workbench } = await opened(format);
  const { analyses } = workbench.project();
  expect(new Set(analyses.map(({ kind }) => kind)).size).toBeGreaterThan(2);
  for (const { id } of analyses) expect((await workbench.runs.verify(id)).differences).toEqual([]);
});

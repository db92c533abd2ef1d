// Goes through one stage, saying when it starts and when each step is done, until it is killed.
import { existsSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT, stagesOf, workbenchThatKeepsEverything } from './stages.ts';

const [stage, inputs, folder] = process.argv.slice(2);
const workbench = workbenchThatKeepsEverything();
if (existsSync(join(folder, PROJECT))) await workbench.openProject(join(folder, PROJECT));
const steps = stagesOf(workbench, inputs, folder)[stage];
// Reading files changes nothing, so the clock starts after it.
const idle = stage === 'create' || stage === 'import' ? 1 : 0;
for (const [i, step] of steps.entries()) {
  if (i === idle) writeSync(1, '>');
  await step();
  writeSync(1, '.');
}
await workbench.shutDown();

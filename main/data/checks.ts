import { createSharedMemory, Workspace } from '../../engine/numerics/workspace.ts';
import { checkStudy } from '../../engine/study/checks/checks.ts';
import type { CheckResults } from '../../engine/words/checks.ts';
import { studyOf, type OpenData } from '../jobs/studies.ts';

export function checkData({ progress, ...open }: OpenData & { progress: Float64Array }): CheckResults {
  return checkStudy(new Workspace(createSharedMemory()), studyOf(open), (done) => (progress[0] = done));
}

// One simulated cross as a project: analysed, and with its truth laid over the network.
import { MAPPING_LOD } from '../../engine/simulation/study.ts';
import { DESIGN_WORDS, type Design } from '../../engine/words/simulation.ts';
import { VERDICTS } from '../../engine/words/verdicts.ts';
import type { Workbench } from '../workbench.ts';
import type { StagedSimulation } from './tasks.ts';

export const TRUTH = 'The simulated truth';

/** For the open project, whose one set of known relationships is the truth. */
export async function analyseSimulation(
  workbench: Workbench,
  design: Design,
  { pairs }: StagedSimulation,
): Promise<void> {
  const title = `${design === 'plan' ? 'One arrow' : DESIGN_WORDS[design].title} (simulated)`;
  const byCmst = design === 'models' || design === 'hotspots';
  const id = byCmst
    ? await workbench.runs.runAnalysis('cmst', { title, pairs, threshold: MAPPING_LOD.cmst, cit: true })
    : await workbench.runs.runAnalysis('orient', { title, pairs: pairs.length > 0 ? pairs : undefined });
  const overlay = await workbench.results.validate(id, { knownSet: workbench.results.validations(id).knownSets[0].id });
  const { view } = byCmst ? await workbench.results.mappingInfo(id) : workbench.results.result(id);
  // A few planted pairs are all of interest, whatever became of them.
  workbench.results.saveView(id, {
    ...view,
    overlay,
    ...(!byCmst && pairs.length > 0 && { verdicts: [...VERDICTS], whole: true }),
  });
}

// The workers' part in simulating.
import type { KnownGroup } from '../../engine/formats/knownLinks.ts';
import { simulatedTables } from '../../engine/simulation/simulated.ts';
import { runBatch, simulateOnce, type Batch, type SimulationSettings } from '../../engine/simulation/study.ts';
import type { Preset } from '../../engine/simulation/analyse.ts';
import { describeTables } from '../../engine/study/overview.ts';
import type { SimulationRow } from '../../engine/words/simulation.ts';
import { resolveOrientSettings, selectionRules } from '../analyses/orient/settings.ts';
import type { DataChange } from '../import/store.ts';
import { studyOf, type OpenData } from '../jobs/studies.ts';
import { NO_DATA } from '../project/data.ts';

export interface SimulationInput {
  settings: SimulationSettings;
  /** The project that lends its genotypes. */
  lender?: OpenData;
}

function presetNamed(preset: string): Preset {
  const settings = resolveOrientSettings({ preset });
  return { rules: selectionRules(settings), transform: settings.transform };
}

export function simulateBatch({ settings, lender, batch }: SimulationInput & { batch: Batch }): SimulationRow[] {
  const presets = { default: presetNamed('default'), paper: presetNamed('paper') };
  return runBatch(settings, batch, { presets, lender: lender && studyOf(lender) });
}

export interface StagedSimulation {
  change: DataChange;
  /** Every trait with all that it drives, so that an arrow from any of them can be judged. */
  truth: KnownGroup[];
  pairs: { source: string; target: string }[];
}

export function stageSimulation({ settings, lender }: SimulationInput): StagedSimulation {
  const { genotypes, traits, tests } = simulateOnce(settings, lender && studyOf(lender));
  const [tables, declared] = [simulatedTables(genotypes, traits), { cross: genotypes.cross }];
  const { overview } = describeTables(tables, declared, []);
  const truth = traits.map(({ name }): KnownGroup => ({ kind: 'targets', name, members: [] }));
  for (const { name, upstream } of traits) for (const source of upstream) truth[source].members.push(name);
  return {
    change: { ...NO_DATA, tables, declared, overview },
    truth,
    pairs: tests.map(({ first, second }) => ({ source: traits[first].name, target: traits[second].name })),
  };
}

// A simulation study as batches, each of which depends on the settings and its own number alone.
import { commonPositions } from '../cmst/choosePairs.ts';
import { range } from '../numerics/lists.ts';
import { Random } from '../numerics/random.ts';
import { createSharedMemory, Workspace } from '../numerics/workspace.ts';
import type { Study } from '../study/study.ts';
import {
  ALL_SCENARIOS,
  type Design,
  type SimulatedMethod,
  type SimulationRow,
  type Structure,
} from '../words/simulation.ts';
import { UserError } from '../words/userError.ts';
import type { Presets } from './analyse.ts';
import { HOTSPOTS, MODELS, simulateHotspot, simulateModel } from './cmstDesigns.ts';
import type { SimulatedCrossType } from './cross.ts';
import { borrowGenotypes, simulateGenotypes } from './genotypes.ts';
import {
  MULTI_EDGE,
  oneArrow,
  PITFALLS,
  simulateScenario,
  singleEdge,
  type EdgeDesign,
  type Scenarios,
} from './neoDesigns.ts';
import { simulateNetwork, type NetworkDesign } from './network.ts';
import { judgeMethods } from './networkStudy.ts';
import { atFirstPeak, cmstCalls, neoCalls, peaksWithin, type Calls } from './pairStudy.ts';
import { joinTrials, simulatedStudy, type Genotypes, type Trial } from './simulated.ts';
import { Tallies } from './tallies.ts';

export interface SimulationSettings extends Omit<NetworkDesign, 'structure'>, EdgeDesign {
  design: Design;
  structures: Structure[];
  samples: number[];
  replicates: number;
  cross: SimulatedCrossType;
  seed: number;
}

export interface Batch {
  samples: number;
  /** Where a batch is of one scenario only. */
  scenario: string;
  index: number;
  replicates: number;
}

/** What a batch needs besides its settings. */
export interface Means {
  presets: Presets;
  /** The project whose genotypes are used, if any. */
  lender?: Study;
}

/** The replicates of a batch share one draw of genotypes, and are each other's rivals for confidence. */
const REPLICATES_A_BATCH: Record<Design, number> = {
  plan: 100,
  network: 1,
  'single-edge': 50,
  'multi-edge': 25,
  pitfalls: 25,
  models: 50,
  hotspots: 5,
};
/** The LOD at which a trait maps: in the paper's simulations, and for a pair given no anchor. */
export const MAPPING_LOD = { cmst: 2, neo: 3 };
const COMMON_PEAK_CM = 2;
/** Few draws of A to E map to a common locus, and the paper keeps only those. */
const MODEL_DRAWS = { atOnce: 500, rounds: 40 };

function neoScenarios(settings: SimulationSettings): Scenarios {
  const { design } = settings;
  return design === 'plan'
    ? oneArrow(settings)
    : design === 'single-edge'
      ? singleEdge(settings)
      : design === 'pitfalls'
        ? PITFALLS
        : MULTI_EDGE;
}

function scenariosOf({ design, structures }: SimulationSettings): string[] {
  return design === 'network'
    ? structures
    : design === 'models'
      ? Object.keys(MODELS)
      : design === 'hotspots'
        ? Object.keys(HOTSPOTS)
        : [''];
}

export function batchesOf(settings: SimulationSettings): Batch[] {
  const size = REPLICATES_A_BATCH[settings.design];
  return settings.samples.flatMap((samples) =>
    scenariosOf(settings).flatMap((scenario) =>
      range(0, Math.ceil(settings.replicates / size)).map((index) => ({
        samples,
        scenario,
        index,
        replicates: Math.min(size, settings.replicates - index * size),
      })),
    ),
  );
}

/** A batch's genotypes, and a way to draw replicates on them. */
export function beginBatch(
  settings: SimulationSettings,
  { samples, scenario, index }: Omit<Batch, 'replicates'>,
  lender?: Study,
): { genotypes: Genotypes; draw: () => Trial } {
  const { design } = settings;
  const random = new Random(settings.seed, `simulating ${design} ${scenario} ${samples}`, index);
  const genotypes = lender
    ? borrowGenotypes(random, lender, samples)
    : simulateGenotypes(random, design, settings.cross, samples);
  const draw = (): Trial => {
    if (design === 'network')
      return {
        traits: simulateNetwork(random, genotypes, { ...settings, structure: scenario as Structure }),
        tests: [],
      };
    if (design === 'models') return simulateModel(random, genotypes, scenario);
    if (design === 'hotspots') return simulateHotspot(random, genotypes, scenario as keyof typeof HOTSPOTS);
    const trials = Object.entries(neoScenarios(settings)).map(([name, nodes]) =>
      simulateScenario(random, genotypes, name, nodes),
    );
    return trials.length > 1 ? joinTrials(trials) : trials[0];
  };
  return { genotypes, draw };
}

function tallyPairs(
  tallies: Tallies,
  samples: number,
  { traits }: Trial,
  called: [Trial['tests'][number], Calls][],
): void {
  for (const [{ scenario, first, second, right: model }, calls] of called) {
    const right = model ?? (traits[second].upstream.includes(first) ? 'causal' : undefined);
    for (const [method, all] of Object.entries(calls)) {
      // Where the design is about arrows, a finding of anything else is no call.
      const own = all.filter((call) => model ?? (call === 'causal' || call === 'reactive'));
      const correct = own.filter((call) => call === right || (call === 'neither' && right !== 'causal')).length;
      tallies.add(scenario, samples, method as SimulatedMethod, {
        tests: 1,
        findable: Number(right !== undefined),
        correct,
        wrong: own.length - correct,
        forward: Number(own.includes('causal')),
        backward: Number(own.includes('reactive')),
      });
    }
  }
}

export function runBatch(settings: SimulationSettings, batch: Batch, { presets, lender }: Means): SimulationRow[] {
  const { design, seed } = settings;
  const { genotypes, draw } = beginBatch(settings, batch, lender);
  const [workspace, tallies] = [new Workspace(createSharedMemory()), new Tallies()];
  const drawMany = (count: number): Trial & { study: Study } => {
    const joined = joinTrials(range(0, count).map(draw));
    return { ...joined, study: simulatedStudy(genotypes, joined.traits) };
  };
  const mapping = (trial: Trial & { study: Study }): [Trial['tests'][number], Calls][] => {
    const anchoring = design === 'models' ? peaksWithin(COMMON_PEAK_CM) : atFirstPeak;
    const calls = workspace.withScratch(() =>
      cmstCalls(workspace, trial.study, trial.tests, { threshold: MAPPING_LOD.cmst, anchoring, withCit: true, seed }),
    );
    return trial.tests.flatMap((test, i) => (calls[i] ? [[test, calls[i]]] : []));
  };

  if (design === 'network') {
    const { traits, study } = drawMany(1);
    for (const [method, counts] of judgeMethods(workspace, study, traits, presets, seed))
      tallies.add(batch.scenario, batch.samples, method, counts);
  } else if (design === 'hotspots') {
    const trial = drawMany(batch.replicates);
    tallyPairs(tallies, batch.samples, trial, mapping(trial));
  } else if (design === 'models') {
    for (let [wanted, round] = [batch.replicates, 0]; wanted > 0; round++) {
      if (round === MODEL_DRAWS.rounds)
        throw new UserError({
          message: `With ${batch.samples} animals, too few pairs map to a common locus.`,
          remedy: 'Simulate more animals.',
        });
      const trial = drawMany(Math.ceil(MODEL_DRAWS.atOnce / Math.max(1, batch.samples / 200)));
      const kept = mapping(trial).slice(0, wanted);
      tallyPairs(tallies, batch.samples, trial, kept);
      wanted -= kept.length;
    }
  } else {
    // A last, short batch is simulated whole, so that its pairs have as many rivals as any.
    const trial = drawMany(REPLICATES_A_BATCH[design]);
    const tests = trial.tests.slice(0, (trial.tests.length * batch.replicates) / REPLICATES_A_BATCH[design]);
    const neo = neoCalls(workspace, trial.study, tests, presets, seed);
    const cmst = genotypes.markers.some(({ place }) => place)
      ? cmstCalls(workspace, trial.study, tests, {
          threshold: MAPPING_LOD.neo,
          anchoring: commonPositions,
          withCit: false,
          seed,
        })
      : undefined;
    const called = tests.map((test, i): [typeof test, Calls] => [
      test,
      { ...neo[i], ...(cmst && { joint: cmst[i]?.joint ?? [] }) },
    ]);
    tallyPairs(tallies, batch.samples, trial, called);
  }
  return tallies.rows;
}

/** Adds the batches' rows up, scenario by scenario, after rows that pool the scenarios if there are several. */
export function gatherRows(batches: SimulationRow[][]): SimulationRow[] {
  const rows = batches.flat();
  const scenarios = [...Map.groupBy(rows, ({ scenario }) => scenario)];
  const tallies = new Tallies();
  for (const [scenario, own] of scenarios.length > 1 ? [[ALL_SCENARIOS, rows] as const, ...scenarios] : scenarios)
    for (const row of own) tallies.add(scenario, row.samples, row.method, row);
  return tallies.rows;
}

/** One replicate of each scenario, at the largest size: for a network, the study's first. */
export function simulateOnce(settings: SimulationSettings, lender?: Study): { genotypes: Genotypes } & Trial {
  const [first, ...others] = scenariosOf(settings);
  const samples = Math.max(...settings.samples);
  const { genotypes, draw } = beginBatch(settings, { samples, scenario: first, index: 0 }, lender);
  if (settings.design === 'network' || others.length === 0) return { genotypes, ...draw() };
  const random = new Random(settings.seed, 'one of each');
  const trials = [first, ...others].map((scenario) =>
    settings.design === 'models'
      ? simulateModel(random, genotypes, scenario)
      : simulateHotspot(random, genotypes, scenario as keyof typeof HOTSPOTS),
  );
  return { genotypes, ...joinTrials(trials) };
}

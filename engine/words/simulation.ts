// The simulation studies, their methods and their results, by name.
import type { SimulationSettings } from '../simulation/study.ts';
import { formatCount, formatPercent, listed } from './numbers.ts';
import type { TableColumn } from './tables.ts';

export const STRUCTURES = ['hubs', 'hotspots', 'modules', 'random', 'cascade', 'pathways', 'clusters'] as const;
export type Structure = (typeof STRUCTURES)[number];
/** Confidence was fitted to these. The others are kept to test it on. */
export const FITTED_STRUCTURES = STRUCTURES.slice(0, 4);

export const STRUCTURE_WORDS: Record<Structure, string> = {
  hubs: 'A few genes have many targets',
  hotspots: 'Master regulators drive most genes',
  modules: 'Unmeasured programmes drive modules',
  random: 'Genes are linked at random',
  cascade: 'Four tiers, each driving the next',
  pathways: 'Chains with short cuts and cross-talk',
  clusters: 'Small, densely linked groups',
};

export const DESIGNS = ['plan', 'network', 'single-edge', 'multi-edge', 'pitfalls', 'models', 'hotspots'] as const;
export type Design = (typeof DESIGNS)[number];

export const DESIGN_WORDS: Record<Design, { title: string; detail: string }> = {
  plan: {
    title: 'How many animals do I need?',
    detail: 'The power to orient one true arrow, by the size of the cross',
  },
  network: { title: 'A whole network', detail: 'Hundreds of genes, with hubs, linked loci, hidden factors and noise' },
  'single-edge': { title: "NEO's single edge", detail: 'Two traits, linked by an arrow, a hidden cause, or both' },
  'multi-edge': { title: "NEO's six traits", detail: 'Four arrows and one hidden cause' },
  pitfalls: { title: 'Ten hard pairs', detail: 'Weak loci, confounding, linkage and measurement error' },
  models: { title: "CMST's models A to E", detail: 'Two traits at one locus, in five arrangements' },
  hotspots: {
    title: "CMST's hotspots F and G",
    detail: 'A true driver of many targets, and a bystander 1 cM from one',
  },
};

/** A mouse cross with liver expression, roughly. */
export const USUAL: Omit<SimulationSettings, 'design' | 'seed' | 'loci'> = {
  samples: [130, 300, 1000],
  replicates: 3,
  cross: 'f2',
  heritability: 0.2,
  effect: 0.55,
  structures: ['hubs'],
  traits: 600,
  unmeasured: 0,
  localShare: 0.6,
  coding: 0,
  factors: 10,
  factorShare: 0.15,
  confounded: 0,
  error: 0.15,
  nonLinear: false,
  genePositions: false,
};

/** The settings that each design has a use for, with their defaults. */
export const DESIGN_DEFAULTS: Record<Design, Partial<SimulationSettings>> = {
  plan: {
    samples: [50, 75, 100, 150, 200, 300, 500, 1000],
    replicates: 200,
    cross: 'f2',
    heritability: 0.2,
    effect: 0.5,
    loci: 1,
  },
  network: USUAL,
  'single-edge': { samples: [100, 200, 400], replicates: 200, cross: 'f2', heritability: 0.5, effect: 0.4, loci: 5 },
  'multi-edge': { samples: [100, 200, 400], replicates: 100, cross: 'f2' },
  pitfalls: { samples: [135, 300], replicates: 200, cross: 'f2' },
  models: { samples: [112, 1000], replicates: 200, cross: 'bc' },
  hotspots: { samples: [112], replicates: 150, cross: 'bc' },
};

export const METHODS = {
  original_oca: 'Original OCA',
  original_cpa: 'Original CPA',
  paper_oca: 'OCA, preset paper',
  paper_cpa: 'CPA, preset paper',
  oca: 'OCA, significant anchors',
  cpa: 'CPA, significant anchors',
  supported: 'Supported',
  confidence_50: 'Confidence ≥ 0.5',
  confidence_80: 'Confidence ≥ 0.8',
  bic: 'BIC',
  cit: 'CIT',
  parametric: 'Parametric CMST',
  nonparametric: 'Non-parametric CMST',
  joint: 'Joint CMST',
};
export type SimulatedMethod = keyof typeof METHODS;

export const NO_COUNTS = {
  /** The pairs tested, and those of them that have a right call to find. */
  tests: 0,
  findable: 0,
  correct: 0,
  wrong: 0,
  /** For designs of pairs: the arrows called from the first trait, and from the second. */
  forward: 0,
  backward: 0,
  /** For networks: the calls' confidences added up; and a list of the best-scoring, and the false arrows in it. */
  expectedCorrect: 0,
  listed: 0,
  listedFalse: 0,
};

export type SimulationRow = { scenario: string; samples: number; method: SimulatedMethod } & typeof NO_COUNTS;

function share(count: number, of: number): number | null {
  return of > 0 ? count / of : null;
}

export const RATES = {
  power: {
    label: 'Power',
    meaning: 'Correct calls, as a share of the pairs that have a right call to find.',
    of: ({ correct, findable }: SimulationRow) => share(correct, findable),
  },
  miss_calling: {
    label: 'Miss-calling',
    meaning: 'Wrong calls, as a share of all the pairs tested.',
    of: ({ wrong, tests }: SimulationRow) => share(wrong, tests),
  },
  precision: {
    label: 'Precision',
    meaning: 'Correct calls, as a share of all calls.',
    of: ({ correct, wrong }: SimulationRow) => share(correct, correct + wrong),
  },
};

export const LISTED_SHARE = 0.4;

function column(
  name: string,
  shown: TableColumn<SimulationRow>['shown'],
  meaning: string,
  value: TableColumn<SimulationRow>['value'],
): TableColumn<SimulationRow> {
  return { name, shown, meaning, value };
}

export function simulationColumns(design: Design): TableColumn<SimulationRow>[] {
  const ofNetworks = [
    column('expected_precision', 'decimal', "The calls' mean confidence.", (row) =>
      row.expectedCorrect > 0 ? share(row.expectedCorrect, row.correct + row.wrong) : null,
    ),
    column(
      'listed',
      'count',
      `The length of a list of the best-scoring arrows: ${formatPercent(LISTED_SHARE)} of the true pairs.`,
      (row) => row.listed || null,
    ),
    column('listed_false', 'count', 'The false arrows in that list.', (row) =>
      row.listed > 0 ? row.listedFalse : null,
    ),
  ];
  const ofPairs = [
    column('forward', 'decimal', 'The share of pairs called from the first trait to the second.', (row) =>
      share(row.forward, row.tests),
    ),
    column('backward', 'decimal', 'The share called the other way.', (row) => share(row.backward, row.tests)),
  ];
  return [
    column('scenario', 'text', 'What was simulated.', (row) => row.scenario),
    column('n', 'count', 'The animals in each cross.', (row) => row.samples),
    column('method', 'text', 'What makes a call.', (row) => row.method),
    column('tests', 'count', 'The pairs tested, over all replicates.', (row) => row.tests),
    column('correct', 'count', 'Correct calls.', (row) => row.correct),
    column('wrong', 'count', 'Wrong calls.', (row) => row.wrong),
    ...Object.entries(RATES).map(([name, { meaning, of }]) => column(name, 'decimal', meaning, of)),
    ...(design === 'network' ? ofNetworks : ofPairs),
  ];
}

export const WANTED_POWER = 0.8;

/** Where a method's power first reaches what is wanted, between the sizes that were simulated; or null if it never does. */
export function animalsNeeded(rows: SimulationRow[], method: SimulatedMethod): number | null {
  const curve = rows.filter((row) => row.method === method).map((row) => [row.samples, RATES.power.of(row) ?? 0]);
  const first = curve.findIndex(([, power]) => power >= WANTED_POWER);
  if (first <= 0) return first < 0 ? null : curve[0][0];
  const [[fewer, low], [more, high]] = curve.slice(first - 1);
  const needed = Math.round(fewer + ((more - fewer) * (WANTED_POWER - low)) / (high - low));
  return Math.min(more, 10 * Math.ceil(needed / 10));
}

function describePlan(rows: SimulationRow[]): string {
  const sizes = rows.map(({ samples }) => samples);
  const answer = (method: SimulatedMethod): string => {
    const needed = animalsNeeded(rows, method);
    if (needed === null) return `more than ${formatCount(Math.max(...sizes))} animals`;
    return `${needed === Math.min(...sizes) ? 'at most' : 'about'} ${formatCount(needed)} animals`;
  };
  return `For an ${formatPercent(WANTED_POWER)} chance that this arrow is supported, you need ${answer('supported')}. For the same chance of a confidence of 0.5 or more, ${answer('confidence_50')}. Real data, with rival traits and hidden factors, need more.`;
}

function describeNetworks(rows: SimulationRow[]): string {
  const total = (method: SimulatedMethod, count: keyof typeof NO_COUNTS): number =>
    rows.reduce((sum, row) => sum + (row.method === method && row.scenario !== ALL_SCENARIOS ? row[count] : 0), 0);
  const length = total('paper_oca', 'listed');
  if (length === 0) return 'These networks have too few correlated pairs with a true arrow to compare the methods on.';
  const byOca = `${formatCount(total('paper_oca', 'listedFalse'))} are false when ranked by the original LEO.NB.OCA`;
  return total('confidence_50', 'listed') === 0
    ? `Of the ${formatCount(length)} best-scoring arrows, ${byOca}. There are too few samples or traits for a confidence.`
    : `Of the ${formatCount(length)} best-scoring arrows, ${byOca}, and ${formatCount(total('confidence_50', 'listedFalse'))} when ranked by confidence.`;
}

/** The scenario that pools the others. */
export const ALL_SCENARIOS = 'All';

export function describeSimulation(design: Design, rows: SimulationRow[]): string {
  if (design === 'plan') return describePlan(rows);
  if (design === 'network') return describeNetworks(rows);
  const largest = Math.max(...rows.map(({ samples }) => samples));
  const pooled = rows.filter(({ scenario, samples }) => scenario === ALL_SCENARIOS && samples === largest);
  const best = (rate: keyof typeof RATES): string => {
    const highest = Math.max(0, ...pooled.map((row) => RATES[rate].of(row) ?? 0));
    const leaders = pooled.filter((row) => RATES[rate].of(row) === highest).map(({ method }) => METHODS[method]);
    return `${formatPercent(highest)} (${listed(leaders, 2) || 'no call'})`;
  };
  return `Over all scenarios, with ${formatCount(largest)} animals, the highest power is ${best('power')} and the highest precision is ${best('precision')}.`;
}

// The pairs that confidence is fitted to: drawn from simulated networks of every size and difficulty, and nothing else.
import { prepareBackground } from '../../engine/confidence/background.ts';
import { ClueReader } from '../../engine/confidence/clues.ts';
import { MOST_LOCI } from '../../engine/confidence/loci.ts';
import { findNeighbours } from '../../engine/confidence/neighbours.ts';
import { PARTNER_CORRELATION } from '../../engine/confidence/shortlists.ts';
import { inBlocks, range } from '../../engine/numerics/lists.ts';
import { Random } from '../../engine/numerics/random.ts';
import { fisherZ } from '../../engine/numerics/tails.ts';
import { createSharedMemory, Workspace } from '../../engine/numerics/workspace.ts';
import { evenlySpaced, simulateMarkers } from '../../engine/simulation/cross.ts';
import { simulateNetwork, type NetworkDesign } from '../../engine/simulation/network.ts';
import { genotypesOf, simulatedStudy, type Genotypes } from '../../engine/simulation/simulated.ts';
import { prepareCohort } from '../../engine/study/cohort.ts';
import { screenPairs } from '../../engine/study/correlatedPairs.ts';
import { CALIBRATED } from '../../engine/words/confidence.ts';
import { FITTED_STRUCTURES } from '../../engine/words/simulation.ts';

export interface Example {
  clues: Float64Array[];
  /** The side that is upstream of the other, or -1. */
  source: number;
}

/** From each network: pairs as orienting finds them, as causal tests do, and as users may name them. */
const PAIRS = { correlated: 1400, coMapping: 400, any: 100 };
const CO_MAPPING_Z = 3.5;

function logUniform(random: Random, low: number, high: number): number {
  return Math.round(low * (high / low) ** random.uniform());
}

/** A mouse's genome in an F2, or a yeast's in a cross with two genotypes. */
function anyGenotypes(random: Random): Genotypes {
  const [cross, chromosomes, length] = random.pick([
    ['f2', 19, 75],
    ['f2', 19, 75],
    ['bc', 16, 250],
  ] as const);
  const spacingCm = random.pick([length / 60, length / 25, 10]);
  const positions = evenlySpaced({ chromosomeLengthsCm: Array<number>(chromosomes).fill(length), spacingCm });
  return genotypesOf(cross, simulateMarkers(random, logUniform(random, CALIBRATED.samples, 1500), cross, positions));
}

function anyDesign(random: Random): NetworkDesign {
  return {
    structure: random.pick(FITTED_STRUCTURES),
    traits: logUniform(random, CALIBRATED.traits, 4000),
    unmeasured: random.pick([0, 0, 0.1, 0.3, 0.6]),
    localShare: random.between(0.2, 0.8),
    heritability: random.between(0.1, 0.35),
    coding: random.pick([0, 0.2, 0.4]),
    effect: random.between(0.4, 0.85),
    factors: logUniform(random, 2, 20),
    factorShare: random.pick([0, 0.1, 0.15, 0.25, 0.45]),
    confounded: random.pick([0, 0.1, 0.3, 0.6]),
    error: random.between(0, 0.25),
    nonLinear: random.below(4) === 0,
    genePositions: random.below(2) === 0,
  };
}

export function examplesFrom(network: number): Example[] {
  const random = new Random(1, 'fitting', network);
  const genotypes = anyGenotypes(random);
  const traits = simulateNetwork(random, genotypes, anyDesign(random));
  const [study, workspace] = [simulatedStudy(genotypes, traits), new Workspace(createSharedMemory())];
  const all = range(0, traits.length);
  const options = { traits: all, where: [], adjust: [], transform: 'normal' as const };
  const prepared = prepareCohort(workspace, study, options);
  const { background } = prepareBackground(workspace, study, prepared, options);
  findNeighbours(workspace, background, all);
  const reader = new ClueReader(workspace, background);

  const { open } = screenPairs(
    workspace,
    prepared.cohort,
    { rows: all, columns: null },
    PARTNER_CORRELATION,
    () => true,
  );
  const correlated = random.shuffleInPlace(range(0, open.length / 2)).slice(0, PAIRS.correlated);
  const atRandom = inBlocks(
    range(0, 80_000).map(() => random.below(all.length)),
    2,
  ).filter(([a, b]) => a !== b);
  const mapsWith = ([a, b]: number[]): boolean =>
    [a, b].every((trait) => {
      const r = reader.associations.ofMarker(background.loci.markers[a * MOST_LOCI], trait);
      return fisherZ(Math.abs(r), study.samples.length) > CO_MAPPING_Z;
    });
  const pairs = [
    ...correlated.map((pair) => [open[2 * pair], open[2 * pair + 1]]),
    ...atRandom.filter(mapsWith).slice(0, PAIRS.coMapping),
    ...atRandom.slice(0, PAIRS.any),
  ];
  return [...new Map(pairs.map(([a, b]) => [Math.min(a, b) * all.length + Math.max(a, b), [a, b]])).values()].map(
    ([a, b]) => {
      reader.read(a, b);
      const source = traits[b].upstream.includes(a) ? 0 : traits[a].upstream.includes(b) ? 1 : -1;
      return { clues: reader.clues.map((own) => own.slice()), source };
    },
  );
}

// The models of Chaibub Neto et al. (2013): two traits at one locus (A to E), and hotspots (F and G).
import { range } from '../numerics/lists.ts';
import type { Random } from '../numerics/random.ts';
import type { Call } from '../words/cmst.ts';
import { standardScores, sumOfCauses, type Cause } from './cross.ts';
import type { Genotypes, Trial } from './simulated.ts';

interface Model {
  /** How far along the first chromosome's markers the locus lies. */
  at: number;
  arrow: boolean;
  onSecond: boolean;
  hidden: boolean;
  right: Call;
}

export const MODELS: Record<string, Model> = {
  'A: causal': { at: 0.5, arrow: true, onSecond: false, hidden: false, right: 'causal' },
  'B: causal, confounded': { at: 0.79, arrow: true, onSecond: false, hidden: true, right: 'causal' },
  'C: full': { at: 0.79, arrow: true, onSecond: true, hidden: false, right: 'full' },
  'D: independent': { at: 0.79, arrow: false, onSecond: true, hidden: false, right: 'independent' },
  'E: independent, confounded': { at: 0.79, arrow: false, onSecond: true, hidden: true, right: 'full' },
};

export const HOTSPOTS = { 'F: a true driver': true, 'G: a bystander': false };
const HOTSPOT = { targets: 30, effect: 0.5, driverNoise: 0.4, targetNoise: 0.1 };

/** The locus as ±1/2 where there are two genotypes, and as -1, 0 and 1 in an F2. */
function locusAt({ cross, markers }: Genotypes, share: number, further = 0): Float64Array {
  const onFirst = markers.filter(({ place }) => place?.chromosome === markers[0].place?.chromosome).length;
  const sd = cross === 'f2' ? Math.SQRT1_2 : 0.5;
  return standardScores(markers[Math.round(share * (onFirst - 1)) + further].dosages).map((score) => sd * score);
}

/** The paper's ranges are in a supplement that we lack. Ours give the same spread of R². */
export function simulateModel(random: Random, genotypes: Genotypes, scenario: string): Trial {
  const { at, arrow, onSecond, hidden, right } = MODELS[scenario];
  const locus = locusAt(genotypes, at);
  const cause = (values: Float64Array, acts: boolean): Cause[] => (acts ? [{ values, effect: random.uniform() }] : []);
  const confounder = hidden ? sumOfCauses(random, locus.length, [], 1) : locus;
  const first = sumOfCauses(random, locus.length, [...cause(locus, true), ...cause(confounder, hidden)], 1);
  const second = sumOfCauses(
    random,
    locus.length,
    [...cause(locus, onSecond), ...cause(first, arrow), ...cause(confounder, hidden)],
    1,
  );
  return {
    traits: [
      { name: 'Y1', values: first, upstream: [] },
      { name: 'Y2', values: second, upstream: arrow ? [0] : [] },
    ],
    tests: [{ scenario, first: 0, second: 1, right }],
  };
}

export function simulateHotspot(random: Random, genotypes: Genotypes, scenario: keyof typeof HOTSPOTS): Trial {
  const drives = HOTSPOTS[scenario];
  const from = (values: Float64Array, effect: number, noise: number): Float64Array =>
    sumOfCauses(random, values.length, [{ values, effect }], noise);
  const candidate = from(locusAt(genotypes, 0.5), 1, HOTSPOT.driverNoise);
  const driver = drives ? candidate : from(locusAt(genotypes, 0.5, 1), 1, HOTSPOT.driverNoise);
  const targets = range(1, HOTSPOT.targets + 1);
  return {
    traits: [
      { name: 'Candidate', values: candidate, upstream: [] },
      ...targets.map((target) => ({
        name: `Target${String(target).padStart(2, '0')}`,
        values: from(driver, HOTSPOT.effect, HOTSPOT.targetNoise),
        upstream: drives ? [0] : [],
      })),
    ],
    tests: targets.map((second) => ({ scenario, first: 0, second, right: drives ? 'causal' : 'independent' })),
  };
}

import { range } from '../numerics/lists.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { chromosomeAt, nearestPosition, type Chromosome, type Genome } from '../qtl/genome.ts';
import type { Cohort } from '../study/cohort.ts';
import { adjustedValues } from '../study/traitMatrix.ts';
import type { Untestable } from '../words/cmst.ts';
import { CitTester, type Cit } from './cit.ts';
import { FourModels } from './fourModels.ts';
import { SelectionTests } from './selectionTests.ts';

/** Two traits, and the positions that may anchor them: one, or several to choose the best from, or none. */
export interface PairToTest {
  source: number;
  target: number;
  positions: number[];
}

export interface TestedPair {
  /** -1 where there is no anchor. */
  position: number;
  n: number;
  r: number;
  untestable: Untestable | null;
  /** By `pIndex`; and the best model by AIC and by BIC. Empty when untestable. */
  log10P: number[];
  best: number[];
  cit: Cit | null;
}

/** Fits pairs of a cohort's traits anywhere in the genome. */
class LocusFitter {
  private readonly byNull = new Map<number, { models: FourModels; tests: SelectionTests }>();
  private readonly workspace: Workspace;
  private readonly cohort: Cohort;

  constructor(workspace: Workspace, cohort: Cohort) {
    this.workspace = workspace;
    this.cohort = cohort;
  }

  on(chromosome: Chromosome): { models: FourModels; tests: SelectionTests } {
    return this.byNull.getOrInsertComputed(chromosome.covariates.basis, () => {
      const models = new FourModels(this.workspace, [chromosome]);
      return { models, tests: new SelectionTests(this.workspace, models) };
    });
  }

  fit(chromosome: Chromosome, position: number, source: number, target: number): Untestable | null {
    const { traits } = this.cohort;
    const { stride } = chromosome.covariates;
    const qtl = chromosome.columns + (position - chromosome.start) * chromosome.width * stride;
    return this.on(chromosome).models.fit(
      traits.absent,
      source,
      target,
      traits.columns + source * stride,
      traits.columns + target * stride,
      [qtl],
    );
  }
}

/** Where the LOD of the first trait, plus that of the second given the first, is highest. */
function bestPosition(fitter: LocusFitter, genome: Genome, { source, target, positions }: PairToTest): number {
  let [best, highest] = [positions[0] ?? -1, -Infinity];
  for (const position of positions.length > 1 ? positions : []) {
    const chromosome = chromosomeAt(genome, position);
    if (fitter.fit(chromosome, position, source, target)) continue;
    const { lods } = fitter.on(chromosome).models;
    if (lods.first + lods.secondGivenFirst > highest + 1e-9)
      [best, highest] = [position, lods.first + lods.secondGivenFirst];
  }
  return best;
}

/** All six CMST tests for each pair, and CIT too if `citShuffles` is above 0. */
export function testPairs(
  workspace: Workspace,
  cohort: Cohort,
  genome: Genome,
  pairs: PairToTest[],
  seed: number,
  citShuffles: number,
): TestedPair[] {
  const { covariates, traits } = cohort;
  const fitter = new LocusFitter(workspace, cohort);
  const citTester = citShuffles > 0 ? new CitTester(workspace, covariates.sampleCount, seed, citShuffles) : undefined;
  const cit = (chromosome: Chromosome, position: number, { source, target }: PairToTest): Cit | null => {
    if (!citTester) return null;
    const marker = nearestPosition(genome, chromosome, genome.at[position], true) - chromosome.start;
    const classes = chromosome.classes.subarray(marker * covariates.sampleCount, (marker + 1) * covariates.sampleCount);
    const [y1, y2] = [source, target].map((trait) => adjustedValues(workspace, covariates, traits, trait));
    return citTester.test(`${source} ${position}`, classes, y1, y2);
  };

  return pairs.map((pair): TestedPair => {
    const position = bestPosition(fitter, genome, pair);
    const untested = { position, log10P: [], best: [], cit: null };
    if (position < 0)
      return {
        ...untested,
        n: 0,
        r: NaN,
        untestable: traits.usable[pair.source] && traits.usable[pair.target] ? 'noCommonLocus' : 'constant',
      };
    const chromosome = chromosomeAt(genome, position);
    const { models, tests } = fitter.on(chromosome);
    const untestable = fitter.fit(chromosome, position, pair.source, pair.target) ?? (tests.run() ? null : 'exactFit');
    if (untestable) return { ...untested, n: models.n, r: models.r, untestable };
    return {
      position,
      n: models.n,
      r: models.r,
      untestable,
      log10P: Array.from(tests.log10P),
      best: [tests.best(0), tests.best(1)],
      cit: cit(chromosome, position, pair),
    };
  });
}

/** A trait's LOD at one position on the samples it shares with each other trait, before and after conditioning on that. */
export function mediate(
  workspace: Workspace,
  cohort: Cohort,
  genome: Genome,
  target: number,
  position: number,
): { trait: number; before: number; after: number }[] {
  const fitter = new LocusFitter(workspace, cohort);
  const chromosome = chromosomeAt(genome, position);
  return range(0, cohort.traits.count).flatMap((trait) => {
    if (fitter.fit(chromosome, position, trait, target)) return [];
    const { lods } = fitter.on(chromosome).models;
    return [{ trait, before: lods.second, after: lods.secondGivenFirst }];
  });
}

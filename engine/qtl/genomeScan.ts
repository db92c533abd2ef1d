import { inBlocks, range } from '../numerics/lists.ts';
import type { Workspace } from '../numerics/workspace.ts';
import { Adjustment, wordsPerSampleSet } from '../study/adjustment.ts';
import type { TraitMatrix } from '../study/traitMatrix.ts';
import type { Chromosome, Genome } from './genome.ts';
import { SubsetFit } from './subsetFit.ts';

/** `explained` is the share of the trait's remaining variance that each position of the chromosome explains. */
export type Visit = (
  trait: number,
  chromosome: Chromosome,
  explained: Float64Array,
  n: number,
  highest: number,
) => void;

export function lodOfShare(explained: number, n: number): number {
  return (-n / 2) * Math.log10(Math.max(1 - explained, Number.EPSILON));
}

/** Traits that lack the same samples. `columns` are theirs, adjusted, and then the covariates' if they lack any. */
interface Group {
  traits: number[];
  adjustment: Adjustment;
  columns: number[];
}

/** About this many columns of covariates join one product. */
const COVARIATES_AT_ONCE = 48;

/** Scans traits along the genome, each on the samples that have it. */
export function scanGenome(
  workspace: Workspace,
  genome: Genome,
  traits: TraitMatrix,
  chosen: number[],
  visit: Visit,
): void {
  const { sampleCount, stride, rank } = genome.chromosomes[0].covariates;
  const words = wordsPerSampleSet(sampleCount);
  const alike = Map.groupBy(
    chosen.filter((trait) => traits.usable[trait]),
    (trait) => traits.absent.subarray(trait * words, (trait + 1) * words).join(),
  );
  for (const some of inBlocks([...alike.values()], Math.ceil(COVARIATES_AT_ONCE / rank))) {
    for (const sameNull of Map.groupBy(genome.chromosomes, ({ covariates }) => covariates.basis).values()) {
      workspace.withScratch(() => {
        const groups = some.map((own): Group => {
          const adjustment = new Adjustment(workspace, sameNull[0].covariates);
          adjustment.useSamples(traits.absent, own[0], own[0]);
          const { at } = workspace.scratch(own.length * stride, { zeroed: false });
          own.forEach((trait, i) => adjustment.adjust(at + i * stride, traits.columns + trait * stride));
          const covariates = range(0, adjustment.n < sampleCount ? adjustment.rank : 0);
          const columns = [
            ...own.map((_, i) => at + i * stride),
            ...covariates.map((k) => adjustment.basis.at + k * stride),
          ];
          return { traits: own, adjustment, columns };
        });
        for (const chromosome of sameNull)
          workspace.withScratch(() => scanChromosome(workspace, chromosome, groups, visit));
      });
    }
  }
}

function scanChromosome(workspace: Workspace, chromosome: Chromosome, groups: Group[], visit: Visit): void {
  const { width, covariates } = chromosome;
  const positions = chromosome.end - chromosome.start;
  const count = positions * width;
  const left = groups.flatMap(({ columns }) => columns);
  const products = workspace.scratch(left.length * count, { zeroed: false });
  workspace.productWithMatrix(left, chromosome.columns, count, covariates.stride, products.at);
  const rows = (from: number, to: number): Float64Array => products.values.subarray(from * count, to * count);

  const explained = workspace.scratch(positions);
  let first = 0;
  for (const { traits, adjustment, columns } of groups) {
    workspace.withScratch(() => {
      const onCovariates = rows(first + traits.length, first + columns.length);
      const fit =
        adjustment.n < covariates.sampleCount && new SubsetFit(workspace, chromosome, adjustment, onCovariates);
      traits.forEach((trait, i) => {
        const highest = fit
          ? fit.explain(rows(first + i, first + i + 1), explained.values)
          : workspace.kernel.runSquares(products.at + (first + i) * count, positions, width, explained.at);
        visit(trait, chromosome, explained.values, adjustment.n, highest);
      });
    });
    first += columns.length;
  }
}

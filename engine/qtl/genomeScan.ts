import type { Workspace } from '../numerics/workspace.ts';
import { Adjustment, wordsPerSampleSet } from '../study/adjustment.ts';
import type { TraitMatrix } from '../study/traitMatrix.ts';
import type { Chromosome, Genome } from './genome.ts';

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

/** Scans traits along the genome, each on the samples that have it. Those that lack the same samples share one product. */
export function scanGenome(
  workspace: Workspace,
  genome: Genome,
  traits: TraitMatrix,
  chosen: number[],
  visit: Visit,
): void {
  const { sampleCount, stride } = genome.chromosomes[0].covariates;
  const words = wordsPerSampleSet(sampleCount);
  const groups = Map.groupBy(
    chosen.filter((trait) => traits.usable[trait]),
    (trait) => traits.absent.subarray(trait * words, (trait + 1) * words).join(),
  );
  for (const group of groups.values()) {
    for (const sameNull of Map.groupBy(genome.chromosomes, ({ covariates }) => covariates.basis).values()) {
      workspace.withScratch(() => {
        const adjustment = new Adjustment(workspace, sameNull[0].covariates);
        adjustment.useSamples(traits.absent, group[0], group[0]);
        const adjusted = workspace.scratch(group.length * stride).at;
        group.forEach((trait, i) => adjustment.adjust(adjusted + i * stride, traits.columns + trait * stride));
        const left = group.map((_, i) => adjusted + i * stride);
        for (const chromosome of sameNull)
          workspace.withScratch(() => scanChromosome(workspace, chromosome, adjustment, left, group, visit));
      });
    }
  }
}

function scanChromosome(
  workspace: Workspace,
  chromosome: Chromosome,
  adjustment: Adjustment,
  left: number[],
  traits: number[],
  visit: Visit,
): void {
  const { width, covariates } = chromosome;
  const { stride } = covariates;
  const positions = chromosome.end - chromosome.start;
  const count = positions * width;
  let { columns } = chromosome;
  if (adjustment.n < covariates.sampleCount) {
    columns = workspace.scratch(count * stride).at;
    for (let first = 0; first < count * stride; first += width * stride)
      adjustment.orthonormalise(columns + first, chromosome.columns + first, width);
  }
  const products = workspace.scratch(traits.length * count);
  workspace.productWithMatrix(left, columns, count, stride, products.at);

  const explained = workspace.scratch(positions);
  const shares = explained.values.subarray(0, positions);
  traits.forEach((trait, row) => {
    const highest = workspace.kernel.runSquares(products.at + row * count, positions, width, explained.at);
    visit(trait, chromosome, shares, adjustment.n, highest);
  });
}

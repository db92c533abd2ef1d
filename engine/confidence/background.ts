// What a pair is judged against: all the project's traits, whichever were asked about, and what is known of each.
import { inBlocks, range, spreadSample } from '../numerics/lists.ts';
import { columnComponents } from '../numerics/principalComponents.ts';
import { shared, type Workspace } from '../numerics/workspace.ts';
import { geneMarkers } from '../qtl/local.ts';
import type { Cohort } from '../study/cohort.ts';
import { roughen } from '../study/roughColumns.ts';
import { valuesAt } from '../study/selection.ts';
import { traitsWorthTesting, type Study } from '../study/study.ts';
import { createTraitMatrix, type TraitMatrix } from '../study/traitMatrix.ts';
import { transformed, type Transform } from '../study/transforms.ts';
import { createLoci, type Loci } from './loci.ts';
import { createNeighbours, type Neighbours } from './neighbours.ts';

const FACTORS = { most: 12, traitsEach: 20, samplesEach: 8, fromTraits: 1000 };

/** All of it lives in shared memory. Loci and neighbours are filled in as pairs need them, by whichever thread does. */
export interface Background {
  /** The analysis's cohort, with all the traits. */
  cohort: Cohort;
  /** For each trait of the analysis, its number here. */
  numbers: Int32Array;
  /** The traits that may be rivals. An eigengene is made of other traits, so it would seem to explain them all. */
  rivals: Int32Array;
  /** Each eigengene's members. */
  members: Map<number, Set<number>>;
  /** The marker nearest each trait's gene, or -1. */
  geneMarkers: Int32Array;
  /** Each trait's correlations with the leading principal components, a trait after another. */
  loadings: Float64Array;
  loci: Loci;
  neighbours: Neighbours;
}

function sharedCopy(numbers: number[]): Int32Array {
  const copy = shared(Int32Array, numbers.length);
  copy.set(numbers);
  return copy;
}

function factorLoadings(
  workspace: Workspace,
  { covariates }: Cohort,
  traits: TraitMatrix,
  rivals: number[],
): Float64Array {
  const { sampleCount, stride } = covariates;
  const some = spreadSample(rivals, FACTORS.fromTraits);
  const count = Math.floor(Math.min(FACTORS.most, some.length / FACTORS.traitsEach, sampleCount / FACTORS.samplesEach));
  const loadings = shared(Float64Array, traits.count * count);
  if (count === 0) return loadings;
  workspace.withScratch(() => {
    const factors = workspace.scratch(count * stride);
    const columns = some.map((trait) => traits.columns + trait * stride);
    columnComponents(workspace, columns, covariates, count).forEach((vector, k) =>
      factors.values.set(vector, k * stride),
    );
    const right = workspace.columnList(factors.at, stride, range(0, count));
    for (const block of inBlocks(range(0, traits.count), 240)) {
      const products = workspace.scratch(block.length * count);
      workspace.kernel.product(
        workspace.columnList(traits.columns, stride, block),
        block.length,
        right,
        count,
        stride,
        products.at,
      );
      loadings.set(products.values, block[0] * count);
    }
  });
  return loadings;
}

/** `asked` are the study's numbers of the cohort's traits, in rising order; `names` are those of the background's. */
export function prepareBackground(
  workspace: Workspace,
  study: Study,
  { cohort, samples }: { cohort: Cohort; samples: number[] },
  { traits: asked, transform }: { traits: number[]; transform: Transform },
): { background: Background; names: string[] } {
  const { covariates } = cohort;
  const worthTesting = new Set(traitsWorthTesting(study));
  const all = [...worthTesting.union(new Set(asked))].sort((a, b) => a - b);
  const traits =
    all.length === asked.length
      ? cohort.traits
      : createTraitMatrix(workspace, covariates, workspace.permanent(all.length * covariates.stride), all.length, (i) =>
          transformed(valuesAt(study.traitValues(all[i]), samples), transform),
        );
  const numberOf = new Map(all.map((trait, i) => [trait, i]));
  const rivals = range(0, all.length).filter(
    (i) => traits.usable[i] && worthTesting.has(all[i]) && !study.modules.has(study.traits[all[i]]),
  );
  const names = all.map((trait) => study.traits[trait]);
  const numberNamed = new Map(names.map((name, i) => [name, i]));
  return {
    names,
    background: {
      cohort:
        traits === cohort.traits
          ? cohort
          : {
              ...cohort,
              traits,
              rough: roughen(workspace, traits.columns, traits.count, covariates.stride, 'permanent'),
            },
      numbers: sharedCopy(asked.map((trait) => numberOf.get(trait)!)),
      rivals: sharedCopy(rivals),
      members: new Map(
        [...study.modules].flatMap(([module, own]) =>
          numberNamed.has(module)
            ? [[numberNamed.get(module)!, new Set(own.flatMap((name) => numberNamed.get(name) ?? []))]]
            : [],
        ),
      ),
      geneMarkers: sharedCopy(
        geneMarkers(
          study.markers,
          all.map((trait) => study.genes[trait].place),
        ),
      ),
      loadings: factorLoadings(workspace, cohort, traits, rivals),
      loci: createLoci(all.length),
      neighbours: createNeighbours(all.length),
    },
  };
}

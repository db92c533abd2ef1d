// What a pair is judged against: all the project's traits, whichever were asked about, and what is known of each.
import { range, spreadSample } from '../numerics/lists.ts';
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
import { createShortlists, type Shortlists } from './shortlists.ts';

const FACTORS = { most: 12, traitsEach: 20, samplesEach: 8, fromTraits: 1000 };

/** All of it lives in shared memory. Loci and neighbours are filled in as pairs need them, by whichever thread does. */
export interface Background {
  /** The analysis's cohort, with all the traits. */
  cohort: Cohort;
  /** For each trait of the analysis, its number here. */
  numbers: Int32Array;
  /** 1 for a trait that may be a rival. An eigengene is made of other traits, so it would seem to explain them all. */
  isRival: Uint8Array;
  rivalCount: number;
  /** What a survey of the analysis's pairs has found, if there was one; and the rivals that are still to be tried. */
  surveyed: Shortlists;
  unsurveyed: Int32Array;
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
    const products = workspace.scratch(loadings.length);
    const all = range(0, traits.count).map((trait) => traits.columns + trait * stride);
    workspace.productWithMatrix(all, factors.at, count, stride, products.at);
    loadings.set(products.values);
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
  const isRival = shared(Uint8Array, all.length);
  for (const rival of rivals) isRival[rival] = 1;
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
      isRival,
      rivalCount: rivals.length,
      surveyed: createShortlists(all.length),
      unsurveyed: sharedCopy(rivals),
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

/** The background once every pair of the analysis's traits has been through `surveyTile`. */
export function afterSurvey(background: Background): Background {
  const surveyed = new Set(background.numbers);
  return { ...background, unsurveyed: sharedCopy([...background.unsurveyed].filter((rival) => !surveyed.has(rival))) };
}

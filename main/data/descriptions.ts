// What exports and figures say of the project's traits and samples.
import { sexChromosome, xAttributes } from '../../engine/study/markerMatrix.ts';
import { traitsWorthTesting, type Exclusion, type Gene } from '../../engine/study/study.ts';
import type { CrossType } from '../../engine/study/tables.ts';
import { tableOf, type SmallTable, type TableColumn } from '../../engine/words/tables.ts';
import { studyOf, type OpenData } from '../jobs/studies.ts';

export type TraitFacts = Gene & { module: string | null };

/** A trait in several modules is given the first that was built. An eigengene is in its own. */
export function describeTraits({ names, ...open }: OpenData & { names: string[] }): TraitFacts[] {
  const { traits, genes, modules } = studyOf(open);
  const geneOf = new Map(traits.map((name, trait) => [name, genes[trait]]));
  const moduleOf = new Map(
    [...modules].reverse().flatMap(([module, members]) => [module, ...members].map((name) => [name, module] as const)),
  );
  return names.map((name) => ({ ...geneOf.get(name)!, module: moduleOf.get(name) ?? null }));
}

export interface SampleFacts {
  table: SmallTable;
  cross: CrossType;
  markers: number;
  /** The map has an X, which cannot be modelled for want of sex or cross direction. */
  withoutX: boolean;
  excluded: Exclusion[];
  /** Null without read counts. */
  barelyExpressed: number | null;
}

export function describeSamples({
  used,
  traits,
  ...open
}: OpenData & { used: string[]; traits: string[] }): SampleFacts {
  const study = studyOf(open);
  const [isUsed, isAnalysed] = [new Set(used), new Set(traits)];
  const analysed = [...study.traits.keys()].filter((trait) => isAnalysed.has(study.traits[trait]));
  const x = sexChromosome(study);
  const measured = study.measured(analysed);
  const whyNot = (i: number): string => {
    if (study.excluded[i] !== null) return `Excluded: ${study.excluded[i]}`;
    return !study.genotyped[i]
      ? 'No genotypes'
      : !measured[i]
        ? 'None of these traits'
        : 'Outside the subset, or lacks a covariate';
  };
  const columns: TableColumn<number>[] = [
    {
      name: 'sample',
      shown: 'text',
      value: (i) => study.samples[i],
      meaning: 'Every sample that the project had when the analysis ran.',
    },
    {
      name: 'used',
      shown: 'text',
      value: (i) => (isUsed.has(study.samples[i]) ? 'yes' : 'no'),
      meaning: 'Whether the analysis used it.',
    },
    {
      name: 'reason',
      shown: 'text',
      value: (i) => (isUsed.has(study.samples[i]) ? '' : whyNot(i)),
      meaning: 'Why it did not.',
    },
    ...study.attributes.map(({ name, labels, numeric }): TableColumn<number> => ({
      name,
      shown: numeric ? 'decimal' : 'text',
      value: (i) => (numeric && labels[i] !== null ? Number(labels[i]) : labels[i]),
      meaning: 'A sample attribute, as imported.',
    })),
  ];
  return {
    table: tableOf('Samples', columns, [...study.samples.keys()]),
    cross: study.cross,
    markers: study.markers.length,
    withoutX:
      study.markers.some(({ place }) => place && place.chromosome === x) &&
      !xAttributes(
        study,
        [...study.samples.keys()].filter((i) => isUsed.has(study.samples[i])),
      ),
    excluded: open.data.excluded,
    barelyExpressed: analysed.some((trait) => study.isExpressed(trait) !== null)
      ? study.traits.length - traitsWorthTesting(study).length
      : null,
  };
}

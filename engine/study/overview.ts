import { z } from 'zod';
import { range } from '../numerics/lists.ts';
import { CROSS_WORDS } from '../words/glossary.ts';
import { counted, listed } from '../words/numbers.ts';
import { assembleStudy } from './assemble.ts';
import { likelyCross } from './likelyCross.ts';
import { mangledNames } from './mangledNames.ts';
import { distinctLabels, traitsWorthTesting, type Exclusion, type Study } from './study.ts';
import { CROSS_TYPES, type CrossType, type Table } from './tables.ts';

export const studyOverview = z.object({
  samples: z.int(),
  /** Samples with both genotypes and traits, and not excluded. */
  usableSamples: z.int(),
  excludedSamples: z.int(),
  markers: z.int(),
  traits: z.int(),
  missingGenotypes: z.int(),
  cross: z.enum(CROSS_TYPES),
  /** Each attribute with its labels, or with null where they are numbers or too many to be groups. */
  attributes: z.array(
    z.object({ name: z.string(), labels: z.array(z.string()).nullable(), numeric: z.boolean().optional() }),
  ),
  notes: z.array(z.string()),
});
export type StudyOverview = z.infer<typeof studyOverview>;

/** What the user, or a file, has said of the whole study. */
export interface Declared {
  cross?: CrossType;
  xChromosome?: string;
}

const MOST_GROUPS = 60;
const SMALL_STUDY = 50;

function countCalls({ markers, samples, genotyped, dosages }: Study): { missing: number; heterozygous: number } {
  let [missing, heterozygous] = [0, 0];
  for (let marker = 0; marker < markers.length; marker++) {
    const own = dosages(marker);
    for (let sample = 0; sample < samples.length; sample++) {
      if (Number.isNaN(own[sample]) && genotyped[sample]) missing++;
      heterozygous += +(own[sample] === 1);
    }
  }
  return { missing, heterozygous };
}

function describeStudy(study: Study): StudyOverview {
  const { samples, markers, traits, genotyped, excluded, cross } = study;
  const { missing, heterozygous } = countCalls(study);
  const measured = study.measured(range(0, traits.length));
  const usableSamples = samples.filter((_, i) => genotyped[i] && measured[i] && excluded[i] === null).length;

  const notes: string[] = [];
  const noteOn = (names: string[], one: string, many: string, rest: string): void =>
    void (names.length > 0 && notes.push(`${counted(names.length, one, many)} ${rest}: ${listed(names)}.`));
  if (markers.length > 0 && traits.length > 0) {
    const only = (has: boolean[], lacks: boolean[]): string[] => samples.filter((_, i) => has[i] && !lacks[i]);
    noteOn(only(measured, genotyped), 'sample has', 'samples have', 'traits but no genotypes');
    noteOn(only(genotyped, measured), 'sample has', 'samples have', 'genotypes but no traits');
    if (usableSamples < SMALL_STUDY)
      notes.push(`Only ${counted(usableSamples, 'sample')} with both genotypes and traits: too few to orient much.`);
  }
  const unmapped = markers.filter(({ place }) => !place).map(({ name }) => name);
  if (unmapped.length > 0 && unmapped.length === markers.length)
    notes.push('There is no marker map, so loci are told apart by correlation, and markers on X cannot be recognised.');
  else noteOn(unmapped, 'marker is', 'markers are', 'not on the map');
  if (heterozygous > 0 && (cross.startsWith('ril') || cross === 'haploid')) {
    const calls = counted(heterozygous, 'call is', 'calls are');
    notes.push(
      `${calls} heterozygous in these inbred lines. Orienting counts such calls as midway; scans infer them from their neighbours.`,
    );
  }
  const barely = traits.length - traitsWorthTesting(study).length;
  if (barely > 0)
    notes.push(
      `${counted(barely, 'gene is', 'genes are')} barely expressed, and left out of analyses that do not name them.`,
    );
  const byExcel = 'like what Excel makes of SEPT2 or 2310009E13, and may need restoring from the original file';
  noteOn(mangledNames(traits), 'trait name looks', 'trait names look', byExcel);
  noteOn(
    mangledNames(samples).filter((id) => !/^\d+$/.test(id)),
    'sample id looks',
    'sample ids look',
    byExcel,
  );

  const attributes = study.attributes.map(({ name, labels, numeric }) => {
    const distinct = distinctLabels(labels);
    return { name, labels: distinct.length <= MOST_GROUPS && !numeric ? distinct : null, ...(numeric && { numeric }) };
  });
  return {
    samples: samples.length,
    usableSamples,
    excludedSamples: excluded.filter((reason) => reason !== null).length,
    markers: markers.length,
    traits: traits.length,
    missingGenotypes: missing,
    cross,
    attributes,
    notes,
  };
}

/** The study that these tables make, with its counts and whatever the user should know of it. */
export function describeTables(
  tables: Table[],
  declared: Declared,
  excluded: Exclusion[],
): { study: Study; overview: StudyOverview } {
  const assembled = assembleStudy(tables, 'other', { xChromosome: declared.xChromosome, excluded });
  const cross = declared.cross ?? likelyCross(assembled);
  const study = { ...assembled, cross };
  const overview = describeStudy(study);
  if (study.traits.length > 0 && tables.some((table) => table.kind === 'genes')) {
    const placed = study.genes.filter(({ place }) => place && (place.Mb ?? place.cM) !== null).length;
    overview.notes.push(
      `Of ${counted(study.traits.length, 'trait')}, ${counted(placed, 'has', 'have')} a gene position.`,
    );
  }
  if (study.markers.length > 0 && !declared.cross) {
    const twoCodes =
      cross === 'ril-self' || cross === 'bc' ? ' Two genotypes fit a backcross, inbred lines and haploids alike.' : '';
    overview.notes.push(
      `The cross type (${CROSS_WORDS[cross]}) was judged from the genotypes.${twoCodes} Choose another if it is wrong (--cross).`,
    );
  }
  return { study, overview };
}

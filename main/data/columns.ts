// What is listed of each sample, marker and trait. One list gives the table, its sorting and the details.
import { sum } from '../../engine/numerics/lists.ts';
import {
  countsAt,
  segregation,
  tallyGenotypes,
  tallyTraits,
  type GenotypeTallies,
} from '../../engine/study/checks/tallies.ts';
import { mangledNames } from '../../engine/study/mangledNames.ts';
import type { Study } from '../../engine/study/study.ts';
import {
  describePlace,
  formatCount,
  formatDecimal,
  formatP,
  formatPercent,
  listed,
} from '../../engine/words/numbers.ts';
import type { DataList } from '../../preload/contract.ts';

export interface DataColumn {
  title: string;
  meaning?: string;
  /** Blank text and NaN mean none. */
  value: (index: number) => string | number;
  /** For a column of numbers. */
  format?: (value: number) => string;
}

function remembered<T>(compute: (study: Study) => T): (study: Study) => T {
  const known = new WeakMap<Study, T>();
  return (study) => known.get(study) ?? known.set(study, compute(study)).get(study)!;
}

export const talliesOf = remembered<GenotypeTallies>(tallyGenotypes);

function significant(value: number): string {
  return String(Number(value.toPrecision(4))).replace('-', '−');
}

const sampleColumns = remembered((study): DataColumn[] => {
  const { typed, bySample } = talliesOf(study);
  const measured = tallyTraits(study);
  const libraries = study.traitSets.flatMap(({ scaling, files }) =>
    scaling ? [{ file: files[0], ...scaling() }] : [],
  );
  return [
    { title: 'Excluded because', value: (i) => study.excluded[i] ?? '' },
    ...study.attributes.map(({ name, labels, numeric }): DataColumn =>
      numeric
        ? { title: name, value: (i) => Number(labels[i] ?? NaN), format: significant }
        : { title: name, value: (i) => labels[i] ?? '' },
    ),
    {
      title: 'Genotyped',
      meaning: 'The share of markers with a call.',
      value: (i) => typed[i] / study.markers.length,
      format: formatPercent,
    },
    {
      title: 'Heterozygous',
      meaning: 'The share of its autosomal calls that are heterozygous: about half in an F2 or backcross.',
      value: (i) => bySample[3 * i + 1] / sum(countsAt(bySample, i)),
      format: formatPercent,
    },
    { title: 'Traits measured', value: (i) => measured[i], format: formatCount },
    ...libraries.map(({ file, librarySizes }) => ({
      title: libraries.length > 1 ? `Million reads (${file})` : 'Million reads',
      meaning: 'The effective library size, by which its counts are scaled.',
      value: (i: number) => librarySizes[i] / 1e6,
      format: significant,
    })),
  ];
});

const markerColumns = remembered((study): DataColumn[] => {
  const tallies = talliesOf(study);
  const animals = study.genotyped.filter(Boolean).length;
  const counts = (i: number): number[] => countsAt(tallies.byMarker, i);
  const position = (unit: 'cM' | 'Mb'): DataColumn[] =>
    study.markers.some(({ place }) => (place?.[unit] ?? null) !== null)
      ? [{ title: unit, value: (i) => study.markers[i].place?.[unit] ?? NaN, format: formatDecimal }]
      : [];
  return [
    { title: 'Chromosome', value: (i) => study.markers[i].place?.chromosome ?? '' },
    ...position('cM'),
    ...position('Mb'),
    { title: 'Missing', value: (i) => 1 - sum(counts(i)) / animals, format: formatPercent },
    {
      title: 'AA : AB : BB',
      meaning: 'How many samples have 0, 1 and 2 copies of the counted allele.',
      value: (i) => counts(i).join(' : '),
    },
    {
      title: 'Segregation p',
      meaning: 'A chi-square test of these counts against those that the cross should give.',
      value: (i) => segregation(study, tallies, i)?.log10P ?? NaN,
      format: formatP,
    },
  ];
});

type TraitSummary = Record<'n' | 'mean' | 'sd' | 'lowest' | 'highest', number>;

const traitColumns = remembered((study): DataColumn[] => {
  const mangled = new Set(mangledNames(study.traits));
  const summaries = new Map<number, TraitSummary>();
  const summarise = (trait: number): TraitSummary => {
    const values = study.rawValues(trait).filter((value) => !Number.isNaN(value));
    const mean = sum(values) / values.length;
    const sd = Math.sqrt(values.reduce((total, value) => total + (value - mean) ** 2, 0) / (values.length - 1));
    const [lowest, highest] = [
      values.reduce((a, b) => Math.min(a, b), Infinity),
      values.reduce((a, b) => Math.max(a, b), -Infinity),
    ];
    return { n: values.length, mean, sd, lowest, highest };
  };
  const summary = (trait: number): TraitSummary => summaries.getOrInsertComputed(trait, summarise);
  const remark = (i: number): string => {
    if (mangled.has(study.traits[i])) return 'Name changed by Excel?';
    return study.isExpressed(i) === false
      ? 'Barely expressed'
      : summary(i).lowest >= summary(i).highest
        ? 'Constant'
        : '';
  };
  const known = (i: number): string => {
    const members = study.modules.get(study.traits[i]);
    return members ? `Module of ${listed(members, 3)}` : study.genes[i].aliases.join(', ');
  };
  const statistics = { Mean: 'mean', SD: 'sd', Lowest: 'lowest', Highest: 'highest' } as const;
  return [
    { title: 'Also known as', value: known },
    { title: 'Gene', value: (i) => describePlace(study.genes[i].place) },
    { title: 'Remark', value: remark },
    { title: 'Samples', value: (i) => summary(i).n, format: formatCount },
    ...Object.entries(statistics).map(([title, key]) => ({
      title,
      meaning: 'Of the values as imported.',
      value: (i: number) => summary(i)[key],
      format: significant,
    })),
  ];
});

export const COLUMNS: Record<DataList, (study: Study) => DataColumn[]> = {
  samples: sampleColumns,
  markers: markerColumns,
  traits: traitColumns,
};

export function cellText({ value, format }: DataColumn, index: number): string {
  const own = value(index);
  return typeof own === 'string' ? own : Number.isFinite(own) ? format!(own) : '';
}

// The project's samples, markers and traits, as tables to look through.
import { mean, range } from '../../engine/numerics/lists.ts';
import { NameIndex, searchNames } from '../../engine/study/names.ts';
import type { Study } from '../../engine/study/study.ts';
import { describePlace, formatCount, formatDecimal, listed } from '../../engine/words/numbers.ts';
import type { DataPage, DataQuery } from '../../preload/contract.ts';
import { studyOf, type OpenData } from '../jobs/studies.ts';

interface Listing {
  headings: string[];
  /** How many leading columns hold text. */
  textColumns: number;
  names: string[];
  aliases?: string[][];
  cells: (index: number) => string[];
}

function present(values: Float64Array): number[] {
  return [...values].filter((value) => !Number.isNaN(value));
}

function significant(value: number): string {
  return Number.isFinite(value) ? String(Number(value.toPrecision(4))).replace('-', '−') : '–';
}

const LISTINGS: Record<DataQuery['of'], (study: Study) => Listing> = {
  samples(study) {
    const measured = study.measured(range(0, study.traits.length));
    const headings = ['Sample', ...study.attributes.map(({ name }) => name), 'Genotypes', 'Traits'];
    const has = (yes: boolean): string => (yes ? 'yes' : 'none');
    const cells = (i: number): string[] => [
      ...study.attributes.map(({ labels }) => labels[i] ?? '–'),
      has(study.genotyped[i]),
      has(measured[i]),
    ];
    return { headings, textColumns: headings.length, names: study.samples, cells };
  },
  markers: (study) => ({
    headings: ['Marker', 'Chromosome', 'cM', 'Mb', 'Samples typed', 'Mean dosage'],
    textColumns: 2,
    names: study.markers.map(({ name }) => name),
    cells(i) {
      const { place } = study.markers[i];
      const dosages = present(study.dosages(i));
      return [
        place?.chromosome ?? '–',
        formatDecimal(place?.cM ?? null),
        formatDecimal(place?.Mb ?? null),
        formatCount(dosages.length),
        formatDecimal(mean(dosages)),
      ];
    },
  }),
  traits: (study) => ({
    headings: ['Trait', 'Also known as', 'Gene', 'Samples', 'Mean', 'Lowest', 'Highest'],
    textColumns: 3,
    aliases: study.genes.map(({ aliases }) => aliases),
    names: study.traits,
    cells(i) {
      const values = present(study.traitValues(i)).sort((a, b) => a - b);
      const { aliases, place } = study.genes[i];
      const members = study.modules.get(study.traits[i]);
      const known = members ? `Module of ${listed(members, 3)}` : aliases.join(', ');
      return [
        known,
        describePlace(place),
        formatCount(values.length),
        ...[mean(values), values[0], values[values.length - 1]].map(significant),
      ];
    },
  }),
};

/** Everything that each name could mean, in the project's spelling. */
export function matchNames({
  of,
  names,
  ...open
}: OpenData & { of: 'traits' | 'markers'; names: string[] }): string[][] {
  const { names: known, aliases } = LISTINGS[of](studyOf(open));
  const index = new NameIndex(known, aliases);
  return names.map((name) => index.matches(name).map((match) => known[match]));
}

const MOST_SUGGESTED = 200;

export function suggestNames({
  of,
  text,
  ...open
}: OpenData & { of: 'traits' | 'markers'; text: string }): { name: string; detail: string }[] {
  const study = studyOf(open);
  const { names, aliases } = LISTINGS[of](study);
  return searchNames(names, aliases, text)
    .slice(0, MOST_SUGGESTED)
    .map((index) => ({
      name: names[index],
      detail: aliases ? listed(aliases[index], 3) : describePlace(study.markers[index].place),
    }));
}

export function readDataPage({ query, ...open }: OpenData & { query: DataQuery }): DataPage {
  const { headings, textColumns, names, aliases, cells } = LISTINGS[query.of](studyOf(open));
  const found = query.search ? searchNames(names, aliases, query.search) : range(0, names.length);
  const rows = found.slice(query.start, query.start + query.count).map((index) => [names[index], ...cells(index)]);
  return { headings, textColumns, rows, total: found.length };
}

// The project's samples, markers and traits, as tables to look through.
import { mean, range } from '../../engine/numerics/lists.ts';
import { NameIndex } from '../../engine/study/names.ts';
import type { Study } from '../../engine/study/study.ts';
import { formatCount, formatDecimal } from '../../engine/words/numbers.ts';
import type { DataPage, DataQuery } from '../../preload/contract.ts';
import { loadStudy, type DataVersion } from '../project/data.ts';

interface Listing {
  headings: string[];
  /** How many leading columns hold text. */
  textColumns: number;
  names: string[];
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
    headings: ['Trait', 'Samples', 'Mean', 'Lowest', 'Highest'],
    textColumns: 1,
    names: study.traits,
    cells(i) {
      const values = present(study.traitValues(i)).sort((a, b) => a - b);
      return [formatCount(values.length), ...[mean(values), values[0], values[values.length - 1]].map(significant)];
    },
  }),
};

/** `session` tells apart two projects that had the same path. */
export interface OpenData {
  project: string;
  session: string;
  data: DataVersion;
}

let last: { key: string; study: Study } | undefined;

function studyOf({ project, session, data }: OpenData): Study {
  const key = JSON.stringify([session, data]);
  if (last?.key !== key) last = { key, study: loadStudy(project, data) };
  return last.study;
}

export function matchNames(input: OpenData & { of: 'traits' | 'markers'; names: string[] }): (string | null)[] {
  const known = LISTINGS[input.of](studyOf(input)).names;
  const index = new NameIndex(known);
  return input.names
    .map((name) => index.matches(name))
    .map((matches) => (matches.length === 1 ? known[matches[0]] : null));
}

export function readDataPage({ query, ...open }: OpenData & { query: DataQuery }): DataPage {
  const { headings, textColumns, names, cells } = LISTINGS[query.of](studyOf(open));
  const text = query.search.toLowerCase();
  const rank = (index: number): number =>
    names[index].toLowerCase() === text ? 0 : names[index].toLowerCase().startsWith(text) ? 1 : 2;
  const found = range(0, names.length).filter((index) => names[index].toLowerCase().includes(text));
  if (text) found.sort((a, b) => rank(a) - rank(b));
  const rows = found.slice(query.start, query.start + query.count).map((index) => [names[index], ...cells(index)]);
  return { headings, textColumns, rows, total: found.length };
}

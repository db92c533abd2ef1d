// The project's samples, markers and traits, as tables to look through.
import { histogram } from '../../engine/numerics/histogram.ts';
import { range } from '../../engine/numerics/lists.ts';
import { searchNames } from '../../engine/study/names.ts';
import { countsAt } from '../../engine/study/checks/tallies.ts';
import type { Study } from '../../engine/study/study.ts';
import type { DataList, DataPage, DataQuery } from '../../preload/contract.ts';
import { studyOf, type OpenData } from '../jobs/studies.ts';
import { cellText, COLUMNS, talliesOf, type DataColumn } from './columns.ts';
import { namesOf } from './names.ts';

const TITLES = { samples: 'Sample', markers: 'Marker', traits: 'Trait' };
const inHumanOrder = new Intl.Collator('en', { numeric: true }).compare;

/** Rows with no value come last, either way. */
function sorted(rows: number[], { value }: DataColumn, descending: boolean): number[] {
  const keyed = rows.map((row) => ({ row, key: value(row) }));
  const { some = [], none = [] } = Object.groupBy(keyed, ({ key }) =>
    key === '' || Number.isNaN(key) ? 'none' : 'some',
  );
  const sign = descending ? -1 : 1;
  some.sort(
    ({ key: a }, { key: b }) => sign * (typeof a === 'string' ? inHumanOrder(a, b as string) : a - (b as number)),
  );
  return [...some, ...none].map(({ row }) => row);
}

function barsOf(study: Study, of: DataList, index: number): number[] | undefined {
  if (of === 'samples') return undefined;
  const counts =
    of === 'markers'
      ? countsAt(talliesOf(study).byMarker, index)
      : histogram(study.traitValues(index), 16).map(({ count }) => count);
  return counts.map((count) => count / Math.max(1, ...counts));
}

export function readDataPage({
  query: { of, search, sort, start, count },
  ...open
}: OpenData & { query: DataQuery }): DataPage {
  const study = studyOf(open);
  const { names, aliases } = namesOf(study, of);
  // A column of text that is blank throughout only takes room.
  const filled = ({ value, format }: DataColumn): boolean => Boolean(format) || names.some((_, i) => value(i) !== '');
  const columns: DataColumn[] = [{ title: TITLES[of], value: (i) => names[i] }, ...COLUMNS[of](study).filter(filled)];
  const found = search ? searchNames(names, aliases, search) : range(0, names.length);
  const by = columns.find(({ title }) => title === sort?.column);
  return {
    columns: columns.map(({ title, meaning, format }) => ({ title, meaning, number: Boolean(format) })),
    rows: (by ? sorted(found, by, sort!.descending) : found)
      .slice(start, start + count)
      .map((index) => ({ cells: columns.map((column) => cellText(column, index)), bins: barsOf(study, of, index) })),
    total: found.length,
  };
}

// Checks a new table against those already in a project, so that joining them never overwrites or splits data unseen.
import { counted, listed } from '../words/numbers.ts';
import type { Problem } from '../words/userError.ts';
import { alignAlleles } from './alleles.ts';
import { columnKey, fileStem, nameKey, tablesOfKind, valueAt, type SampleTable, type Table } from './tables.ts';

interface Clash {
  name: string;
  sample: string;
  earlier: SampleTable;
  before: string | number;
  now: string | number;
}

function cellOf(table: SampleTable, column: number, row: number): string | number | null {
  if (table.kind === 'attributes') return table.labels[column][row];
  const value = valueAt(table, column * table.samples.length + row);
  return Number.isNaN(value) ? null : value;
}

/** For each of `names` that is also in `others`, its position in both. */
export function inCommon(names: string[], others: string[], key: (name: string) => string): [number, number][] {
  const index = new Map(others.map((name, i) => [key(name), i]));
  return names.flatMap((name, i): [number, number][] => (index.has(key(name)) ? [[i, index.get(key(name))!]] : []));
}

/** The first disagreement in each column, judged against the latest table that has the cell. */
function findClashes(table: SampleTable, earlierTables: SampleTable[]): Clash[] {
  const clashes = new Map<string, Clash>();
  const settled = new Uint8Array(earlierTables.length > 0 ? table.names.length * table.samples.length : 0);
  for (const earlier of earlierTables.toReversed()) {
    const columns = inCommon(table.names, earlier.names, (name) => columnKey(table.kind, name));
    const rows = columns.length > 0 ? inCommon(table.samples, earlier.samples, nameKey) : [];
    for (const [column, earlierColumn] of columns) {
      const name = table.names[column];
      for (const [row, earlierRow] of rows) {
        const [now, before] = [cellOf(table, column, row), cellOf(earlier, earlierColumn, earlierRow)];
        const cell = column * table.samples.length + row;
        if (settled[cell] || (before === null && !earlier.replaces)) continue;
        settled[cell] = 1;
        if (now === null || before === null || now === before || clashes.has(name)) continue;
        clashes.set(name, { name, sample: table.samples[row], earlier, before, now });
      }
    }
  }
  return [...clashes.values()];
}

/** A further batch of samples may spell the same traits in another letter case. */
function adoptSpelling(table: SampleTable, earlierTables: SampleTable[]): string[] {
  const own = new Set(table.names);
  const samples = new Set(table.samples.map(nameKey));
  const batches = earlierTables.filter((earlier) => !earlier.samples.some((id) => samples.has(nameKey(id))));
  const spellings = Map.groupBy(new Set(batches.flatMap(({ names }) => names)), nameKey);
  return table.names.map((name) => {
    const known = spellings.get(nameKey(name));
    if (known?.length !== 1 || own.has(known[0])) return name;
    own.add(known[0]);
    return known[0];
  });
}

function settleClashes(
  table: Table,
  existing: Table[],
  onConflict: 'replace' | 'keep-both' | undefined,
  problems: Problem[],
): Table {
  if (table.kind === 'map' || table.kind === 'genes') return table;
  const earlier = existing.filter((other): other is SampleTable => other.kind === table.kind);
  const aligned =
    table.kind === 'genotypes' ? alignAlleles(table, tablesOfKind(existing, 'genotypes'), problems) : table;
  const spelled = { ...aligned, names: adoptSpelling(table, earlier) };
  const clashes = findClashes(spelled, earlier);
  const noted = (note: string): string[] => (clashes.length > 0 ? [...table.notes, note] : table.notes);
  const clashing = new Set(clashes.map(({ name }) => name));
  if (onConflict === 'replace')
    return { ...spelled, replaces: true, notes: noted(`Replaced earlier values of ${listed([...clashing])}.`) };
  if (clashes.length === 0) return spelled;

  const suffix = ` (${fileStem(table.file)})`;
  // Another tissue is another tissue for every trait, also where it happens not to disagree.
  const sharedNames = new Set([...new Set(clashes.map((clash) => clash.earlier))].flatMap(({ names }) => names));
  const keptApart = (name: string): boolean => (table.kind === 'traits' ? sharedNames.has(name) : clashing.has(name));
  const renamed = { ...spelled, names: spelled.names.map((name) => (keptApart(name) ? name + suffix : name)) };
  const canKeepBoth = table.kind !== 'genotypes' && findClashes(renamed, earlier).length === 0;
  if (onConflict === 'keep-both' && canKeepBoth) {
    return {
      ...renamed,
      notes: noted(
        `Kept beside the earlier ones, with${suffix} after their names: ${listed(spelled.names.filter(keptApart))}.`,
      ),
    };
  }
  const [
    {
      name,
      sample,
      before,
      now,
      earlier: { file },
    },
  ] = clashes;
  const others =
    clashes.length > 1
      ? ` ${counted(clashes.length - 1, 'other column disagrees', 'other columns disagree')} too.`
      : '';
  problems.push({
    file: table.file,
    message: `"${name}" of sample "${sample}" is ${now} here, but ${before} in ${file}.${others}`,
    remedy: `If this file is a correction, replace the earlier values (--on-conflict replace).${
      canKeepBoth ? ' If it is another tissue or time point, keep both (--on-conflict keep-both).' : ''
    }`,
  });
  return spelled;
}

/** The table as it should be stored, given the earlier ones. What stands in the way goes into `problems`. */
export function reconcile(...[table, existing, onConflict, problems]: Parameters<typeof settleClashes>): Table {
  const settled = settleClashes(table, existing, onConflict, problems);
  if (settled.kind !== 'traits') return settled;
  // One gene cannot be read counts in some samples and something else in others.
  const unlike = tablesOfKind(existing, 'traits').find(
    ({ counts = false, names }) =>
      counts !== (settled.counts ?? false) && inCommon(settled.names, names, (name) => name).length > 0,
  );
  if (unlike) {
    const [raw, other] = settled.counts ? [settled, unlike] : [unlike, settled];
    problems.push({
      file: table.file,
      message: `${raw.file} holds raw read counts, but ${other.file} has some of the same traits in another unit.`,
      remedy: 'If both hold counts, or neither, say so (--counts yes, or no). Otherwise rename the traits in one.',
    });
  }
  return settled;
}

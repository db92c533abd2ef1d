// Several rows for one sample become one, so that replicates never count as separate animals.
import { mean, median, range, sum } from '../numerics/lists.ts';
import { nameKey, valueAt, type AttributeTable, type SampleTable } from '../study/tables.ts';
import { counted, listed } from '../words/numbers.ts';
import { DosageColumns } from './dosageColumns.ts';
import type { TableChoices } from './options.ts';

type Way = NonNullable<TableChoices['replicates']>;

const COMBINE: Record<Way, (values: number[]) => number> = {
  mean,
  median,
  sum,
  first: (values) => values[0],
};

/** A label that differs between a sample's rows, such as the date, describes the measurement and not the sample. */
function combineLabels(table: AttributeTable, groups: number[][], way: Way): AttributeTable {
  const columns = table.labels.map((labels, i) => {
    const name = table.names[i];
    const own = groups.map((rows) => rows.flatMap((row) => labels[row] ?? []));
    if (table.amounts?.includes(name)) {
      const combine = COMBINE[way === 'sum' ? 'mean' : way];
      return {
        name,
        labels: own.map((all) => (all.length > 0 ? String(combine(all.map(Number))) : null)),
        disputed: 0,
      };
    }
    const distinct = own.map((all) => [...new Set(all)]);
    const disputed = distinct.filter(({ length }) => length > 1).length;
    return { name, labels: distinct.map((all) => (all.length === 1 ? all[0] : null)), disputed };
  });
  const repeated = groups.filter(({ length }) => length > 1).length;
  const kept = columns.filter(({ name, disputed }) => name === 'sex' || disputed <= repeated / 2);
  const dropped = columns.filter((column) => !kept.includes(column)).map(({ name }) => name);
  const notes = [
    ...(dropped.length > 0 ? [`Left out ${listed(dropped)}, which differ between replicates.`] : []),
    ...kept
      .filter(({ disputed }) => disputed > 0)
      .map(
        ({ name, disputed }) => `"${name}" is unknown for ${counted(disputed, 'sample')} whose replicates disagree.`,
      ),
  ];
  const names = kept.map(({ name }) => name);
  return { ...table, names, labels: kept.map(({ labels }) => labels), notes: [...table.notes, ...notes] };
}

export function combineReplicates(table: SampleTable, way: Way | undefined): SampleTable {
  const n = table.samples.length;
  const groups = way ? [...Map.groupBy(range(0, n), (row) => nameKey(table.samples[row])).values()] : [];
  if (!way || groups.length === n) return table;
  const samples = groups.map(([first]) => table.samples[first]);
  if (table.kind === 'attributes') return { ...combineLabels(table, groups, way), samples };

  const present = (column: number, rows: number[]): number[] =>
    rows.map((row) => valueAt(table, column * n + row)).filter((value) => !Number.isNaN(value));
  const combined = `Combined ${counted(n, 'replicate')} into ${counted(groups.length, 'sample')}`;
  if (table.kind === 'traits') {
    const values = new Float64Array(table.names.length * groups.length).map((_, cell) => {
      const own = present(Math.floor(cell / groups.length), groups[cell % groups.length]);
      return own.length > 0 ? COMBINE[way](own) : NaN;
    });
    return { ...table, samples, values, notes: [...table.notes, `${combined}, taking the ${way}.`] };
  }
  const dosages = new DosageColumns(table.file, groups.length);
  let disputed = 0;
  for (const marker of table.names.keys()) {
    groups.forEach((rows, sample) => {
      const calls = present(marker, rows);
      const agree = calls.every((call) => Math.abs(call - calls[0]) < 0.5);
      dosages.next[sample] = agree ? mean(calls) : NaN;
      disputed += Number(!agree);
    });
    dosages.add();
  }
  const note = `${combined}. Where their calls disagree (${counted(disputed, 'time')}), the genotype is missing.`;
  return { ...table, samples, values: dosages.values(), notes: [...table.notes, note] };
}

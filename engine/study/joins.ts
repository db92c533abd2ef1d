// Whether new tables can be joined to the rest of a project at all.
import { listed } from '../words/numbers.ts';
import type { Problem } from '../words/userError.ts';
import { traitColumn } from './genes.ts';
import { inCommon } from './reconcile.ts';
import { nameKey, tablesOfKind, type Table } from './tables.ts';

/** Row numbers match ids 1, 2, 3 whatever order the animals are in, so that join needs the user's word. */
function rowOrderJoin(table: Table, all: Table[]): Problem[] {
  if (!('samples' in table)) return [];
  const joined = all.filter(
    (other) => 'samples' in other && other.file !== table.file && (table.numbered || other.numbered),
  );
  const other = joined.find(
    (other) => 'samples' in other && inCommon(table.samples, other.samples, nameKey).length > 0,
  );
  if (!other) return [];
  const [without, partner] = table.numbered ? [table, other] : [other, table];
  const message = `${without.file} has no sample ids, so only the order of its rows could join it to ${partner.file}.`;
  return [
    {
      file: table.file,
      message,
      remedy:
        'Add a column headed id. Or, if row 1 really is sample 1 and so on, allow joining by row order (--join-by-row).',
    },
  ];
}

function nothingInCommon(table: Table, own: string[], others: string[], what: string, where: string): Problem[] {
  if (others.length === 0 || own.length === 0 || inCommon(own, others, nameKey).length > 0) return [];
  const message = `None of its ${what} (${listed(own, 3)}) is among those of the ${where} (${listed([...new Set(others)], 3)}).`;
  return [{ file: table.file, message, remedy: 'Write them the same way in both files.' }];
}

/** At most one problem a file. A table that shares no name with the rest nearly always has them written differently. */
export function findUnjoinable(added: Table[], all: Table[], joinByRow = false): Problem[] {
  const genotypes = tablesOfKind(all, 'genotypes');
  const earlier = all.filter((table) => !added.includes(table));
  const unmatched = (table: Table): Problem[] => {
    if (table.kind === 'map') {
      return nothingInCommon(
        table,
        table.entries.map(({ marker }) => marker),
        genotypes.flatMap(({ names }) => names),
        'markers',
        'genotypes',
      );
    }
    if (table.kind === 'genes') {
      const traits = tablesOfKind(all, 'traits').flatMap(({ names }) => names);
      const column = traitColumn(table, traits);
      return nothingInCommon(
        table,
        table.entries.map(({ names }) => names[column]),
        traits,
        'names',
        'traits',
      );
    }
    if (table.kind !== 'genotypes')
      return nothingInCommon(
        table,
        table.samples,
        genotypes.flatMap(({ samples }) => samples),
        'sample ids',
        'genotypes',
      );
    if (genotypes.length > 1) return [];
    const mapped =
      tablesOfKind(added, 'map').length > 0
        ? []
        : tablesOfKind(earlier, 'map').flatMap(({ entries }) => entries.map(({ marker }) => marker));
    return [
      ...nothingInCommon(
        table,
        table.samples,
        tablesOfKind(earlier, 'traits').flatMap(({ samples }) => samples),
        'sample ids',
        'traits',
      ),
      ...nothingInCommon(table, table.names, mapped, 'markers', 'map'),
    ];
  };
  const problems = added.flatMap((table) => [
    ...unmatched(table),
    ...(joinByRow ? [] : rowOrderJoin(table, all.slice(0, all.indexOf(table)))),
  ]);
  return [...Map.groupBy(problems, ({ file }) => file).values()].map(([first]) => first);
}
